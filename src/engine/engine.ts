import type { AuditView, ConnectionView, FleetTimeline, FleetView, ServiceView } from '../api/views.ts';
import { type Clock, HOUR } from '../core/clock.ts';
import { createMask } from '../core/mask.ts';
import type { ServiceRef } from '../core/report.ts';
import type { Transport } from '../gateway/gateway.ts';
import type { Environment, Provider } from '../providers/provider.ts';
import type { Source } from '../sources/source.ts';
import type { Store } from '../store/store.ts';
import { acceptEpisode } from './accept.ts';
import { Catalog } from './catalog.ts';
import { type Connection, connect, readOnlyReason } from './connections.ts';
import type { Logger } from './logger.ts';
import { Recorder } from './recorder.ts';
import { RepairDesk } from './repair/desk.ts';
import { Ledger } from './repair/ledger.ts';
import { Workshop } from './repair/workshop.ts';
import { Scanner } from './scanner.ts';
import { fleetTimeline } from './timeline.ts';
import { fleetView, serviceView, type Viewpoint } from './views.ts';

const AUDIT_ENTRIES_SHOWN = 500;

export interface EngineOptions {
  sources: readonly Source[];
  providers: readonly Provider[];
  environment: Environment;
  transport: Transport;
  store: Store;
  /** Keys the digests that stand in for secrets. It is kept outside the store. */
  digestKey: Uint8Array;
  allowRepairs: boolean;
  /** The pause between one scan's end and the next one's start. */
  intervalMs: number;
  logger: Logger;
}

/** Scans, remembers and repairs. It is given everything that touches the outside, so it also runs in a browser. */
export class Engine {
  readonly repairs: RepairDesk;
  readonly #options: EngineOptions;
  readonly #clock: Clock;
  readonly #connections: Connection[];
  readonly #scanner: Scanner;
  readonly #workshop: Workshop;
  readonly #stopping = new AbortController();
  #watching?: Promise<void>;

  constructor(options: EngineOptions) {
    const { sources, providers, store, transport, intervalMs, logger } = options;
    const { clock } = transport;
    const mask = createMask(options.digestKey);
    const connections = providers.map((provider) => connect(provider, { ...options, mask }));
    const catalog = new Catalog(sources, providers, mask);
    const scanner = new Scanner({
      catalog,
      connections,
      store,
      recorder: new Recorder(store, clock, mask),
      mask,
      clock,
      intervalMs,
    });
    const ledger = new Ledger(store, clock);
    this.#options = options;
    this.#clock = clock;
    this.#connections = connections;
    this.#scanner = scanner;
    this.#workshop = new Workshop({ connections, scanner, ledger, clock, logger, signal: this.#stopping.signal });
    this.repairs = new RepairDesk({ connections, scanner, ledger, workshop: this.#workshop, clock });
  }

  /** Picks up the repairs that the last run left under way. */
  recover(): Promise<void> {
    return this.#workshop.recover();
  }

  /** Scans now and then on a timer, until stopped. */
  watch(): void {
    this.#watching ??= this.#watch();
  }

  /** Resolves when no repair is running. */
  idle(): Promise<void> {
    return this.#workshop.idle();
  }

  /** A write that is on its way is seen through, and no other is begun. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.idle();
  }

  async refresh(service?: ServiceRef): Promise<void> {
    await (service ? this.#scanner.refreshService(service) : this.#scanner.scanFleet('refresh'));
  }

  async accept(episode: string, reason: string, actor: string): Promise<void> {
    const service = await acceptEpisode(this.#options.store, episode, { actor, reason, now: this.#clock.now() });
    if (!(await this.#scanner.readService(service, 'repair'))) await this.refresh();
  }

  connections(): ConnectionView[] {
    return this.#connections.map((connection) => {
      const { name, label } = connection.provider;
      return { name, provider: name, label, readOnlyReason: readOnlyReason(connection) };
    });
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

  async #watch(): Promise<void> {
    const { logger, intervalMs } = this.#options;
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      await this.#scanner.scanFleet('watch').catch((err) => signal.aborted || logger.error({ err }, 'A scan failed'));
      await this.#clock.sleep(intervalMs, signal);
    }
  }

  #hoursAgo(hours: number): number {
    return Math.round(this.#clock.now() - hours * HOUR);
  }

  #viewpoint(): Viewpoint {
    return { store: this.#options.store, scanner: this.#scanner, now: this.#clock.now() };
  }
}
