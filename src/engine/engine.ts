import type { AuditFilter, AuditLine, AuditQuery, AuditView } from '../api/audit.ts';
import type { CodeRequest, CodeView, ImportsView } from '../api/code.ts';
import type { ExportedEpisode } from '../api/export.ts';
import type { Paths } from '../api/paths.ts';
import type { ExportQuery, RangeQuery } from '../api/requests.ts';
import type { Diagnosis, SourcesView } from '../api/sources.ts';
import type { ConnectionView, FleetTimeline, FleetView, ServiceList, ServiceView } from '../api/views.ts';
import type { ServiceRef } from '../core/diff/report.ts';
import { serviceKey } from '../core/diff/report.ts';
import { Unavailable } from '../core/failure.ts';
import { createMask, type Mask } from '../core/secrets/mask.ts';
import { SingleFlight } from '../core/single-flight.ts';
import { type Clock, DAY, HOUR, latest, type Range } from '../core/time/clock.ts';
import type { Store } from '../store/store.ts';
import { Access } from './access/access.ts';
import { NO_POLICY } from './access/policy.ts';
import { ScopeResolver } from './access/scope-resolver.ts';
import { WriteAccess } from './access/write-access.ts';
import { diagnose } from './doctor/diagnose.ts';
import { HistorySync } from './history/history-sync.ts';
import { Holds } from './holds/holds.ts';
import { announcerFor } from './notify/announce.ts';
import { Notifier } from './notify/notifier.ts';
import type { NotificationSettings } from './notify/settings.ts';
import { Refusal } from './refusal.ts';
import { unmatchedPaths } from './repair/paths.ts';
import { RepairLog } from './repair/repair-log.ts';
import { RepairRunner } from './repair/repair-runner.ts';
import { Repairs } from './repair/repairs.ts';
import { Reviews } from './review/reviews.ts';
import { nextTurn } from './runtime/event-loop.ts';
import type { Dispatch, Job } from './runtime/job.ts';
import { LeaderStatus } from './runtime/leader-status.ts';
import type { Logger } from './runtime/logger.ts';
import { Updates } from './runtime/updates.ts';
import { acceptEpisode } from './scan/accept.ts';
import { archiveIn } from './scan/archive.ts';
import { type Connection, type ConnectionOptions, connectAll } from './scan/connections.ts';
import { Recorder } from './scan/recorder.ts';
import { Scanner } from './scan/scanner.ts';
import { Watcher } from './scan/watcher.ts';
import { PushedStates } from './states/pushed-states.ts';
import { StateReader, type StateReaderOptions } from './states/state-reader.ts';
import { StateTracker } from './states/state-tracker.ts';
import { States } from './states/states.ts';
import { auditView, wholeAudit } from './views/audit.ts';
import { codeView, importsView } from './views/code.ts';
import { exportedEpisodes } from './views/export.ts';
import { fleetView } from './views/fleet.ts';
import { FleetRowCache } from './views/fleet-row-cache.ts';
import { type Metrics, metricsOf } from './views/metrics.ts';
import { Revisions } from './views/revisions.ts';
import { serviceView } from './views/service.ts';
import { connectionView, sourcesView } from './views/sources.ts';
import { Timelines } from './views/timelines.ts';
import type { ViewContext } from './views/view-context.ts';

const DEFAULT_RETENTION_MS = 400 * DAY;

export interface EngineOptions extends ConnectionOptions, StateReaderOptions {
  store: Store;
  logger: Logger;
  /** The name of the configuration file in use. */
  configuration?: string;
  notifications?: NotificationSettings;
  /** How long history is kept. */
  retentionMs?: number;
  /** Left out, each duty is performed at once. */
  dispatch?: Dispatch;
}

/** Scans, remembers and repairs. It is given everything that touches the outside, so it also runs in a browser. */
export class Engine {
  readonly repairs: Repairs;
  readonly states: States;
  readonly holds: Holds;
  readonly reviews: Reviews;
  readonly access: Access;
  readonly scopes: ScopeResolver;
  readonly history: HistorySync;
  readonly notifier: Notifier;
  readonly writeAccess: WriteAccess;
  readonly updates = new Updates();
  readonly revisions = new Revisions();
  readonly #rowCache = new FleetRowCache();
  readonly #timelines: Timelines;
  /** Pages ask together, since one update reaches them all. */
  readonly #fleet = new SingleFlight(() => fleetView(this.#rowCache, this.#viewContext(latest(this.#clock))), nextTurn);
  readonly #options: EngineOptions;
  readonly #clock: Clock;
  readonly #mask: Mask;
  readonly #connections: Connection[];
  readonly #stateTracker: StateTracker;
  readonly #scanner: Scanner;
  readonly #runner: RepairRunner;
  readonly #watcher: Watcher;
  readonly #leaderStatus: LeaderStatus;
  readonly #stopping = new AbortController();
  #rescanning: Promise<unknown> = Promise.resolve();

  constructor(options: EngineOptions) {
    const { store, logger, providers, transport, notifications, policy = NO_POLICY } = options;
    const { retentionMs = DEFAULT_RETENTION_MS, dispatch = (job) => this.perform(job) } = options;
    const { clock } = transport;
    const mask = createMask(options.digestKey);
    const { signal } = this.#stopping;
    const connections = connectAll({ ...options, signal, archive: archiveIn(store, clock, mask) }, mask);
    const announce = announcerFor(notifications, clock);
    const viewContext = (): ViewContext => this.#viewContext();
    const { updates } = this;
    const stateReader = new StateReader(options, clock);
    const pushedStates = new PushedStates(store, stateReader, clock, mask);
    const stateTracker = new StateTracker({ stateReader, pushedStates, store, clock, providers, policy });
    // Each part's type names the few of these that it uses.
    const parts = {
      ...{ store, logger, providers, transport, policy, retentionMs, dispatch, clock, mask, connections },
      ...{ announce, viewContext, updates, signal, stateReader, pushedStates, stateTracker },
    };
    const historySync = new HistorySync(parts);
    const onOutage = (storing: Promise<void>): void =>
      void this.#watcher.logging(storing).then(() => this.notifier.tick());
    const scanner = new Scanner({ ...parts, historySync, recorder: new Recorder(parts), onOutage });
    const repairLog = new RepairLog(store, clock, updates, announce);
    const runner = new RepairRunner({ ...parts, scanner, repairLog });
    const rescan = (): void => {
      this.#rescanning = this.#watcher.logging(scanner.scanFleetAfresh());
    };

    this.history = historySync;
    this.writeAccess = new WriteAccess(connections, clock);
    this.holds = new Holds({ ...parts, scanner });
    this.repairs = new Repairs({ ...parts, scanner, repairLog, runner });
    this.reviews = new Reviews({ ...parts, rescan });
    this.states = new States({ ...parts, reviews: this.reviews, rescan });
    this.scopes = new ScopeResolver(store, policy);
    this.access = new Access(parts);
    this.notifier = new Notifier({ ...parts, settings: notifications });
    this.#watcher = new Watcher({
      ...parts,
      scanner,
      holds: this.holds,
      repairs: this.repairs,
      channels: notifications?.channels.map(({ name }) => name) ?? [],
      onScanned: (connection) => this.notifier.scanEnded(connection),
      drawFleet: () => this.fleet(),
    });
    this.#leaderStatus = new LeaderStatus(store, () =>
      connections.map((connection) => scanner.scanStatusOf(connection)),
    );
    this.#options = options;
    this.#timelines = new Timelines(options.store, (query) => this.#resolve(query));
    this.#clock = clock;
    this.#mask = mask;
    this.#connections = connections;
    this.#stateTracker = stateTracker;
    this.#scanner = scanner;
    this.#runner = runner;
  }

  /** Picks up the repairs that the last run left under way, and masks what the configuration has made secret since. */
  async recover(): Promise<void> {
    await this.#runner.recover();
    await this.reviews.maskAnew();
  }

  /** In place of `recover`, where the last run was another replica's. */
  async takeOver(): Promise<void> {
    await this.#runner.takeOver();
    await this.reviews.maskAnew();
    await this.#stateTracker.load();
  }

  /** The active replica posts what only it knows, and the others read that. */
  postLeaderStatus(): Promise<void> {
    return this.#leaderStatus.post(this.#stateTracker.latest);
  }

  readLeaderStatus(): Promise<void> {
    return this.#leaderStatus.read();
  }

  /** Why scans cannot be stored. That cannot go in the bulletin, so replicas tell one another directly. */
  get storeFault(): string | undefined {
    return this.#watcher.storeFault;
  }

  set storeFault(fault: string | undefined) {
    this.#watcher.storeFault = fault;
  }

  /** Throws `Unavailable` while the store does not answer, or cannot take a scan. */
  async requireReady(): Promise<void> {
    await this.#options.store.ping();
    if (this.storeFault) throw new Unavailable(this.storeFault);
  }

  async clockSettled(): Promise<void> {
    await this.#clock.settled?.();
  }

  perform(job: Job): Promise<void> {
    return job.queue === 'scans' ? this.#watcher.takeTurn(job.connection) : this.notifier.beginRound();
  }

  /** Scans each connection now and then on its own timer, until stopped. */
  watch(): void {
    this.#watcher.start();
    this.history.start();
    this.notifier.start();
  }

  /** Resolves when no repair is running, and the scan after a pushed state has ended. */
  async idle(): Promise<void> {
    await Promise.all([this.#runner.idle(), this.#rescanning]);
  }

  /** A write that is on its way is seen through, and no other is begun. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#runner.idle();
  }

  async refresh(service?: ServiceRef): Promise<void> {
    await (service ? this.#scanner.refreshService(service) : this.#scanner.refreshFleet());
  }

  async accept(episode: string, reason: string, actor: string): Promise<void> {
    const service = await acceptEpisode(this.#options.store, episode, { actor, reason, now: this.#clock.now() });
    if (!(await this.#scanner.readService(service, 'repair'))) await this.refresh();
  }

  async diagnose(): Promise<Diagnosis> {
    return diagnose({
      ...this.#viewContext(),
      sources: this.#options.sources,
      stateSet: await this.#stateTracker.load(),
    });
  }

  connections(): ConnectionView[] {
    return this.#connections.map(connectionView);
  }

  sources(): SourcesView {
    return sourcesView(this.#viewContext(), this.#options.configuration);
  }

  fleet(): Promise<FleetView> {
    return this.#fleet.run();
  }

  service(service: ServiceRef, range: RangeQuery): Promise<ServiceView> {
    return serviceView(service, this.#resolve(range), this.#viewContext(latest(this.#clock)));
  }

  code(service: ServiceRef, request: CodeRequest = {}): Promise<CodeView> {
    return codeView(service, request, this.#viewContext(), this.#mask);
  }

  async unmatched(service: ServiceRef, { paths }: Paths): Promise<Paths> {
    return { paths: await unmatchedPaths(service, paths, this.#viewContext(), this.#mask) };
  }

  imports(): Promise<ImportsView> {
    return importsView(this.#viewContext(), this.#mask);
  }

  metrics(): Promise<Metrics> {
    return metricsOf(this.#viewContext());
  }

  /** In these, `visible` has the keys of the services that the reader may see, where that is not all. */
  timeline(query: RangeQuery, visible?: ReadonlySet<string>): Promise<FleetTimeline> {
    return this.#timelines.of(query, visible);
  }

  async episodes(
    { service, from = 0, to = this.#clock.now() }: ExportQuery,
    visible?: ReadonlySet<string>,
  ): Promise<ExportedEpisode[]> {
    const all = await exportedEpisodes(this.#viewContext(), { from, to }, service);
    return all.filter(({ provider, serviceId: id }) => visible?.has(serviceKey({ provider, id })) ?? true);
  }

  audit(query: AuditQuery = {}, visible?: ReadonlySet<string>): Promise<AuditView> {
    return auditView(this.#options.store, { ...query, visible });
  }

  wholeAudit(filter: AuditFilter, visible?: ReadonlySet<string>): Promise<AuditLine[]> {
    return wholeAudit(this.#options.store, { ...filter, visible });
  }

  async find(name: string): Promise<ServiceList> {
    return { services: await this.#scanner.find(name) };
  }

  #resolve({ hours, ...given }: RangeQuery): Range {
    const to = Math.min(given.to ?? Number.POSITIVE_INFINITY, this.#clock.now());
    const from = given.from ?? Math.round(to - hours * HOUR);
    if (from >= to) throw new Refusal('invalid', 'The range must start in the past, and before it ends.');
    return { from, to };
  }

  #viewContext(now = this.#clock.now()): ViewContext {
    const { store, policy = NO_POLICY } = this.#options;
    return {
      store,
      policy,
      scanner: this.#scanner,
      historySync: this.history,
      connections: this.#connections,
      stateSet: this.#stateTracker.latest ?? this.#leaderStatus.stateSet,
      storeFault: this.#watcher.storeFault,
      now,
    };
  }
}
