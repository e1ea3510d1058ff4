import PQueue from 'p-queue';
import type { z } from 'zod';
import type { ConfirmRequest, PrepareRequest } from '../../api/requests.ts';
import type { Clock } from '../../core/clock.ts';
import { isHalted, movedFacts, type Repair, type RepairPlan, stepsDone } from '../../core/repair.ts';
import { type ServiceRef, serviceKey } from '../../core/report.ts';
import type { Account } from '../../providers/provider.ts';
import type { Policy } from '../policy.ts';
import { Refusal } from '../refusal.ts';
import type { FreshService, Scanner } from '../scan/scanner.ts';
import type { Catalog } from '../states/catalog.ts';
import { fingerprintOf, lapseOf, lockOf, planIn, revisionsOf } from './binding.ts';
import { requireNothingHeld } from './held.ts';
import type { Ledger } from './ledger.ts';
import { whyReadOnly } from './permission.ts';
import { acknowledgements, requireAnswered, withAnswers } from './questions.ts';
import { planUndo } from './undo.ts';
import { secretsBlocker } from './unmask.ts';
import type { Workshop } from './workshop.ts';

type Confirmation = z.output<typeof ConfirmRequest>;

interface Parts {
  policy: Policy;
  scanner: Scanner;
  ledger: Ledger;
  catalog: Catalog;
  workshop: Workshop;
  clock: Clock;
}

/** Where people prepare, confirm and cancel repairs. It decides whether one may run; the workshop runs it. */
export class RepairDesk {
  readonly #parts: Parts;
  /** Confirmations take turns by service, so that none decides on a read from before another repair ran. */
  readonly #turns = new Map<string, PQueue>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get(id: string): Promise<Repair> {
    return this.#parts.ledger.get(id);
  }

  prepare({ service, offer, selection }: PrepareRequest, actor: string): Promise<Repair> {
    return this.#prepare({ service, selection }, actor, (fresh) => planIn(fresh, offer));
  }

  /** Prepares the repair that takes another back, whole or as far as it got. */
  async prepareUndo(id: string, actor: string): Promise<Repair> {
    const original = await this.check(id);
    const { provider, id: serviceId } = original.service;
    const about = { service: { provider, id: serviceId }, undoes: id };
    return this.#prepare(about, actor, (fresh) => planUndo(original, fresh, this.#parts.ledger));
  }

  /** Brings an interrupted repair's journal up to date with the CDN. */
  async check(id: string): Promise<Repair> {
    const { ledger, workshop } = this.#parts;
    const repair = await ledger.get(id);
    if (repair.status !== 'interrupted') return repair;
    await workshop.check(repair);
    return ledger.get(id);
  }

  /** Starts a prepared repair, or continues one that stopped. Confirming twice runs it once. */
  async confirm(id: string, confirmation: Confirmation, actor: string): Promise<Repair> {
    const service = serviceKey((await this.get(id)).service);
    const turns = this.#turns.get(service) ?? new PQueue({ concurrency: 1 });
    this.#turns.set(service, turns);
    return turns.add(() => this.#confirm(id, confirmation, actor));
  }

  async cancel(id: string, actor: string): Promise<Repair> {
    const { ledger } = this.#parts;
    const repair = await ledger.get(id);
    if (repair.status === 'running') {
      await ledger.auditingRefusals({ actor, service: serviceKey(repair.service), repair: id }, () =>
        this.#parts.workshop.callOff(id, actor),
      );
      return ledger.get(id);
    }
    if (!isWaitingForPerson(repair)) return repair;
    const status = repair.status === 'prepared' ? 'cancelled' : 'abandoned';
    const entry = { actor, action: `repair.${status}`, summary: repair.plan.title };
    return (await ledger.change(repair, { status }, entry)) ?? this.cancel(id, actor);
  }

  async #confirm(id: string, confirmation: Confirmation, actor: string): Promise<Repair> {
    const { ledger, scanner } = this.#parts;
    const repair = await ledger.get(id);
    return ledger.auditingRefusals({ actor, service: serviceKey(repair.service), repair: id }, async () => {
      if (confirmation.fingerprint !== repair.fingerprint)
        throw new Refusal('conflict', 'The confirmation is for other steps than this repair has.');
      if (repair.status === 'cancelled' || repair.status === 'abandoned')
        throw new Refusal('conflict', `This repair was ${repair.status}. Prepare it again.`);
      if (!isWaitingForPerson(repair) || stepsDone(repair) !== confirmation.stepsDone) return repair;

      if (repair.blocker) throw new Refusal('forbidden', repair.blocker);
      if (
        repair.status === 'prepared' &&
        repair.plan.needsTypedName &&
        confirmation.typedName !== repair.service.name
      ) {
        throw new Refusal('invalid', "This repair needs the service's name typed exactly.");
      }
      requireAnswered(repair, confirmation.answers);
      await ledger.requireNoOtherRunning(repair);

      const fresh = await scanner.readService(repair.service, 'repair', repair.selection);
      const lapse =
        repair.status === 'prepared' ? lapseOf(repair, fresh, fresh && (await this.#replan(repair, fresh))) : undefined;
      const changed = lapse
        ? await ledger.change(
            repair,
            { status: 'lapsed', ...lapse },
            { actor, action: 'repair.lapsed', summary: lapse.message },
          )
        : await this.#start(repair, { fresh, confirmation, actor });
      return changed ?? ledger.get(id);
    });
  }

  #prepare(
    { service, ...about }: Pick<Repair, 'selection' | 'undoes'> & { service: ServiceRef },
    actor: string,
    planFrom: (fresh: FreshService) => Promise<RepairPlan> | RepairPlan | undefined,
  ): Promise<Repair> {
    const { scanner, ledger, catalog, clock } = this.#parts;
    return ledger.auditingRefusals({ actor, service: serviceKey(service), repair: about.undoes }, async () => {
      const fresh = await scanner.readService(service, 'repair', about.selection);
      if (!fresh) throw new Refusal('not-found', 'No state holds this service.');
      const account = this.#writableAccount(fresh);
      const plan = await planFrom(fresh);
      if (!plan)
        throw new Refusal('conflict', 'The service was read again just now, and this repair no longer applies.');
      const revisions = revisionsOf(fresh);
      const stateNames = fresh.states.map(({ name }) => name);
      const repair: Repair = {
        ...about,
        id: crypto.randomUUID(),
        service: { ...service, name: fresh.report.name, connection: fresh.connection.name },
        plan,
        revisions,
        stateNames,
        fingerprint: fingerprintOf(plan, revisions),
        status: 'prepared',
        lock: lockOf(fresh),
        blocker:
          plan.obstacle ?? (await account.writeBlocker()) ?? (await secretsBlocker({ plan, stateNames }, catalog)),
        preparedAt: clock.now(),
        moved: [],
        journal: [],
      };
      await ledger.add(repair, { actor, action: 'repair.prepared', summary: plan.title });
      return repair;
    });
  }

  async #replan({ plan, undoes }: Repair, fresh: FreshService): Promise<RepairPlan | undefined> {
    const { ledger } = this.#parts;
    return undoes ? planUndo(await ledger.get(undoes), fresh, ledger) : planIn(fresh, plan.id);
  }

  async #start(
    repair: Repair,
    { fresh, confirmation, actor }: { fresh?: FreshService; confirmation: Confirmation; actor: string },
  ): Promise<Repair | undefined> {
    const { ledger, workshop, clock } = this.#parts;
    // Its own steps have moved live by now, so each remaining step guards that side itself.
    if (!fresh || movedFacts(repair.revisions, revisionsOf(fresh)).length > 0) {
      throw new Refusal(
        'conflict',
        'The state changed after this repair was confirmed. Abandon it and prepare it again.',
      );
    }
    await requireNothingHeld(repair, fresh.report, ledger);
    const account = this.#writableAccount(fresh);
    const lock = lockOf(fresh);
    const reason = confirmation.reason || undefined;
    if (lock && !(confirmation.overrideLock && reason)) {
      await ledger.change(repair, { lock });
      throw new Refusal('conflict', `${lock}. Wait for it to end, or override the lock with a reason.`);
    }
    const started = await ledger.change(
      repair,
      {
        status: 'running',
        lock,
        message: undefined,
        question: undefined,
        answers: withAnswers(repair, confirmation.answers),
        confirmedAt: repair.confirmedAt ?? clock.now(),
        confirmedBy: actor,
        reason: reason ?? repair.reason,
      },
      {
        actor,
        action: repair.status === 'prepared' ? 'repair.confirmed' : 'repair.continued',
        summary: repair.plan.title + (lock ? `. Lock overridden: ${lock}` : '') + acknowledgements(repair),
        reason,
      },
    );
    if (started) workshop.run(started, account, { isAttended: true, isPauseConfirmed: repair.status === 'paused' });
    return started;
  }

  #writableAccount({ report, connection, states }: FreshService): Account {
    const reason = whyReadOnly(report, connection, states, this.#parts.policy);
    if (reason || !connection.account) throw new Refusal('forbidden', reason ?? '');
    return connection.account;
  }
}

function isWaitingForPerson(repair: Repair): boolean {
  return repair.status === 'prepared' || isHalted(repair);
}
