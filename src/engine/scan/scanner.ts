import { Cache } from '../../core/cache.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import type { NamedService } from '../../core/episode/holding.ts';
import type { Priority } from '../../http/budget.ts';
import type { Assessment, Settled } from '../../providers/provider.ts';
import type { Deps } from '../runtime/deps.ts';
import { ConnectionScans, type ConnectionScansDeps, SHARED_LISTING_MS } from '../schedule/connection-scans.ts';
import type { State } from '../states/state-set.ts';
import type { Target } from '../targets/targets.ts';
import { compare } from './compare.ts';
import type { Connection } from './connections.ts';
import { findServices } from './find.ts';
import { statesOf } from './results.ts';

/** One service, read just now, with the states that describe it. */
export interface FreshService extends Assessment, Settled, Pick<Target, 'hasUnknownIgnores'> {
  connection: Connection;
  states: State[];
}

type ScannerDeps = ConnectionScansDeps &
  Deps<'store' | 'storeHealth' | 'connections' | 'planReports' | 'codeStore' | 'codeIgnores'>;

/** Starts every scan, of the fleet or of one service. Each goes through read.ts, compare.ts, settle.ts and store.ts. */
export class Scanner {
  readonly #deps: ScannerDeps;
  readonly #scans: ReadonlyMap<Connection, ConnectionScans>;
  /** What people have asked for and is under way, by a connection's position or by service key. */
  readonly #refreshes = new Cache<unknown>();
  #rescanning: Promise<void> = Promise.resolve();

  constructor(deps: ScannerDeps) {
    this.#deps = deps;
    this.#scans = new Map(deps.connections.map((connection) => [connection, new ConnectionScans(connection, deps)]));
  }

  /** What the latest serving checks found wrong, whether or not that could be stored. */
  troubles(): ServiceReport[] {
    return [...this.#scans.values()].flatMap((scans) => scans.troubles());
  }

  async scanOnTimer(connection: Connection): Promise<void> {
    await this.#scans.get(connection)?.scan('watch');
    await this.#deps.planReports.follow();
  }

  /** Scans one service, or the fleet. Requests that arrive while the same is being refreshed share that scan. */
  async refresh(service?: ServiceRef): Promise<void> {
    if (this.#deps.codeStore.named.length > 0) await this.#deps.codeIgnores.refresh();
    await (service ? this.#refreshes.share(serviceKey(service), () => this.#refreshOne(service)) : this.#refreshAll());
  }

  /** Scans the fleet in the background. It shares no scan: one under way may have read the states too early. */
  rescan(): void {
    const all = [...this.#scans.values()].map((scans) => scans.scan('refresh'));
    this.#rescanning = this.#deps.storeHealth.watch(this.#withPlans(all));
  }

  /** Resolves when the latest `rescan` has ended. */
  idle(): Promise<void> {
    return this.#rescanning;
  }

  /** Never shared, since a repair needs a read that began after it asked. Undefined when no state holds the service. */
  async readService(service: ServiceRef, priority: Priority): Promise<FreshService | undefined> {
    const { stateTracker, scanTargets, results } = this.#deps;
    const basis = results.begin(await stateTracker.load());
    const found = await scanTargets.ofService(basis.stateSet, serviceKey(service));
    if (!found) return undefined;
    const { target, fleet } = found;
    const assessment = compare(target, await target.connection.account?.assess(target, priority, fleet));
    const report = await results.record(target, assessment, basis);

    return {
      ...assessment,
      report,
      resources: target.resources,
      connection: target.connection,
      hasUnknownIgnores: target.hasUnknownIgnores,
      states: statesOf(target, basis.stateSet),
    };
  }

  /** The services in the states that this names. */
  async find(name: string): Promise<NamedService[]> {
    const { store, stateTracker, scanTargets } = this.#deps;
    const targets = await scanTargets.outlines(await stateTracker.load(SHARED_LISTING_MS));
    return findServices(name, [...targets.values()], store);
  }

  /** One that no state holds any more is followed up by a scan of the fleet. */
  async #refreshOne(service: ServiceRef): Promise<unknown> {
    return (await this.readService(service, 'refresh')) ?? this.#refreshAll();
  }

  #refreshAll(): Promise<unknown> {
    const all = [...this.#scans.values()];
    return this.#withPlans(
      all.map((scans, index) => this.#refreshes.share(String(index), () => scans.scan('refresh'))),
    );
  }

  /** The scans have read the states, and plans may be among them. */
  async #withPlans(scans: readonly Promise<unknown>[]): Promise<void> {
    await Promise.all(scans);
    await this.#deps.planReports.follow();
  }
}
