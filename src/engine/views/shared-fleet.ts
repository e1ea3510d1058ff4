import type { FleetRow } from '../../api/views.ts';
import type { Belonging } from '../../core/belonging/belonging.ts';
import { BelongingCache } from '../../core/belonging/cache.ts';
import { groupBy, oncePerObject } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import type { Episode } from '../../core/episode/episode.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { compare } from '../scan/compare.ts';
import type { StateTracker } from '../states/state-tracker.ts';
import type { ScanTargets } from '../targets/scan-targets.ts';
import type { Target } from '../targets/targets.ts';
import { rowOf } from './fleet-row.ts';
import type { Limits } from './service-status.ts';

/** The shared resources at one moment, before anything is said of them on their services' rows. */
export interface SharedFleet {
  belonging: Belonging;
  isScanned(service: ServiceRef): boolean;
  /** By key. One that awaits its first scan has none. */
  rows: ReadonlyMap<string, FleetRow>;
  open: readonly Episode[];
}

export interface SharedFleetDeps {
  store: Store;
  stateTracker: Pick<StateTracker, 'latest'>;
  scanTargets: Pick<ScanTargets, 'outlines'>;
}

export class SharedFleetReader {
  readonly #deps: SharedFleetDeps;
  readonly #cache = new BelongingCache();

  constructor(deps: SharedFleetDeps) {
    this.#deps = deps;
  }

  async ofAll(stored: readonly StoredService[], rows: readonly FleetRow[]): Promise<SharedFleet> {
    const shared = rows.filter(({ isShared }) => isShared);
    const open = await this.#deps.store.episodes.open(shared.filter(({ change }) => change).map(serviceKey));
    return { ...(await this.joined(stored)), rows: byKey(shared), open };
  }

  /** With the rows of only what belongs to this service. */
  async ofOne(service: ServiceRef, limitsOf: (service: StoredService) => Limits): Promise<SharedFleet> {
    const { store } = this.#deps;
    const stored = await store.services.all();
    const { belonging, isScanned } = await this.joined(stored);
    const own = new Set(belonging.sharesOf(service).map(({ whole }) => whole));
    const open = await store.episodes.open([...own].map(serviceKey));
    const openOf = groupBy(open, ({ service }) => service);
    const rows = stored
      .filter(({ report }) => own.has(report))
      .map((one) => rowOf(one, openOf.get(serviceKey(one.report)) ?? [], [], limitsOf(one)));
    return { belonging, isScanned, rows: byKey(rows), open };
  }

  /** With what awaits its first scan: a service may be read long before its WAF is, or the other way round. */
  async joined(stored: readonly StoredService[]): Promise<Pick<SharedFleet, 'belonging' | 'isScanned'>> {
    const { stateTracker, scanTargets } = this.#deps;
    const reports = stored.map(({ report }) => report);
    const known = new Set(reports.map(serviceKey));
    const inStates = stateTracker.latest ? [...(await scanTargets.outlines(stateTracker.latest))] : [];
    const hasShared = inStates.some(([, target]) => isShared(target));
    const awaited = inStates.filter(([key]) => hasShared && !known.has(key)).map(([, target]) => outlineOf(target));
    return { belonging: this.#cache.among([...reports, ...awaited]), isScanned: (one) => known.has(serviceKey(one)) };
  }
}

const isShared = oncePerObject((target: Target) => Boolean(target.connection.provider.tiesOf(target).isShared));
const outlineOf = oncePerObject((target: Target): ServiceReport => compare(target, undefined).report);

function byKey(rows: readonly FleetRow[]): Map<string, FleetRow> {
  return new Map(rows.map((row) => [serviceKey(row), row]));
}
