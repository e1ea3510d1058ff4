import type { Diagnosis, SourcesView } from '../api/sources.ts';
import type { AuditView, ConnectionView, FleetTimeline, FleetView, ServiceView } from '../api/views.ts';
import { type Clock, HOUR } from '../core/clock.ts';
import { createMask } from '../core/mask.ts';
import type { ServiceRef } from '../core/report.ts';
import type { Store } from '../store/store.ts';
import { acceptEpisode } from './accept.ts';
import { type Connection, type ConnectionOptions, connectAll } from './connections.ts';
import { diagnose } from './diagnose.ts';
import type { Logger } from './logger.ts';
import { NO_POLICY } from './policy.ts';
import { RepairDesk } from './repair/desk.ts';
import { Ledger } from './repair/ledger.ts';
import { Workshop } from './repair/workshop.ts';
import { Recorder } from './scan/recorder.ts';
import { Scanner } from './scan/scanner.ts';
import { Catalog, type CatalogOptions } from './states/catalog.ts';
import { StateDesk } from './states/desk.ts';
import { Inbox } from './states/inbox.ts';
import { StateKeeper } from './states/keeper.ts';
import { fleetView, serviceView } from './views/services.ts';
import { connectionView, sourcesView } from './views/sources.ts';
import { fleetTimeline } from './views/timeline.ts';
import type { Viewpoint } from './views/viewpoint.ts';

const AUDIT_ENTRIES_SHOWN = 500;

export interface EngineOptions extends ConnectionOptions, CatalogOptions {
  store: Store;
  logger: Logger;
  /** The name of the configuration file in use. */
  configuration?: string;
}

/** Scans, remembers and repairs. It is given everything that touches the outside, so it also runs in a browser. */
export class Engine {
  readonly repairs: RepairDesk;
  readonly states: StateDesk;
  readonly #options: EngineOptions;
  readonly #clock: Clock;
  readonly #connections: Connection[];
  readonly #keeper: StateKeeper;
  readonly #scanner: Scanner;
  readonly #workshop: Workshop;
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
    const connections = connectAll(options, mask);
    const catalog = new Catalog(options, clock);
    const inbox = new Inbox(store, catalog, clock, mask);
    const keeper = new StateKeeper({ catalog, inbox, store, clock });
    const scanner = new Scanner({
      keeper,
      connections,
      policy,
      store,
      mask,
      clock,
      recorder: new Recorder(store, clock, mask),
    });
    const ledger = new Ledger(store, clock);
    const workshop = new Workshop({ connections, scanner, ledger, clock, logger, signal: this.#stopping.signal });
    const rescan = (): void => {
      this.#rescanning = scanner.scanFleetAfresh().catch((error) => this.#logFailedScan(error));
    };
    this.#options = options;
    this.#clock = clock;
    this.#connections = connections;
    this.#keeper = keeper;
    this.#scanner = scanner;
    this.#workshop = workshop;
    this.repairs = new RepairDesk({ policy, scanner, ledger, workshop, clock });
    this.states = new StateDesk({ keeper, inbox, store, clock, rescan });
  }

  /** Picks up the repairs that the last run left under way. */
  recover(): Promise<void> {
    return this.#workshop.recover();
  }

  /** Scans each connection now and then on its own timer, until stopped. */
  watch(): void {
    for (const connection of this.#connections) void this.#watch(connection);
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

  service(service: ServiceRef, hours: number): Promise<ServiceView> {
    return serviceView(service, this.#hoursAgo(hours), this.#viewpoint());
  }

  async timeline(hours: number): Promise<FleetTimeline> {
    const { episodes, observations } = this.#options.store;
    const from = this.#hoursAgo(hours);
    return fleetTimeline({ from, to: this.#clock.now() }, await episodes.since(from), await observations.since(from));
  }

  async audit(service?: string): Promise<AuditView> {
    return { entries: await this.#options.store.audit.latest(AUDIT_ENTRIES_SHOWN, service) };
  }

  async #watch(connection: Connection): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      await this.#scanner.scan(connection, 'watch').catch((error) => this.#logFailedScan(error));
      await this.#clock.sleep(connection.intervalMs, signal);
    }
  }

  #logFailedScan(err: unknown): void {
    if (!this.#stopping.signal.aborted) this.#options.logger.error({ err }, 'A scan failed');
  }

  #hoursAgo(hours: number): number {
    return Math.round(this.#clock.now() - hours * HOUR);
  }

  #viewpoint(): Viewpoint {
    const { store, policy = NO_POLICY } = this.#options;
    return {
      store,
      policy,
      scanner: this.#scanner,
      connections: this.#connections,
      estate: this.#keeper.latest,
      now: this.#clock.now(),
    };
  }
}
