import PQueue from 'p-queue';
import type { PrepareRequest } from '../../api/requests.ts';
import type { Identity } from '../../core/access.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import { standingHash } from '../../core/diff/report-queries.ts';
import { explain, fallBackOn } from '../../core/failure.ts';
import { withAct } from '../../core/repair/acts.ts';
import { guardOf } from '../../core/repair/off-limits.ts';
import { isUnstarted, movedFacts, type Repair, type RepairPlan } from '../../core/repair/repair.ts';
import { type Clock, earliest } from '../../core/time/clock.ts';
import { contentHash } from '../../core/value/json.ts';
import type { Account } from '../../providers/provider.ts';
import type { Policy } from '../access/policy.ts';
import { Refusal } from '../refusal.ts';
import type { FreshService, Scanner } from '../scan/scanner.ts';
import type { Views } from '../views/views.ts';
import { announcementOf, needsApproval, requireApprovalStands, whyLapsed } from './approval.ts';
import { fingerprintOf, type Lapse, lapseOf, lockOf, planIn, planUndo, revisionsOf } from './binding.ts';
import { closing } from './closing.ts';
import {
  acknowledgements,
  type Confirmation,
  type Decision,
  isCalledFor,
  isWaitingForPerson,
  requireComplete,
  withAnswers,
} from './decision.ts';
import { movedSince } from './moved.ts';
import { whyReadOnly } from './permission.ts';
import type { RepairLog } from './repair-log.ts';
import type { RepairRunner } from './repair-runner.ts';
import { type SecretSource, secretsBlocker } from './unmask.ts';

const UNKNOWN_IGNORES =
  "This service's code has never been read, so this may overwrite a value that its ignore_changes leaves to something else. Sources says why.";

interface RepairsDeps {
  policy: Policy;
  scanner: Pick<Scanner, 'readService'>;
  views: Pick<Views, 'belonging'>;
  repairLog: RepairLog;
  stateReader: SecretSource;
  runner: RepairRunner;
  clock: Clock;
}

/** Where people prepare, confirm and cancel repairs. It decides whether one may run; `RepairRunner` runs it. */
export class Repairs {
  readonly #deps: RepairsDeps;
  /** Confirmations take turns by service, so that none decides on a read from before another repair ran. */
  readonly #turns = new Map<string, PQueue>();
  /** By repair: a hash of its service's versions when its pause was last found to stand. */
  #checkedPauses = new Map<string, string>();

  constructor(deps: RepairsDeps) {
    this.#deps = deps;
  }

  async get(id: string): Promise<Repair> {
    return this.#deps.runner.asItStands(await this.#deps.repairLog.get(id));
  }

  prepare({ service, offer, selection }: PrepareRequest, actor: string): Promise<Repair> {
    return this.#prepare({ service, selection }, actor, (fresh) => planIn(fresh, offer, selection));
  }

  /** Prepares the repair that takes another back, whole or as far as it got. */
  async prepareUndo(id: string, actor: string): Promise<Repair> {
    const original = await this.check(id);
    const { provider, id: serviceId } = original.service;
    const about = { service: { provider, id: serviceId }, undoes: id };
    return this.#prepare(about, actor, (fresh) => planUndo(original, fresh, this.#deps.repairLog));
  }

  /** Asks the CDN how far an interrupted repair got, or whether one that waits has lapsed. It writes nothing there. */
  async check(id: string): Promise<Repair> {
    const { repairLog, runner } = this.#deps;
    const repair = await repairLog.get(id);
    if (repair.status === 'interrupted') await runner.check(repair);
    if (repair.status === 'paused') await this.#lapsePause(repair).catch(fallBackOn(undefined));
    if (repair.status === 'prepared') await this.#lapseIfMoved(repair);
    return repairLog.get(id);
  }

  /** Starts a prepared repair or asks for its approval, or continues one that stopped. Confirming twice runs it once. */
  confirm(id: string, confirmation: Confirmation, identity: Identity): Promise<Repair> {
    return this.#inTurn(id, { act: 'confirm', confirmation, identity });
  }

  /** Starts a repair that someone else asked for, under the same checks as their confirmation. */
  approve(id: string, confirmation: Confirmation, identity: Identity): Promise<Repair> {
    return this.#inTurn(id, { act: 'approve', confirmation, identity });
  }

  /** Ends each request and pause whose service has moved, so that nobody is asked about what can no longer run. */
  async lapseWaiting(): Promise<void> {
    const { repairLog, clock } = this.#deps;
    for (const { repair, report } of await repairLog.inStatus('requested')) {
      const message = whyLapsed(repair, report, earliest(clock));
      if (message) await this.#lapse(repair, { message, moved: report && movedSince(repair.plan, report) });
    }
    await this.#lapsePauses();
  }

  /** Checks a paused repair again whenever a scan has seen one of its service's versions move. */
  async #lapsePauses(): Promise<void> {
    const checked = new Map<string, string>();
    for (const { repair, report } of await this.#deps.repairLog.inStatus('paused')) {
      const versions = contentHash([report?.versions, report?.stages]);
      const check = (): Promise<boolean> => this.#lapsePause(repair).then(() => true, fallBackOn(false));
      if (this.#checkedPauses.get(repair.id) === versions || (await check())) checked.set(repair.id, versions);
    }
    this.#checkedPauses = checked;
  }

  /** Answers with whether it has lapsed. */
  async #lapsePause(repair: Repair, actor?: string): Promise<boolean> {
    const message = await this.#deps.runner.whyPauseLapsed(repair);
    if (message) await this.#lapse(repair, { message }, actor);
    return message !== undefined;
  }

  async cancel(id: string, actor: string, reason?: string): Promise<Repair> {
    const { repairLog, clock } = this.#deps;
    const repair = await repairLog.get(id);
    if (repair.status === 'running') {
      const about = { actor, service: serviceKey(repair.service), repair: id };
      await repairLog.auditingRefusals(about, () => this.#deps.runner.callOff(id, actor, reason || undefined));
      return repairLog.get(id);
    }
    if (!isWaitingForPerson(repair)) return repair;
    const who = { by: actor, at: clock.now(), reason: reason || undefined };
    return (await repairLog.change(repair, ...closing(repair, who))) ?? this.cancel(id, actor, reason);
  }

  async #inTurn(id: string, decision: Decision): Promise<Repair> {
    const { repairLog } = this.#deps;
    const service = serviceKey((await repairLog.get(id)).service);
    const turns = this.#turns.get(service) ?? new PQueue({ concurrency: 1 });
    this.#turns.set(service, turns);
    const decide = async (): Promise<Repair> =>
      (await this.#decide(await repairLog.get(id), decision)) ?? repairLog.get(id);
    return turns.add(() => repairLog.auditingRefusals({ actor: decision.identity.name, service, repair: id }, decide));
  }

  async #decide(repair: Repair, decision: Decision): Promise<Repair | undefined> {
    const { repairLog, scanner, clock } = this.#deps;
    if (!isCalledFor(repair, decision)) return repair;
    requireComplete(repair, decision);
    requireApprovalStands(repair, clock.now());
    await repairLog.requireNoOtherRunning(repair);

    const fresh = await scanner.readService(repair.service, 'repair');
    if (isUnstarted(repair)) {
      const message = whyLapsed(repair, fresh?.report, clock.now());
      const lapse = (await this.#lapseIn(fresh, repair)) ?? (message && { message });
      if (lapse) return this.#lapse(repair, lapse, decision.identity.name);
    }
    if (repair.status === 'paused' && (await this.#lapsePause(repair, decision.identity.name).catch(refuseUnchecked)))
      return undefined;
    // Once it has started, its own steps have moved live, so each remaining step guards that side itself.
    if (!fresh || movedFacts(repair.revisions, revisionsOf(fresh)).length > 0) {
      throw new Refusal(
        'conflict',
        'The state changed after this repair was confirmed. Abandon it and prepare it again.',
      );
    }
    const offLimits = guardOf(fresh.report, fresh.resources)(repair.plan.changes) ?? (await repairLog.whyHeld(repair));
    if (offLimits) throw new Refusal('conflict', offLimits);
    const account = this.#writableAccount(fresh);
    const needsSecond = isUnstarted(repair) && (await this.#needsApproval(fresh));
    if (needsSecond && decision.act === 'confirm' && !decision.confirmation.overrideApproval)
      return this.#request(repair, fresh.report, decision);
    return this.#start(repair, { fresh, account, needsSecond }, decision);
  }

  async #needsApproval({ report }: FreshService): Promise<boolean> {
    const { views, policy } = this.#deps;
    return needsApproval(report, await views.belonging(), policy);
  }

  /** A failed read moves nothing. */
  async #lapseIfMoved(repair: Repair): Promise<void> {
    const fresh = await this.#deps.scanner.readService(repair.service, 'repair');
    if (fresh?.report.resources.some(({ status }) => status === 'unknown')) return;
    const lapse = await this.#lapseIn(fresh, repair);
    if (lapse) await this.#lapse(repair, lapse);
  }

  #lapse(repair: Repair, { message, moved = [] }: Lapse, actor = 'Driftline'): Promise<Repair | undefined> {
    const entry = { actor, action: 'repair.lapsed', summary: message };
    return this.#deps.repairLog.change(repair, { status: 'lapsed', message, moved }, entry);
  }

  #request(repair: Repair, report: ServiceReport, { confirmation, identity }: Decision): Promise<Repair | undefined> {
    const { name: actor, person } = identity;
    const reason = confirmation.reason || undefined;
    const request = { by: actor, person, at: this.#deps.clock.now(), standing: standingHash(report) };
    const news = announcementOf('approval-requested', repair, report, { actor, reason: reason ?? repair.reason });
    const asked = withAct(repair, { act: 'requested', by: actor, at: request.at, reason });
    const entry = { actor, action: 'repair.requested', summary: repair.plan.title, reason, news };
    return this.#deps.repairLog.change(repair, { status: 'requested', needsApproval: true, request, ...asked }, entry);
  }

  #prepare(
    { service, ...about }: Pick<Repair, 'selection' | 'undoes'> & { service: ServiceRef },
    actor: string,
    planFrom: (fresh: FreshService) => Promise<RepairPlan> | RepairPlan | undefined,
  ): Promise<Repair> {
    const { scanner, repairLog, stateReader, clock } = this.#deps;
    return repairLog.auditingRefusals({ actor, service: serviceKey(service), repair: about.undoes }, async () => {
      const fresh = await scanner.readService(service, 'repair');
      if (!fresh) throw new Refusal('not-found', 'No state holds this service.');
      const account = this.#writableAccount(fresh);
      const plan = await planFrom(fresh);
      if (!plan) {
        const held = fresh.report.held?.length ? ' What is held is left out of every repair.' : '';
        throw new Refusal('conflict', `The service was read again just now, and this repair no longer applies.${held}`);
      }
      const revisions = revisionsOf(fresh);
      const stateNames = fresh.states.map(({ name }) => name);
      const repair: Repair = {
        ...about,
        id: crypto.randomUUID(),
        service: { ...service, name: fresh.report.name, connection: fresh.connection.name },
        plan: fresh.hasUnknownIgnores ? { ...plan, warnings: [...plan.warnings, UNKNOWN_IGNORES] } : plan,
        revisions,
        stateNames,
        fingerprint: fingerprintOf(plan, revisions),
        status: 'prepared',
        lock: lockOf(fresh),
        blocker:
          plan.obstacle ?? (await account.writeBlocker()) ?? (await secretsBlocker({ plan, stateNames }, stateReader)),
        preparedAt: clock.now(),
        needsApproval: (await this.#needsApproval(fresh)) || undefined,
        moved: [],
        journal: [],
      };
      await repairLog.add(repair, { actor, action: 'repair.prepared', summary: plan.title });
      return repair;
    });
  }

  /** Plans it again from a fresh read, and says what has moved since it was prepared. */
  async #lapseIn(fresh: FreshService | undefined, repair: Repair): Promise<Lapse | undefined> {
    const { repairLog } = this.#deps;
    const { plan, undoes, selection } = repair;
    if (!fresh) return { message: 'No state holds this service any more.' };
    const anew = undoes
      ? await planUndo(await repairLog.get(undoes), fresh, repairLog)
      : planIn(fresh, plan.id, selection);
    return lapseOf(repair, fresh, anew);
  }

  async #start(
    repair: Repair,
    { fresh, account, needsSecond }: { fresh: FreshService; account: Account; needsSecond: boolean },
    { act, confirmation, identity: { name: actor } }: Decision,
  ): Promise<Repair | undefined> {
    const { repairLog, runner, clock } = this.#deps;
    const lock = lockOf(fresh);
    const reason = confirmation.reason || undefined;
    if (lock && !(confirmation.overrideLock && reason)) {
      await repairLog.change(repair, { lock });
      throw new Refusal('conflict', `${lock}. Wait for it to end, or override the lock with a reason.`);
    }
    const isOverride = needsSecond && act === 'confirm';
    const approval = isOverride || act === 'approve' ? { by: actor, isOverride } : repair.approval;
    const override = { actor, action: 'repair.approval-overridden', summary: repair.plan.title, reason };
    const news = announcementOf('approval-overridden', repair, fresh.report, { actor, reason });
    const done = act === 'approve' ? 'approved' : isUnstarted(repair) ? 'confirmed' : 'continued';
    const started = await repairLog.change(
      repair,
      {
        status: 'running',
        lock,
        message: undefined,
        question: undefined,
        answers: withAnswers(repair, confirmation.answers),
        confirmedAt: repair.confirmedAt ?? clock.now(),
        confirmedBy: act === 'approve' ? repair.request?.by : actor,
        approval,
        ...withAct(repair, { act: isOverride ? 'overrode' : done, by: actor, at: clock.now(), reason }),
      },
      ...(isOverride ? [{ ...override, news }] : []),
      {
        actor,
        action: `repair.${done}`,
        summary: repair.plan.title + (lock ? `. Lock overridden: ${lock}` : '') + acknowledgements(repair),
        reason,
      },
    );
    if (started) runner.run(started, account, { isAttended: true, isPauseConfirmed: repair.status === 'paused' });
    return started;
  }

  #writableAccount({ report, connection, states }: FreshService): Account {
    const reason = whyReadOnly(report, connection, states, this.#deps.policy);
    if (reason || !connection.account) throw new Refusal('forbidden', reason ?? '');
    return connection.account;
  }
}

function refuseUnchecked(error: unknown): never {
  throw new Refusal(
    'conflict',
    `Driftline could not check that this can still go on, so nothing more was written. ${explain(error)}`,
  );
}
