import type { Attempt, NotificationsView, TestRequest } from '../../api/notifications.ts';
import { SingleFlight } from '../../core/single-flight.ts';
import { SECOND } from '../../core/time/clock.ts';
import type { Transport } from '../../http/gateway.ts';
import type { Store } from '../../store/store.ts';
import type { Policy } from '../access/policy.ts';
import type { HistorySync } from '../history/history-sync.ts';
import { Refusal } from '../refusal.ts';
import type { Dispatch } from '../runtime/job.ts';
import type { Logger } from '../runtime/logger.ts';
import type { StoreHealth } from '../runtime/store-health.ts';
import type { Connection } from '../scan/connections.ts';
import type { Scanner } from '../scan/scanner.ts';
import type { StateTracker } from '../states/state-tracker.ts';
import { awaitingAuthors } from './authors.ts';
import { ChannelDelivery } from './delivery.ts';
import { FleetStateReader } from './fleet-state.ts';
import { Heartbeat } from './heartbeat.ts';
import { queueMessages } from './queue-messages.ts';
import { DEFAULT_UNKNOWN_AFTER_MS, type NotificationSettings, withDefaults } from './settings.ts';
import { sendTest, testMessage } from './test-message.ts';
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
  scanner: Pick<Scanner, 'troubles'>;
  storeHealth: Pick<StoreHealth, 'fault'>;
}

/** Tells each channel how the store differs from what it last heard. */
export class Notifier {
  readonly #deps: NotifierDeps;
  readonly #unknownAfterMs: number;
  readonly #fleetReader: FleetStateReader;
  readonly #deliveries: ChannelDelivery[];
  readonly #heartbeat?: Heartbeat;
  readonly #queueing = new SingleFlight(() => this.#queueAll());
  readonly #beat = new SingleFlight(async () => this.#heartbeat?.beat());
  readonly #rounds: SingleFlight[];
  readonly #unstored: SingleFlight[];
  #isTicking = false;

  constructor(deps: NotifierDeps) {
    const {
      settings = NOBODY,
      store,
      transport,
      signal,
      connections,
      policy,
      stateTracker,
      scanner,
      storeHealth,
    } = deps;
    const { channels, dashboardUrl, heartbeatUrl, unknownAfterMs = DEFAULT_UNKNOWN_AFTER_MS } = settings;
    this.#deps = deps;
    this.#unknownAfterMs = unknownAfterMs;
    const startedAt = transport.clock.now();
    this.#fleetReader = new FleetStateReader({ stateTracker, connections, policy, startedAt, unknownAfterMs });
    this.#deliveries = channels.map(
      (channel) => new ChannelDelivery(withDefaults(channel), { store, transport, signal, dashboardUrl }),
    );
    this.#rounds = this.#deliveries.map((delivery) => new SingleFlight(() => delivery.deliver()));
    this.#unstored = this.#deliveries
      .map((delivery) => new UnstoredMessages({ delivery, store, scanner, unknownAfterMs }))
      .map((messages) => new SingleFlight(() => messages.send(storeHealth.fault, transport.clock.now())));
    this.#heartbeat =
      heartbeatUrl === undefined ? undefined : new Heartbeat(heartbeatUrl, connections, transport, signal);
  }

  start(): void {
    if (this.#deliveries.length > 0) void this.#keepTicking();
  }

  /** Queues the messages and sends what is due, then the heartbeat if a scan has just ended. Never throws. */
  async tick(scanned?: Connection): Promise<void> {
    const isQueued = await this.#succeeds(this.#queueing);
    // A Driftline that cannot work out its messages is as good as dead.
    const beats = isQueued && scanned && this.#heartbeat?.isDueAfter(scanned) ? [this.#beat] : [];
    await Promise.all([...this.#rounds, ...this.#unstored, ...beats].map((work) => this.#succeeds(work)));
  }

  async view(): Promise<NotificationsView> {
    const { store, transport } = this.#deps;
    const now = transport.clock.now();
    return {
      channels: await Promise.all(this.#deliveries.map(({ channel }) => channelView(channel, store, now))),
      unknownAfterMs: this.#unknownAfterMs,
      heartbeat: this.#heartbeat?.view(),
    };
  }

  /** It goes past the outbox, so that the answer is the receiver's own. */
  async test({ channel }: TestRequest, actor: string): Promise<Attempt> {
    const { store, transport } = this.#deps;
    const delivery = this.#deliveries.find((one) => one.channel.name === channel);
    if (!delivery) throw new Refusal('not-found', 'The configuration has no such channel.');
    const at = transport.clock.now();
    const message = testMessage(actor, at);
    const fault = await sendTest(delivery, message);
    if (!fault) await store.outbox.add(channel, { message, attempts: 1, dueAt: at, endedAt: at });
    const summary = fault ? `A test did not arrive. ${fault}` : 'A test arrived.';
    await store.audit.append({ at, actor, action: 'channel.tested', service: `channel:${channel}`, summary });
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
    if (this.#deliveries.length === 0 && !this.#heartbeat) return;
    const { historySync, transport } = this.#deps;
    const awaitingAuthor = this.#isTicking
      ? await awaitingAuthors(this.#deps.store, historySync, transport.clock.now())
      : new Set<string>();
    await this.#deps.store.transaction(async (store) => {
      const fleetState = await this.#fleetReader.read(store, awaitingAuthor, transport.clock.now());
      this.#heartbeat?.note(fleetState);
      for (const { channel } of this.#deliveries) await queueMessages(channel, fleetState, store);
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
