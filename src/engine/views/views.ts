// Step 5, show: what the API answers with. It is drawn from what scans have left. Only imports call a CDN.

import type { AuditFilter, AuditLine, AuditQuery, AuditView } from '../../api/audit.ts';
import type { Affected } from '../../api/belonging.ts';
import type { ImportsView } from '../../api/code.ts';
import type { EpisodeList, ExportedEpisode } from '../../api/export.ts';
import type { Paths } from '../../api/paths.ts';
import type { EpisodesQuery, ExportQuery, RangeQuery } from '../../api/requests.ts';
import type { ServedQuery, ServedView } from '../../api/served.ts';
import type { SourcesView } from '../../api/sources.ts';
import type { ConnectionView, FleetTimeline, FleetView, ServiceView } from '../../api/views.ts';
import type { Belonging } from '../../core/belonging/belonging.ts';
import { Cache } from '../../core/cache.ts';
import { openChangesOf } from '../../core/change/open-changes.ts';
import { once, oncePerObject, unique } from '../../core/collections.ts';
import type { Coverage } from '../../core/coverage.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { Labelling, ServiceRef } from '../../core/diff/report.ts';
import { isUnreadSinceUpgrade } from '../../core/episode/first-checks.ts';
import { namesService } from '../../core/episode/holding.ts';
import type { Repair } from '../../core/repair/repair.ts';
import { isReported } from '../../core/reported/reported.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { SingleFlight } from '../../core/single-flight.ts';
import { type Clock, DAY, HOUR, latest, MINUTE, type Range } from '../../core/time/clock.ts';
import type { Resource } from '../../core/value/resource.ts';
import type { Provider } from '../../providers/provider.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { type Policy, withSecretPaths } from '../access/policy.ts';
import type { ServiceCode } from '../code/chosen.ts';
import { codeStatuses } from '../code/code-status.ts';
import type { CodeStore } from '../code/code-store.ts';
import { heldBy, importsFor, importView, type PlannedImport } from '../code/imports.ts';
import type { Locator } from '../code/meaning/locations.ts';
import type { HistorySync } from '../history/history-sync.ts';
import { Refusal, refuseUnwatched } from '../refusal.ts';
import { unmatchedPaths } from '../repair/paths.ts';
import { whyReadOnly } from '../repair/permission.ts';
import { coverageOf } from '../reported/coverage.ts';
import { staleAfterMs } from '../reported/plan-report.ts';
import { nextTurn } from '../runtime/event-loop.ts';
import type { LeaderStatus } from '../runtime/leader-status.ts';
import type { StoreHealth } from '../runtime/store-health.ts';
import { type Connection, connectionOf } from '../scan/connections.ts';
import { unmanagedIn } from '../scan/read.ts';
import { resourcesIn } from '../states/resources.ts';
import { auditView, wholeAudit } from './audit.ts';
import { exportedEpisodes, firstEpisodes } from './export.ts';
import { fleetView, inventoriesOf } from './fleet.ts';
import { FleetRowCache } from './fleet-row-cache.ts';
import { type Metrics, metricsOf } from './metrics.ts';
import { Outlines } from './outlines.ts';
import { servedView } from './served.ts';
import { isStale, type Limits, statusOf } from './service-status.ts';
import { type SharedFleetDeps, SharedFleetReader } from './shared-fleet.ts';
import { ANYONE, type Reader, Sharing } from './sharing.ts';
import { connectionView, sourcesView } from './sources.ts';
import { fleetTimeline } from './timeline.ts';

/** How much history is kept ready for the timeline, and how often what has changed in it is read ahead. */
const OUTLINED_MS = 90 * DAY;
const OUTLINE_EVERY_MS = 5 * MINUTE;

interface ViewsDeps extends SharedFleetDeps {
  codeStore: CodeStore;
  store: Store;
  historySync: HistorySync;
  locator: Locator;
  leaderStatus: Pick<LeaderStatus, 'stateSet'>;
  storeHealth: Pick<StoreHealth, 'fault'>;
  connections: readonly Connection[];
  providers: readonly Provider[];
  policy: Policy;
  mask: Mask;
  clock: Clock;
  /** The name of the configuration file in use. */
  configuration?: string;
}

/** The keys of the services that the reader may see, where that is not all. */
type Visible = ReadonlySet<string>;

type DrawTimeline = (visible?: Visible) => FleetTimeline;
type DrawFleet = (reader: Reader) => FleetView;

export class Views {
  readonly #deps: ViewsDeps;
  readonly #rowCache = new FleetRowCache();
  /** One update reaches every page, so those who ask in one turn share one read of the store. */
  readonly #fleet = new SingleFlight(() => this.#drawFleet(), nextTurn);
  readonly #sharedFleet: SharedFleetReader;
  readonly #outlines = new Outlines();
  readonly #timelines = new Cache<() => Promise<DrawTimeline>>();
  #outlinedAt = Number.NEGATIVE_INFINITY;

  constructor(deps: ViewsDeps) {
    this.#deps = deps;
    this.#sharedFleet = new SharedFleetReader(deps);
  }

  /** It has every row. Only what one row says of another is left to what the reader may see. */
  async fleet(reader = ANYONE): Promise<FleetView> {
    return (await this.#fleet.run())(reader);
  }

  /** Of what the reader may see. */
  async coverage(isVisible?: (labelling: Labelling) => boolean): Promise<Coverage> {
    const { store, connections, leaderStatus, providers, policy, clock } = this.#deps;
    const { stateSet = { sources: [], states: [] } } = leaderStatus;
    const stored = await store.services.all();
    const now = latest(clock);
    const services = stored.map((service) => ({ report: service.report, isStale: this.#isStale(service, now) }));
    const isScanning = connections.some(({ scanStatus }) => !scanStatus.last);
    return coverageOf(
      { stateSet, services, providers, policy, unscanned: isScanning ? 'unread' : undefined },
      isVisible,
    );
  }

  /** Does after a scan what the next reader would otherwise wait for. */
  async drawAhead(): Promise<void> {
    const { store, clock } = this.#deps;
    await this.fleet();
    if (Math.abs(clock.now() - this.#outlinedAt) < OUTLINE_EVERY_MS) return;
    this.#outlinedAt = clock.now();
    await this.#outlines.since(store, clock.now() - OUTLINED_MS);
  }

  /** Without a range, it has only the present. */
  async service(ref: ServiceRef, query?: RangeQuery, reader = ANYONE): Promise<ServiceView> {
    const own = await this.serviceAlone(ref, query);
    const sharing = await this.#sharingOf(ref, reader);
    const belongsTo = own.report.isShared ? sharing.affected(ref) : undefined;
    const shared = sharing.sharedBy(ref);
    const ofStores = query ? await this.#contentsEventsOf(shared, own) : [];
    const events = [...own.events, ...ofStores].sort((a, b) => a.at - b.at);
    const locations = await this.#deps.locator.allStored(own.report, this.#deps.store.cursors);
    return { ...own, ...sharing.statusOf(ref, own), ...locations, events, shared, belongsTo };
  }

  /** A store's entries feed the services that link it, so their timelines show when those change. */
  async #contentsEventsOf(shared: readonly ServiceRef[], range: Range): Promise<ServiceView['events']> {
    const events = await this.#deps.store.fleetRecords.events(shared.map(serviceKey), range);
    return events.filter(({ kind }) => kind === 'contents').map(({ service: _, ...event }) => event);
  }

  /** Without what belongs to it, which takes a look at the whole fleet. */
  async serviceAlone(ref: ServiceRef, query?: RangeQuery): Promise<ServiceView> {
    const { store, historySync, clock } = this.#deps;
    const now = latest(clock);
    const { from, to } = query ? rangeOf(query, clock.now()) : { from: clock.now(), to: clock.now() };
    const key = serviceKey(ref);
    const service = (await store.services.get(key)) ?? refuseUnwatched();
    const { report } = service;
    // The latest observation is drawn on to now, so it belongs to a range that begins after it.
    const since = Math.min(from, service.checkedAt);
    const { observations, episodes, events } = await historySync.timeline(report, since);
    return {
      ...{ now, from, to, report },
      ...openChangesOf(report, episodes),
      episodes: episodes.filter(
        ({ openedAt, endedAt }) => endedAt === undefined || (openedAt <= to && endedAt >= from),
      ),
      observations: observations.filter((observation) => observation.to >= since && observation.from <= to),
      laterObservations: observations.filter((observation) => observation.from > to),
      repairs: await store.repairs.confirmedSince(from, key),
      events: events.filter(({ at }) => at >= from && at <= to),
      history: await historySync.statusOf(report),
      holds: (await store.holds.inForce()).filter((hold) => namesService(hold, report)),
      standby: (await store.standby.all()).get(key),
      ...statusOf(service, this.#limitsOf(service, now)),
      shared: [],
    };
  }

  async belonging(): Promise<Belonging> {
    return (await this.#sharedFleet.joined(await this.#deps.store.services.all())).belonging;
  }

  /** The services that a repair of a shared resource bears on. */
  async affectedBy({ service, plan }: Repair, reader = ANYONE): Promise<Affected> {
    const changed = plan.changes.map(({ resource }) => resource);
    return (await this.#sharingOf(service, reader)).affected(service, changed.length > 0 ? changed : undefined);
  }

  /** The shared resources that belong to a service, most pressing first. */
  async sharedBy(service: ServiceRef, reader = ANYONE): Promise<ServiceRef[]> {
    return (await this.#sharingOf(service, reader)).sharedBy(service);
  }

  async timeline(query: RangeQuery, visible?: Visible): Promise<FleetTimeline> {
    const read = once(() => this.#readTimeline(rangeOf(query, this.#deps.clock.now())));
    const shared = await this.#timelines.share(JSON.stringify(query), () => nextTurn().then(() => read));
    return (await shared())(visible);
  }

  async timelineEpisodes({ limit, ...query }: EpisodesQuery, visible?: Visible): Promise<EpisodeList> {
    const { store, clock } = this.#deps;
    const range = rangeOf(query, clock.now());
    const outlines = await this.#outlines.since(store, range.from);
    const seen = outlines.filter(({ service }) => visible?.has(service) ?? true);
    return firstEpisodes(store, clock.now(), { ...range, limit }, seen);
  }

  episodes(query: ExportQuery, visible?: Visible): Promise<ExportedEpisode[]> {
    return exportedEpisodes(this.#deps.store, this.#deps.clock.now(), query, visible);
  }

  audit(query: AuditQuery = {}, visible?: Visible): Promise<AuditView> {
    return auditView(this.#deps.store, { ...query, visible });
  }

  wholeAudit(filter: AuditFilter, visible?: Visible): Promise<AuditLine[]> {
    return wholeAudit(this.#deps.store, { ...filter, visible });
  }

  connections(): ConnectionView[] {
    return this.#deps.connections.map(connectionView);
  }

  sources(): SourcesView {
    const { leaderStatus, connections, policy, configuration, codeStore } = this.#deps;
    const code = codeStore.named.length > 0 ? codeStatuses(codeStore) : undefined;
    return { ...sourcesView(leaderStatus.stateSet, connections, policy), configuration, code };
  }

  async metrics(): Promise<Metrics> {
    const { store, connections, clock } = this.#deps;
    const now = clock.now();
    const severities = (await store.episodes.open()).map(({ severity }) => severity);
    // People page on an unknown service, and did not ask to be paged for an old plan, or for a grant they never had.
    const scanned = (await store.services.all()).filter((one) => !isReported(one.report) && !isUnreadSinceUpgrade(one));
    const healths = scanned.map((one) => statusOf(one, this.#limitsOf(one, now)).verdicts.health);
    return metricsOf(severities, healths, connections, now);
  }

  async served(ref: ServiceRef, query: ServedQuery = {}): Promise<ServedView> {
    const { store, clock } = this.#deps;
    const service = (await store.services.get(serviceKey(ref))) ?? refuseUnwatched();
    return servedView(store, service, { ...query, isStale: this.#limitsOf(service, latest(clock)).isStale });
  }

  /** What its code is written from. */
  async inStates(ref: ServiceRef): Promise<ServiceCode & { isStale: boolean }> {
    const { service, provider, resources } = await this.#withStates(ref);
    return { report: service.report, provider, resources, isStale: this.#isStale(service, this.#deps.clock.now()) };
  }

  async unmatched(ref: ServiceRef, { paths }: Paths): Promise<Paths> {
    // No table says which paths such a type has.
    if (isReported(ref)) return { paths: [] };
    if (!this.#deps.leaderStatus.stateSet) refuseUnwatched();
    const { service, provider, resources } = await this.#withStates(ref);
    const keys = new Set(service.report.resources.map(({ key }) => key));
    const own = resources.filter(({ key }) => keys.has(key));
    return { paths: unmatchedPaths(paths, own, provider) };
  }

  async imports(): Promise<ImportsView> {
    const planned = await this.plannedImports();
    return { imports: planned.map((one) => importView(one, this.#deps.codeStore)) };
  }

  /** Of every object that no state holds, or of the one with this key. */
  async plannedImports(only?: string): Promise<PlannedImport[]> {
    const { store, connections } = this.#deps;
    const managed = new Set((await store.services.all()).map(({ report }) => serviceKey(report)));
    const providers = unique(connections.map(({ provider }) => provider));
    const unmanaged = unmanagedIn(inventoriesOf(connections), managed);
    const isWanted = (object: ServiceRef): boolean => only === undefined || serviceKey(object) === only;
    const held = await heldBy(unmanaged.filter(isWanted), connections);
    return importsFor(unmanaged, providers, this.#resources(), held).filter(isWanted);
  }

  /** Whether a state holds the service, or the part of one, that has this key. */
  async isManaged(key: string): Promise<boolean> {
    const isIt = (object: ServiceRef): boolean => serviceKey(object).toLowerCase() === key.toLowerCase();
    return this.#resources().some(isIt) || (await this.#deps.store.services.get(key)) !== undefined;
  }

  async #drawFleet(): Promise<DrawFleet> {
    const { store, connections, leaderStatus, storeHealth, clock } = this.#deps;
    const now = latest(clock);
    const stored = await store.services.all();
    const rows = await this.#rowCache.rows(store, stored, (service) => this.#limitsOf(service, now), now);
    const waiting = await store.repairs.inStatus('requested', 'paused', 'interrupted');
    const own = {
      now,
      ...fleetView(rows, waiting, connections, leaderStatus.stateSet),
      coverage: await this.coverage(),
      storeFault: storeHealth.fault,
      hasCodeFault: this.#deps.codeStore.hasFault() || undefined,
    };
    const shared = await this.#sharedFleet.ofAll(stored, rows);
    return oncePerObject((reader: Reader) => new Sharing(shared, reader).fleet(own));
  }

  async #sharingOf(service: ServiceRef, reader: Reader): Promise<Sharing> {
    const now = latest(this.#deps.clock);
    return new Sharing(await this.#sharedFleet.ofOne(service, (one) => this.#limitsOf(one, now)), reader);
  }

  #isStale(service: StoredService, now: number): boolean {
    const { connections, policy } = this.#deps;
    if (isReported(service.report)) return now - service.checkedAt > staleAfterMs(policy);
    const connection = connectionOf(connections, service.report);
    return !connection || isStale(service, connection, now);
  }

  /** Reads the store once, for any number of readers. */
  async #readTimeline(range: Range): Promise<DrawTimeline> {
    const outlines = await this.#outlines.since(this.#deps.store, range.from);
    const whole = once(() => fleetTimeline(range, outlines));
    return (visible) =>
      visible
        ? fleetTimeline(
            range,
            outlines.filter(({ service }) => visible.has(service)),
          )
        : whole();
  }

  #limitsOf(service: StoredService, now: number): Limits {
    const { connections, leaderStatus, policy } = this.#deps;
    const connection = connectionOf(connections, service.report);
    return {
      isStale: this.#isStale(service, now),
      readOnlyReason:
        connection && whyReadOnly(service.report, connection, leaderStatus.stateSet?.states ?? [], policy),
    };
  }

  /** What a state once marked as sensitive stays masked, so that no answer shows a secret or confirms a guess. */
  async #withStates(ref: ServiceRef): Promise<{ service: StoredService; provider: Provider; resources: Resource[] }> {
    const { store, connections, mask } = this.#deps;
    const service = (await store.services.get(serviceKey(ref))) ?? refuseUnwatched();
    const { provider } = connectionOf(connections, service.report) ?? refuseUnwatched();
    const resources = this.#resources().map((one) =>
      withSecretPaths(one, service.secretPaths.get(one.key) ?? [], mask),
    );
    return { service, provider, resources };
  }

  #resources(): Resource[] {
    const { leaderStatus, mask } = this.#deps;
    return leaderStatus.stateSet ? resourcesIn(leaderStatus.stateSet, mask) : [];
  }
}

export function rangeOf({ hours, ...given }: RangeQuery, now: number): Range {
  const to = Math.min(given.to ?? now, now);
  const from = given.from ?? Math.round(to - hours * HOUR);
  if (from >= to) throw new Refusal('invalid', 'The range must start in the past, and before it ends.');
  return { from, to };
}
