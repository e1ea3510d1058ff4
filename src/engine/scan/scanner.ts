import { type Clock, SECOND } from '../../core/clock.ts';
import { type Guard, guardOf } from '../../core/off-limits.ts';
import type { RepairPlan } from '../../core/repair.ts';
import { isRivalClaim, type ServiceRef, type ServiceReport, serviceKey, subjectOf } from '../../core/report.ts';
import type { Priority } from '../../gateway/budget.ts';
import type { Assessment } from '../../providers/provider.ts';
import { type Connection, connectionOf } from '../connections.ts';
import type { Historian } from '../history/historian.ts';
import { allowedPlans } from '../repair/allowed-plans.ts';
import type { Estate, State } from '../states/estate.ts';
import type { StateKeeper } from '../states/keeper.ts';
import type { Updates } from '../updates.ts';
import { Countdown } from './countdown.ts';
import { departureReport } from './departure.ts';
import { LockWatch } from './locks.ts';
import { Pace } from './pace.ts';
import { Rechecks } from './rechecks.ts';
import type { Recorder, Sighting } from './recorder.ts';
import { drawUpRoster, type RosterParts } from './roster.ts';
import { assessOne, survey } from './survey.ts';
import type { Target } from './targets.ts';

/** Connections on their timers share a listing of the sources that is younger than this. */
const SHARED_LISTING_MS = 10 * SECOND;

interface Parts extends RosterParts {
  keeper: StateKeeper;
  recorder: Recorder;
  historian: Historian;
  updates: Updates;
  clock: Clock;
  signal: AbortSignal;
}

/** One service, read just now, with the states that describe it. */
export interface FreshService extends Omit<Assessment, 'plan'> {
  plans: RepairPlan[];
  guard: Guard;
  connection: Connection;
  states: State[];
}

export class Scanner {
  readonly #parts: Parts;
  readonly #paces = new Map<Connection, Pace>();
  /** Scans under way, by connection or by service key. */
  readonly #underWay = new Map<Connection | string, Promise<unknown>>();
  readonly #locks = new LockWatch();
  #started = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  paceOf(connection: Connection): Pace {
    const pace = this.#paces.get(connection) ?? new Pace(connection.intervalMs, this.#parts.clock);
    this.#paces.set(connection, pace);
    return pace;
  }

  scanFleet(priority: Priority): Promise<unknown> {
    return Promise.all(this.#parts.connections.map((connection) => this.scan(connection, priority)));
  }

  /** Waits for the scans under way, which may have read the states before they changed, and scans again. */
  async scanFleetAfresh(): Promise<void> {
    await Promise.all(
      this.#parts.connections.map(async (connection) => {
        await this.#underWay.get(connection)?.catch(() => undefined);
        await this.scan(connection, 'refresh');
      }),
    );
  }

  /** Requests that arrive while a connection is being scanned share that scan. */
  scan(connection: Connection, priority: Priority): Promise<unknown> {
    return this.#shared(connection, () => this.#scan(connection, priority));
  }

  refreshService(service: ServiceRef): Promise<unknown> {
    return this.#shared(
      serviceKey(service),
      async () => (await this.readService(service, 'refresh')) ?? this.scanFleet('refresh'),
    );
  }

  /** Never shared, since a repair needs a read that began after it asked. Undefined when no state holds the service. */
  async readService(
    service: ServiceRef,
    priority: Priority,
    selection?: readonly string[],
  ): Promise<FreshService | undefined> {
    const scan = ++this.#started;
    const estate = await this.#parts.keeper.load();
    const { targets } = await drawUpRoster(estate, this.#parts);
    const target = targets.get(serviceKey(service));
    if (!target) return undefined;
    const { plan, ...assessment } = await assessOne(target, priority, [...targets.values()]);
    const report = await this.#record(scan, { ...assessment, plan }, target, estate);

    return {
      ...assessment,
      report,
      plans: allowedPlans({ ...assessment, plan, resources: target.resources }, report, selection),
      guard: guardOf(report, target.resources),
      connection: target.connection,
      states: statesOf(target, estate),
    };
  }

  /** The services in the states that have this name, id or key. No CDN is asked. */
  async find(name: string): Promise<(ServiceRef & { name: string })[]> {
    const { targets } = await drawUpRoster(await this.#parts.keeper.load(SHARED_LISTING_MS), this.#parts);
    return [...targets.values()]
      .map((target) => ({
        provider: target.provider,
        id: target.id,
        name: target.connection.provider.describe(target).name,
      }))
      .filter((service) => [service.name, service.id, serviceKey(service)].includes(name));
  }

  #shared(key: Connection | string, scan: () => Promise<unknown>): Promise<unknown> {
    const shared = this.#underWay.get(key) ?? scan().finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, shared);
    return shared;
  }

  async #scan(connection: Connection, priority: Priority): Promise<void> {
    const { clock, keeper, recorder, historian, connections, updates, signal } = this.#parts;
    const scan = ++this.#started;
    const pace = this.paceOf(connection);
    const progress = { done: 0, total: 0, startedAt: clock.now() };
    pace.progress = progress;
    try {
      // States are read before the CDN, so that live is never the older of the two.
      const estate = await keeper.load(
        priority === 'watch' ? Math.min(SHARED_LISTING_MS, connection.intervalMs / 2) : 0,
      );
      const roster = await drawUpRoster(estate, this.#parts);
      const isOurs = (report: ServiceReport): boolean => connectionOf(connections, report) === connection;
      const targets = [...roster.targets.values()].filter((target) => target.connection === connection);
      const departed = roster.departed.filter(isOurs);
      progress.total = targets.length;

      historian.tidy();
      const countdown = new Countdown(targets.length, connection.meter, clock);
      const rechecks = new Rechecks(recorder, clock);
      const onAssessed = async (target: Target, assessment: Assessment): Promise<void> => {
        const key = serviceKey(target);
        const isQuiet = (): boolean =>
          historian.isAtRest(key) &&
          recorder.takeAsUnchanged(this.#sighting(scan, assessment, target, estate, estate), rechecks.at);
        if (isGoneFromBoth(assessment.report, estate)) await recorder.retire(key);
        else if (isQuiet()) rechecks.add(key);
        else await this.#record(scan, assessment, target, estate);
        Object.assign(progress, countdown.advance());
        await rechecks.writeIfDue();
      };
      const found =
        targets.length + departed.length > 0
          ? await survey(connection, targets, priority, onAssessed, signal)
          : { inventory: [] };

      if (signal.aborted) return;
      await rechecks.write();
      for (const last of roster.dismissed.filter(isOurs)) await recorder.retire(serviceKey(last));
      const serviceKeys = targets.map(serviceKey);
      for (const last of departed) {
        const report = departureReport(last, found);
        if (report)
          serviceKeys.push(
            serviceKey(
              await recorder.record({ report, resources: [], lock: 'free', scan, longestGapMs: pace.staleAfterMs }),
            ),
          );
        else await recorder.retire(serviceKey(last));
      }
      pace.last = { ...found, serviceKeys, finishedAt: clock.now(), durationMs: clock.now() - progress.startedAt };
    } finally {
      pace.progress = undefined;
      updates.announce({ type: 'scan' });
    }
  }

  async #record(scan: number, assessment: Assessment, target: Target, estate: Estate): Promise<ServiceReport> {
    // An apply can begin, or even end, between reading a state and reading the CDN.
    const after = (await this.#hasNewDifference(assessment.report)) ? await this.#parts.keeper.load() : estate;
    const report = await this.#parts.recorder.record(this.#sighting(scan, assessment, target, estate, after));
    const states = statesOf(target, estate);
    await this.#parts.historian.note({ scan, target, report, states, stamp: assessment.historyStamp });
    return report;
  }

  /** Given the estate as it was before and after the CDN was read. */
  #sighting(scan: number, assessment: Assessment, target: Target, before: Estate, after: Estate): Sighting {
    const states = statesOf(target, before);
    return {
      ...assessment,
      resources: target.resources,
      lock: this.#locks.between(states, statesOf(target, after), this.#parts.clock.now()),
      stateWrittenAt: Math.max(...states.map(({ modifiedAt = Number.POSITIVE_INFINITY }) => modifiedAt)),
      scan,
      longestGapMs: this.paceOf(target.connection).staleAfterMs,
    };
  }

  /** On a service's first scan everything is new, and the states are not read again for each. */
  async #hasNewDifference(report: ServiceReport): Promise<boolean> {
    const subjectsIn = ({ resources }: ServiceReport): string[] =>
      resources.flatMap(({ key, differences, aheadOfState }) =>
        [...differences, ...aheadOfState].map((one) => subjectOf(key, one)),
      );
    const subjects = subjectsIn(report);
    const previous = subjects.length > 0 ? await this.#parts.store.services.get(serviceKey(report)) : undefined;
    const known = new Set(previous && subjectsIn(previous.report));
    return previous !== undefined && subjects.some((subject) => !known.has(subject));
  }
}

function statesOf({ resources }: Target, { states }: Estate): State[] {
  const names = new Set(resources.map(({ stateName }) => stateName));
  return states.filter(({ name }) => names.has(name));
}

/** As after `terraform destroy`, which is nothing to be paged for. */
function isGoneFromBoth({ resources }: ServiceReport, { states }: Estate): boolean {
  const isGone = (name: string): boolean =>
    states.some((state) => state.name === name && (state.condition === 'vanished' || state.condition === 'emptied'));
  const compared = resources.filter((resource) => !isRivalClaim(resource));
  return compared.every(({ status, stateName }) => status === 'missing' && isGone(stateName));
}
