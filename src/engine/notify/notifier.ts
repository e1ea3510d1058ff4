import type { Attempt, NotificationsView, TestRequest } from '../../api/notifications.ts';
import { SingleFlight } from '../../core/single-flight.ts';
import { SECOND } from '../../core/time/clock.ts';
import type { Transport } from '../../http/gateway.ts';
import type { Store } from '../../store/store.ts';
import { Refusal } from '../refusal.ts';
import type { Dispatch } from '../runtime/job.ts';
import type { Logger } from '../runtime/logger.ts';
import type { Connection } from '../scan/connections.ts';
import type { ViewContext } from '../views/view-context.ts';
import { awaitingAuthors } from './authors.ts';
import { brief } from './briefing.ts';
import { ChannelDelivery } from './delivery.ts';
import { Heartbeat, isWorthABeat } from './heartbeat.ts';
import { DEFAULT_UNKNOWN_AFTER_MS, type NotificationSettings, withDefaults } from './settings.ts';
import { Lookout } from './situation.ts';
import { sendTest, testMessage } from './test-message.ts';
import { UnstoredNews } from './unstored.ts';
import { channelView } from './view.ts';

/** Settle times, holds and retries run out while no scan ends. */
const TICK_MS = 10 * SECOND;

const NOBODY: NotificationSettings = { channels: [], dashboardUrl: () => '' };

interface Parts {
  settings?: NotificationSettings;
  transport: Transport;
  store: Store;
  logger: Logger;
  signal: AbortSignal;
  dispatch: Dispatch;
  viewContext(): ViewContext;
}

/** Tells each channel how the store differs from what it last heard. */
export class Notifier {
  readonly #parts: Parts;
  readonly #unknownAfterMs: number;
  readonly #lookout: Lookout;
  readonly #channelDeliveries: ChannelDelivery[];
  readonly #heartbeat?: Heartbeat;
  readonly #review = new SingleFlight(() => this.#briefAll());
  readonly #beat = new SingleFlight(async () => this.#heartbeat?.beat(this.#parts.viewContext()));
  readonly #rounds: SingleFlight[];
  readonly #unstored: SingleFlight[];
  #isTicking = false;

  constructor(parts: Parts) {
    const { settings = NOBODY, transport, signal } = parts;
    const { channels, dashboardUrl, heartbeatUrl, unknownAfterMs = DEFAULT_UNKNOWN_AFTER_MS } = settings;
    this.#parts = parts;
    this.#unknownAfterMs = unknownAfterMs;
    this.#lookout = new Lookout(transport.clock.now(), unknownAfterMs);
    this.#channelDeliveries = channels.map(
      (channel) => new ChannelDelivery(withDefaults(channel), { ...parts, dashboardUrl }),
    );
    this.#rounds = this.#channelDeliveries.map((channelDelivery) => new SingleFlight(() => channelDelivery.deliver()));
    this.#unstored = this.#channelDeliveries
      .map((channelDelivery) => new UnstoredNews(channelDelivery, unknownAfterMs))
      .map((news) => new SingleFlight(() => news.send(parts.viewContext())));
    this.#heartbeat = heartbeatUrl === undefined ? undefined : new Heartbeat(heartbeatUrl, transport, signal);
  }

  start(): void {
    if (this.#channelDeliveries.length > 0) void this.#keepTicking();
  }

  /** Never throws, and never waits for a receiver. */
  scanEnded(connection: Connection): void {
    void this.tick(connection);
  }

  /** Queues the news and sends what is due, then the heartbeat if a scan has just ended. Resolves when all have been tried. */
  async tick(scanned?: Connection): Promise<void> {
    const isReviewed = await this.#succeeds(this.#review);
    // A Driftline that cannot work out its news is as good as dead.
    const beats = isReviewed && scanned && isWorthABeat(scanned, this.#parts.viewContext()) ? [this.#beat] : [];
    await Promise.all([...this.#rounds, ...this.#unstored, ...beats].map((chore) => this.#succeeds(chore)));
  }

  async view(): Promise<NotificationsView> {
    const viewContext = this.#parts.viewContext();
    return {
      channels: await Promise.all(this.#channelDeliveries.map(({ channel }) => channelView(channel, viewContext))),
      unknownAfterMs: this.#unknownAfterMs,
      heartbeat: this.#heartbeat?.view(viewContext),
    };
  }

  /** It goes past the outbox, so that the answer is the receiver's own. */
  async test({ channel }: TestRequest, actor: string): Promise<Attempt> {
    const { store, transport } = this.#parts;
    const channelDelivery = this.#channelDeliveries.find((one) => one.channel.name === channel);
    if (!channelDelivery) throw new Refusal('not-found', 'The configuration has no such channel.');
    const at = transport.clock.now();
    const message = testMessage(actor, at);
    const fault = await sendTest(channelDelivery, message);
    if (!fault) await store.outbox.add(channel, { message, attempts: 1, dueAt: at, endedAt: at });
    const summary = fault ? `A test did not arrive. ${fault}` : 'A test arrived.';
    await store.audit.append({ at, actor, action: 'channel.tested', service: `channel:${channel}`, summary });
    return { at, fault };
  }

  /** Queues the news, and begins to send what is due without waiting for any receiver. */
  async beginRound(): Promise<void> {
    await this.#succeeds(this.#review);
    for (const round of this.#rounds) void this.#succeeds(round);
  }

  async #keepTicking(): Promise<void> {
    const { signal, transport, dispatch } = this.#parts;
    this.#isTicking = true;
    while (!signal.aborted) {
      await this.#succeeds({ run: () => dispatch({ queue: 'notifications' }) });
      // Not dispatched, since the job queue is in the store too.
      for (const news of this.#unstored) void this.#succeeds(news);
      await transport.clock.sleep(TICK_MS, signal);
    }
  }

  async #briefAll(): Promise<void> {
    if (this.#channelDeliveries.length === 0 && !this.#heartbeat) return;
    const awaitingAuthor = this.#isTicking ? await awaitingAuthors(this.#parts.viewContext()) : new Set<string>();
    await this.#parts.store.transaction(async (store) => {
      const situation = await this.#lookout.look({ ...this.#parts.viewContext(), store }, awaitingAuthor);
      this.#heartbeat?.note(situation);
      for (const { channel } of this.#channelDeliveries) await brief(channel, situation, store);
    });
  }

  async #succeeds(chore: Pick<SingleFlight, 'run'>): Promise<boolean> {
    const { signal, logger } = this.#parts;
    if (signal.aborted) return false;
    try {
      await chore.run();
      return true;
    } catch (err) {
      if (!signal.aborted) logger.error({ err }, 'Notifying failed');
      return false;
    }
  }
}
