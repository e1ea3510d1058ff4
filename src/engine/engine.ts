import type { AuditFilter, AuditLine, AuditQuery, AuditView } from '../api/audit.ts';
import type { CodeRequest, CodeView, ImportsView } from '../api/code.ts';
import type { ExportedEpisode } from '../api/export.ts';
import type { Paths } from '../api/paths.ts';
import type { ExportQuery, RangeQuery } from '../api/requests.ts';
import type { Diagnosis, SourcesView } from '../api/sources.ts';
import type { ConnectionView, FleetTimeline, FleetView, ServiceList, ServiceView } from '../api/views.ts';
import { type Clock, DAY, HOUR, type Range } from '../core/clock.ts';
import { createMask, type Mask } from '../core/mask.ts';
import type { ServiceRef } from '../core/report.ts';
import type { Store } from '../store/store.ts';
import { acceptEpisode } from './accept.ts';
import { archiveIn } from './archive.ts';
import { type Connection, type ConnectionOptions, connectAll } from './connections.ts';
import { diagnose } from './diagnose.ts';
import { Historian } from './history/historian.ts';
import { HoldDesk } from './holds/desk.ts';
import type { Logger } from './logger.ts';
import { Notifier } from './notify/notifier.ts';
import type { NotificationSettings } from './notify/settings.ts';
import { NO_POLICY } from './policy.ts';
import { Refusal } from './refusal.ts';
import { RepairDesk } from './repair/desk.ts';
import { Ledger } from './repair/ledger.ts';
import { unmatchedPaths } from './repair/paths.ts';
import { Workshop } from './repair/workshop.ts';
import { ReviewDesk } from './review/desk.ts';
import { Recorder } from './scan/recorder.ts';
import { Scanner } from './scan/scanner.ts';
import { Watcher } from './scan/watcher.ts';
import { Catalog, type CatalogOptions } from './states/catalog.ts';
import { StateDesk } from './states/desk.ts';
import { Inbox } from './states/inbox.ts';
import { StateKeeper } from './states/keeper.ts';
import { Updates } from './updates.ts';
import { auditView, wholeAudit } from './views/audit.ts';
import { codeView, importsView } from './views/code.ts';
import { exportedEpisodes } from './views/export.ts';
import { fleetView, serviceView } from './views/services.ts';
import { connectionView, sourcesView } from './views/sources.ts';
import { fleetTimeline } from './views/timeline.ts';
import type { Viewpoint } from './views/viewpoint.ts';
import { WriteAccess } from './write-access.ts';

const DEFAULT_RETENTION_MS = 400 * DAY;

export interface EngineOptions extends ConnectionOptions, CatalogOptions {
  store: Store;
  logger: Logger;
  /** The name of the configuration file in use. */
  configuration?: string;
  notifications?: NotificationSettings;
  /** How long history is kept. */
  retentionMs?: number;
}

/** Scans, remembers and repairs. It is given everything that touches the outside, so it also runs in a browser. */
export class Engine {
  readonly repairs: RepairDesk;
  readonly states: StateDesk;
  readonly holds: HoldDesk;
  readonly reviews: ReviewDesk;
  readonly history: Historian;
  readonly notifier: Notifier;
  readonly writeAccess: WriteAccess;
  readonly updates = new Updates();
  readonly #options: EngineOptions;
  readonly #clock: Clock;
  readonly #mask: Mask;
  readonly #connections: Connection[];
  readonly #keeper: StateKeeper;
  readonly #scanner: Scanner;
  readonly #workshop: Workshop;
  readonly #watcher: Watcher;
  readonly #stopping = new AbortController();
  #rescanning: Promise<unknown> = Promise.resolve();

  constructor(options: EngineOptions) {
    const {
      store,
      logger,
      policy = NO_POLICY,
      transport: { clock },
    } = options;
    const mask = createMask(options.digestKey);
    const connections = connectAll({ ...options, archive: archiveIn(store, clock, mask) }, mask);
    const catalog = new Catalog(options, clock);
    const inbox = new Inbox(store, catalog, clock, mask);
    const keeper = new StateKeeper({ catalog, inbox, store, clock });
    const { signal } = this.#stopping;
    const { retentionMs = DEFAULT_RETENTION_MS } = options;
    const { updates } = this;
    const historian = new Historian({
      store,
      catalog,
      keeper,
      connections,
      policy,
      mask,
      clock,
      logger,
      signal,
      updates,
      retentionMs,
    });
    const scanner = new Scanner({
      historian,
      keeper,
      connections,
      policy,
      store,
      mask,
      clock,
      updates,
      recorder: new Recorder({ store, clock, mask, policy, updates }),
    });
    const ledger = new Ledger(store, clock, updates);
    const workshop = new Workshop({ catalog, connections, scanner, ledger, clock, logger, signal });
    const rescan = (): void => {
      this.#rescanning = this.#watcher.logging(scanner.scanFleetAfresh());
    };
    this.history = historian;
    this.writeAccess = new WriteAccess(connections, clock);
    this.holds = new HoldDesk({ store, scanner, policy, clock, mask, updates });
    this.#watcher = new Watcher({
      store,
      scanner,
      holds: this.holds,
      clock,
      logger,
      signal,
      retentionMs,
      channels: options.notifications?.channels.map(({ name }) => name) ?? [],
      onScanned: (connection) => this.notifier.scanEnded(connection),
    });
    this.notifier = new Notifier({
      settings: options.notifications,
      transport: options.transport,
      store,
      logger,
      signal,
      viewpoint: () => this.#viewpoint(),
    });
    this.#options = options;
    this.#clock = clock;
    this.#mask = mask;
    this.#connections = connections;
    this.#keeper = keeper;
    this.#scanner = scanner;
    this.#workshop = workshop;
    this.repairs = new RepairDesk({ catalog, policy, scanner, ledger, workshop, clock });
    const { providers } = options;
    this.reviews = new ReviewDesk({
      catalog,
      keeper,
      providers,
      policy,
      mask,
      updates,
      viewpoint: () => this.#viewpoint(),
    });
    this.states = new StateDesk({ keeper, inbox, store, clock, rescan });
  }

  /** Picks up the repairs that the last run left under way, and masks what the configuration has made secret since. */
  async recover(): Promise<void> {
    await this.#workshop.recover();
    await this.reviews.maskAnew();
  }

  /** Scans each connection now and then on its own timer, until stopped. */
  watch(): void {
    for (const connection of this.#connections) void this.#watcher.watch(connection);
    this.history.start();
    this.notifier.start();
  }

  /** Resolves when no repair is running, and the scan after a pushed state has ended. */
  async idle(): Promise<void> {
    await Promise.all([this.#workshop.idle(), this.#rescanning]);
  }

  /** A write that is on its way is seen through, and no other is begun. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#workshop.idle();
  }

  async refresh(service?: ServiceRef): Promise<void> {
    await (service ? this.#scanner.refreshService(service) : this.#scanner.scanFleet('refresh'));
  }

  async accept(episode: string, reason: string, actor: string): Promise<void> {
    const service = await acceptEpisode(this.#options.store, episode, { actor, reason, now: this.#clock.now() });
    if (!(await this.#scanner.readService(service, 'repair'))) await this.refresh();
  }

  async diagnose(): Promise<Diagnosis> {
    return diagnose({ ...this.#viewpoint(), sources: this.#options.sources, estate: await this.#keeper.load() });
  }

  connections(): ConnectionView[] {
    return this.#connections.map(connectionView);
  }

  sources(): SourcesView {
    return sourcesView(this.#viewpoint(), this.#options.configuration);
  }

  fleet(): Promise<FleetView> {
    return fleetView(this.#viewpoint());
  }

  service(service: ServiceRef, range: RangeQuery): Promise<ServiceView> {
    return serviceView(service, this.#resolve(range), this.#viewpoint());
  }

  code(service: ServiceRef, request: CodeRequest = {}): Promise<CodeView> {
    return codeView(service, request, this.#viewpoint(), this.#mask);
  }

  async unmatched(service: ServiceRef, { paths }: Paths): Promise<Paths> {
    return { paths: await unmatchedPaths(service, paths, this.#viewpoint(), this.#mask) };
  }

  imports(): Promise<ImportsView> {
    return importsView(this.#viewpoint(), this.#mask);
  }

  async timeline(query: RangeQuery): Promise<FleetTimeline> {
    const { episodes, observations } = this.#options.store;
    const { from, to } = this.#resolve(query);
    return fleetTimeline({ from, to }, await episodes.since(from), await observations.since(from));
  }

  episodes({ service, from = 0, to = this.#clock.now() }: ExportQuery): Promise<ExportedEpisode[]> {
    return exportedEpisodes(this.#viewpoint(), { from, to }, service);
  }

  audit(query: AuditQuery = {}): Promise<AuditView> {
    return auditView(this.#options.store, query);
  }

  wholeAudit(filter: AuditFilter): Promise<AuditLine[]> {
    return wholeAudit(this.#options.store, filter);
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

  #viewpoint(): Viewpoint {
    const { store, policy = NO_POLICY } = this.#options;
    return {
      store,
      policy,
      scanner: this.#scanner,
      historian: this.history,
      connections: this.#connections,
      estate: this.#keeper.latest,
      now: this.#clock.now(),
    };
  }
}
