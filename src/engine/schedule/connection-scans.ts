import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { SECOND } from '../../core/time/clock.ts';
import { settlesWithin } from '../../core/time/settles-within.ts';
import type { Priority } from '../../http/budget.ts';
import type { Inventory } from '../../providers/provider.ts';
import type { Deps } from '../runtime/deps.ts';
import type { Connection } from '../scan/connections.ts';
import { inventoryOf } from '../scan/read.ts';
import type { Basis } from '../scan/results.ts';
import type { StateSet } from '../states/state-set.ts';
import { type DirectRead, departureReport, unconfirmed } from '../targets/departure.ts';
import type { Target } from '../targets/targets.ts';
import { countdown } from './countdown.ts';
import type { ScanStatus } from './scan-status.ts';
import { type Scan, ServiceScans, type ServiceScansDeps } from './service-scans.ts';

/** Connections on their timers share a listing of the sources that is younger than this. */
export const SHARED_LISTING_MS = 10 * SECOND;

/** After this a timed scan goes on with the states that it has, so that a slow source hides no outage. */
const STATE_WAIT_MS = SECOND;

const NOTHING: Promise<Inventory> = Promise.resolve({ inventory: [] });

export type ConnectionScansDeps = ServiceScansDeps &
  Deps<'scanTargets' | 'stateTracker' | 'recorder' | 'historySync' | 'updates' | 'clock'>;

interface Prepared {
  basis: Basis;
  targets: Target[];
  departed: ServiceReport[];
  /** No states have arrived for so long that these are no measure any more. */
  isOverdue: boolean;
}

type ScanProgress = NonNullable<ScanStatus['progress']>;

/** The scans of one connection. They may overlap: one that is still comparing does not hold up the next. */
export class ConnectionScans {
  readonly #status: ScanStatus;
  readonly #connection: Connection;
  readonly #deps: ConnectionScansDeps;
  readonly #services: ServiceScans;
  #states?: { stateSet: StateSet; arrivedAt: number };
  #prepared?: Prepared;
  #lastFinished = 0;

  constructor(connection: Connection, deps: ConnectionScansDeps) {
    this.#status = connection.scanStatus;
    this.#connection = connection;
    this.#deps = deps;
    this.#services = new ServiceScans(deps);
  }

  /** Resolves once each service has been compared, by this scan or a later one. A timed one may hand over sooner. */
  async scan(priority: Priority): Promise<void> {
    const progress = { done: 0, total: 0, startedAt: this.#deps.clock.now() };
    this.#status.progress ??= progress;
    try {
      await this.#scan(priority, progress);
    } finally {
      if (this.#status.progress === progress) this.#status.progress = undefined;
      this.#deps.updates.announce({ type: 'scan' });
    }
  }

  troubles(): ServiceReport[] {
    return this.#services.troubles();
  }

  async #scan(priority: Priority, progress: ScanProgress): Promise<void> {
    const { clock, recorder, signal } = this.#deps;
    const connection = this.#connection;
    const { basis, targets, departed, isOverdue } = await this.#prepare(priority).catch(async (error) => {
      await this.#checkServingAsBefore(priority, progress);
      throw error;
    });
    progress.total = targets.length;
    const isNeeded = targets.length + departed.length > 0;
    const account = isNeeded ? connection.account?.scan(targets, priority) : undefined;
    this.#status.fit(account, connection.meter?.budgets?.read.perMinute);
    // The oldest scan under way sees the round through, and so does one that a person is waiting for.
    const handsOver = priority === 'watch' && this.#status.progress !== progress;
    const scan: Scan = { basis, account, unchanged: [], handsOver, isServingOnly: isOverdue };
    const recheck = (): Promise<void> => recorder.recheck(scan.unchanged.splice(0), basis.readAt);
    const asked = connection.account;
    const readDirectly: DirectRead | undefined =
      asked && (async (service) => (await asked.assess(service, priority, targets)).report);
    const listing = this.#list(isNeeded ? inventoryOf(connection, account) : NOTHING, departed, basis, readDirectly);
    const work = Promise.allSettled([listing, this.#scanEach(targets, scan, progress)]);
    // In a long scan, the first must not grow stale while they wait for the last.
    while (!(await settlesWithin(SECOND, work))) if (!signal.aborted) await recheck();
    const [, isWhole] = valuesOf(await work);
    if (signal.aborted) return;
    await recheck();

    const { inventory, fault, serviceKeys } = await listing;
    if (isOverdue || !isWhole || basis.scan < this.#lastFinished) return;
    this.#lastFinished = basis.scan;
    const [keys, finishedAt] = [targets.map(serviceKey), clock.now()];
    this.#status.last = {
      inventory: [...inventory, ...keys.flatMap((key) => this.#services.unmanagedIn(key))],
      serviceKeys: [...keys, ...serviceKeys],
      durationMs: finishedAt - progress.startedAt,
      ...{ fault, finishedAt },
    };
  }

  async #prepare(priority: Priority): Promise<Prepared> {
    const { recorder, results, historySync, scanTargets } = this.#deps;
    // States are read before the CDN, so that live is never the older of the two.
    const { stateSet, isOverdue } = await this.#loadStates(priority);
    const basis = results.begin(stateSet);
    const { targets, departed, dismissed } = await scanTargets.ofConnection(stateSet, this.#connection);
    const prepared = { basis, targets, departed, isOverdue };
    this.#prepared = prepared;
    this.#services.forgetAllBut(new Set(targets.map(serviceKey)));
    historySync.tidy();
    for (const last of dismissed) await recorder.retire(serviceKey(last));
    return prepared;
  }

  /** Preparing a scan takes the store, and an outage must be seen without it. */
  async #checkServingAsBefore(priority: Priority, progress: ScanProgress): Promise<void> {
    if (!this.#prepared?.targets.length) return;
    const { targets } = this.#prepared;
    const basis = this.#deps.results.begin(this.#prepared.basis.stateSet);
    const account = this.#connection.account?.scan(targets, priority);
    const scan = { basis, account, unchanged: [], isServingOnly: true };
    await Promise.allSettled([this.#scanEach(targets, scan, progress)]);
  }

  async #loadStates(priority: Priority): Promise<{ stateSet: StateSet; isOverdue: boolean }> {
    const { stateTracker, clock } = this.#deps;
    const isTimed = priority === 'watch';
    const loading = stateTracker.load(isTimed ? Math.min(SHARED_LISTING_MS, this.#status.intervalMs / 2) : 0);
    const isLate = isTimed && !(await settlesWithin(STATE_WAIT_MS, loading));
    const stateSet = (isLate && stateTracker.latest) || (await loading);
    if (!isLate || this.#states?.stateSet !== stateSet) this.#states = { stateSet, arrivedAt: clock.now() };
    return { stateSet, isOverdue: clock.now() - this.#states.arrivedAt > this.#status.staleAfterMs };
  }

  /** False if any was handed over. */
  async #scanEach(targets: readonly Target[], scan: Scan, progress: ScanProgress): Promise<boolean> {
    const countOne = countdown(targets.length, this.#connection.meter, this.#deps.clock);
    const advance = (): void => void Object.assign(progress, countOne());
    const scans = targets.map((target) => this.#services.scan(target, scan).finally(advance));
    return valuesOf(await Promise.allSettled(scans)).every(Boolean);
  }

  /** Follows the services that have left their states, and adds the keys of those that are still watched. */
  async #list(
    listing: Promise<Inventory>,
    departed: readonly ServiceReport[],
    { scan, readAt }: Basis,
    readDirectly: DirectRead | undefined,
  ): Promise<Inventory & { serviceKeys: string[] }> {
    const { recorder, signal } = this.#deps;
    const found = await listing;
    const when = { scan, readAt, longestGapMs: this.#status.staleAfterMs };
    const record = async (report: ServiceReport | undefined, key: string): Promise<void> => {
      if (signal.aborted) return;
      await (report ? recorder.record({ report, resources: [], lock: 'free', ...when }) : recorder.retire(key));
    };
    const follow = async (last: ServiceReport): Promise<string[]> => {
      const [key, reading] = [serviceKey(last), departureReport(last, found, readDirectly)];
      // A page may be waiting to hear that state has followed, and a read that hangs must not keep that from it.
      if (last.serving !== 'yes' && !(await settlesWithin(SECOND, reading))) await record(unconfirmed(last), key);
      const report = await reading;
      await record(report, key);
      return report ? [key] : [];
    };
    return { ...found, serviceKeys: (await Promise.all((signal.aborted ? [] : departed).map(follow))).flat() };
  }
}

function valuesOf(outcomes: readonly PromiseSettledResult<unknown>[]): unknown[] {
  return outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}
