import { type ServiceRef, type ServiceReport, serviceKey } from '../../core/diff/report.ts';
import { type Guard, guardOf } from '../../core/repair/off-limits.ts';
import type { RepairPlan } from '../../core/repair/repair.ts';
import type { Priority } from '../../http/budget.ts';
import type { Assessment } from '../../providers/provider.ts';
import { allowedPlans } from '../repair/allowed-plans.ts';
import type { State } from '../states/state-set.ts';
import { ConnectionScans, type ScanParts, SHARED_LISTING_MS } from './connection-scans.ts';
import type { Connection } from './connections.ts';
import { Results, statesOf } from './results.ts';
import { assessOne } from './scan-account.ts';
import type { ScanStatus } from './scan-status.ts';
import { scanTargetsOf } from './scan-targets.ts';

/** One service, read just now, with the states that describe it. */
export interface FreshService extends Assessment {
  plans: RepairPlan[];
  guard: Guard;
  connection: Connection;
  states: State[];
}

export class Scanner {
  readonly #parts: ScanParts;
  readonly #connections = new Map<Connection, ConnectionScans>();
  /** What people have asked for and is under way, by connection or by service key. */
  readonly #refreshes = new Map<Connection | string, Promise<unknown>>();

  constructor(parts: Omit<ScanParts, 'results'>) {
    const results = new Results({ ...parts, staleAfterMs: (connection) => this.scanStatusOf(connection).staleAfterMs });
    this.#parts = { ...parts, results };
  }

  scanStatusOf(connection: Connection): ScanStatus {
    return this.#scansOf(connection).scanStatus;
  }

  /** What the latest serving checks found wrong, whether or not that could be stored. */
  troubles(): ServiceReport[] {
    return [...this.#connections.values()].flatMap((scans) => scans.troubles());
  }

  scanOnTimer(connection: Connection): Promise<void> {
    return this.#scansOf(connection).scan('watch');
  }

  /** Requests that arrive while a connection is being refreshed share that scan. */
  refreshFleet(): Promise<unknown> {
    return this.#onEachConnection((connection) => this.#shared(connection, () => this.#refresh(connection)));
  }

  /** Shares no scan, since one under way may have read the states before they changed. */
  scanFleetAfresh(): Promise<unknown> {
    return this.#onEachConnection((connection) => this.#refresh(connection));
  }

  refreshService(service: ServiceRef): Promise<unknown> {
    return this.#shared(
      serviceKey(service),
      async () => (await this.readService(service, 'refresh')) ?? this.refreshFleet(),
    );
  }

  /** Never shared, since a repair needs a read that began after it asked. Undefined when no state holds the service. */
  async readService(
    service: ServiceRef,
    priority: Priority,
    selection?: readonly string[],
  ): Promise<FreshService | undefined> {
    const { stateTracker, results } = this.#parts;
    const basis = results.begin(await stateTracker.load());
    const { targets } = await scanTargetsOf(basis.stateSet, this.#parts);
    const target = targets.get(serviceKey(service));
    if (!target) return undefined;
    const assessment = await assessOne(target, priority, [...targets.values()]);
    const report = await results.record(target, assessment, basis);

    return {
      ...assessment,
      report,
      plans: allowedPlans(
        { ...assessment, provider: target.connection.provider, resources: target.resources },
        report,
        selection,
      ),
      guard: guardOf(report, target.resources),
      connection: target.connection,
      states: statesOf(target, basis.stateSet),
    };
  }

  /** The services in the states that have this name, id or key. No CDN is asked. */
  async find(name: string): Promise<(ServiceRef & { name: string })[]> {
    const { targets } = await scanTargetsOf(await this.#parts.stateTracker.load(SHARED_LISTING_MS), this.#parts);
    const services = [];
    for (const [key, target] of targets) {
      // A state that cannot be read gives no name, and the service goes by the one that the page shows.
      const last = target.resources.some(({ fault }) => fault) ? await this.#parts.store.services.get(key) : undefined;
      const described = last?.report ?? target.connection.provider.describe(target);
      services.push({ provider: target.provider, id: target.id, name: described.name });
    }
    return services.filter((service) => [service.name, service.id, serviceKey(service)].includes(name));
  }

  #scansOf(connection: Connection): ConnectionScans {
    const scans = this.#connections.get(connection) ?? new ConnectionScans(connection, this.#parts);
    this.#connections.set(connection, scans);
    return scans;
  }

  #refresh(connection: Connection): Promise<void> {
    return this.#scansOf(connection).scan('refresh');
  }

  #onEachConnection(scan: (connection: Connection) => Promise<unknown>): Promise<unknown> {
    return Promise.all(this.#parts.connections.map(scan));
  }

  #shared(key: Connection | string, scan: () => Promise<unknown>): Promise<unknown> {
    const shared = this.#refreshes.get(key) ?? scan().finally(() => this.#refreshes.delete(key));
    this.#refreshes.set(key, shared);
    return shared;
  }
}
