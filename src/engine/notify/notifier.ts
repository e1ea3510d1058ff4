import type { Attempt, NotificationsView, TestRequest } from '../../api/notifications.ts';
import { SingleFlight } from '../../core/single-flight.ts';
import { SECOND } from '../../core/time/clock.ts';
import type { Transport } from '../../http/gateway.ts';
import type { Store } from '../../store/store.ts';
import type { Policy } from '../access/policy.ts';
import type { Locator } from '../code/meaning/locations.ts';
import type { HistorySync } from '../history/history-sync.ts';
import { Refusal } from '../refusal.ts';
import type { Dispatch } from '../runtime/job.ts';
import type { Logger } from '../runtime/logger.ts';
import type { StoreHealth } from '../runtime/store-health.ts';
import type { Connection } from '../scan/connections.ts';
import type { Scanner } from '../scan/scanner.ts';
import type { StateTracker } from '../states/state-tracker.ts';
import { ChannelDelivery } from './delivery.ts';
import { awaitingAuthors, FleetStateReader } from './fleet-state.ts';
import { Heartbeat } from './heartbeat.ts';
import { queueMessages } from './queue-messages.ts';
import { type SendDeps, sendTest } from './send.ts';
import { type Channel, DEFAULT_UNKNOWN_AFTER_MS, type NotificationSettings, withDefaults } from './settings.ts';
import { UnstoredMessages } from './unstored.ts';
import { channelView } from './view.ts';

/** Settle times, holds and retries run out while no scan ends. */
const TICK_MS = 10 * SECOND;

const NOBODY: NotificationSettings = { channels: [], dashboardUrl: () => '' };

interface NotifierDeps {
  settings?: NotificationSettings;
  transport: Transport;
  store: Store;
  logger: Logger;
  signal: AbortSignal;
  dispatch: Dispatch;
  connections: readonly Connection[];
  policy: Policy;
  stateTracker: Pick<StateTracker, 'latest'>;
  historySync: HistorySync;
  locator: Locator;
  scanner: Pick<Scanner, 'troubles'>;
  storeHealth: Pick<StoreHealth, 'fault'>;
}

/** Tells each channel how the store differs from what it last heard. */
export class Notifier {
  readonly #deps: NotifierDeps & SendDeps & { unknownAfterMs: number };
  readonly #fleetReader: FleetStateReader;
  readonly #channels: Channel[];
  readonly #heartbeat?: Heartbeat;
  readonly #queueing = new SingleFlight(() => this.#queueAll());
  readonly #beat = new SingleFlight(async () => this.#heartbeat?.beat());
  readonly #rounds: SingleFlight[];
  readonly #unstored: SingleFlight[];
  #isTicking = false;

  constructor(given: NotifierDeps) {
    const { settings = NOBODY, transport, storeHealth } = given;
    const { channels, dashboardUrl, heartbeatUrl, unknownAfterMs = DEFAULT_UNKNOWN_AFTER_MS } = settings;
    const deps = { ...given, dashboardUrl, unknownAfterMs, startedAt: transport.clock.now() };
    this.#deps = deps;
    this.#channels = channels.map(withDefaults);
    this.#fleetReader = new FleetStateReader(deps);
    this.#rounds = this.#channels
      .map((channel) => new ChannelDelivery(channel, deps))
      .map((delivery) => new SingleFlight(() => delivery.deliver()));
    this.#unstored = this.#channels
      .map((channel) => new UnstoredMessages(channel, deps))
      .map((messages) => new SingleFlight(() => messages.send(storeHealth.fault, transport.clock.now())));
    this.#heartbeat = heartbeatUrl === undefined ? undefined : new Heartbeat(heartbeatUrl, deps);
  }

  start(): void {
    if (this.#channels.length > 0) void this.#keepTicking();
  }

  /** Queues the messages and sends what is due, then the heartbeat if a scan has just ended. Never throws. */
  async tick(scanned?: Connection): Promise<void> {
    const isQueued = await this.#succeeds(this.#queueing);
    // A Driftline that cannot work out its messages is as good as dead.
    const beats = isQueued && scanned && this.#heartbeat?.isDueAfter(scanned) ? [this.#beat] : [];
    await Promise.all([...this.#rounds, ...this.#unstored, ...beats].map((work) => this.#succeeds(work)));
  }

  async view(): Promise<NotificationsView> {
    const { store, transport, unknownAfterMs } = this.#deps;
    const channels = await Promise.all(this.#channels.map((one) => channelView(one, store, transport.clock.now())));
    return { channels, unknownAfterMs, heartbeat: this.#heartbeat?.view() };
  }

  /** It goes past the outbox, so that the answer is the receiver's own. */
  async test({ channel: name }: TestRequest, actor: string): Promise<Attempt> {
    const { outbox, audit } = this.#deps.store;
    const channel = this.#channels.find((one) => one.name === name);
    if (!channel) throw new Refusal('not-found', 'The configuration has no such channel.');
    const { message, fault, summary } = await sendTest(channel, actor, this.#deps);
    const { at } = message;
    if (!fault) await outbox.add(name, { message, attempts: 1, dueAt: at, endedAt: at });
    await audit.append({ at, actor, action: 'channel.tested', service: `channel:${name}`, summary });
    return { at, fault };
  }

  /** Queues the messages, and begins to send what is due without waiting for any receiver. */
  async beginRound(): Promise<void> {
    await this.#succeeds(this.#queueing);
    for (const round of this.#rounds) void this.#succeeds(round);
  }

  async #keepTicking(): Promise<void> {
    const { signal, transport, dispatch } = this.#deps;
    this.#isTicking = true;
    while (!signal.aborted) {
      await this.#succeeds({ run: () => dispatch({ queue: 'notifications' }) });
      // Not dispatched, since the job queue is in the store too.
      for (const sending of this.#unstored) void this.#succeeds(sending);
      await transport.clock.sleep(TICK_MS, signal);
    }
  }

  async #queueAll(): Promise<void> {
    if (this.#channels.length === 0 && !this.#heartbeat) return;
    const { historySync, transport } = this.#deps;
    const awaitingAuthor = this.#isTicking
      ? await awaitingAuthors(this.#deps.store, historySync, transport.clock.now())
      : new Set<string>();
    await this.#deps.store.transaction(async (store) => {
      const fleetState = await this.#fleetReader.read(store, awaitingAuthor, transport.clock.now());
      this.#heartbeat?.note(fleetState);
      for (const channel of this.#channels) await queueMessages(channel, fleetState, store);
    });
  }

  async #succeeds(work: Pick<SingleFlight, 'run'>): Promise<boolean> {
    const { signal, logger } = this.#deps;
    if (signal.aborted) return false;
    try {
      await work.run();
      return true;
    } catch (err) {
      if (!signal.aborted) logger.error({ err }, 'Notifying failed');
      return false;
    }
  }
}
