import type { ChannelType, Message } from '../../core/episode/notification.ts';
import { type Clock, DAY, earliest, HOUR, MINUTE, SECOND } from '../../core/time/clock.ts';
import type { OutboxEntry } from '../../store/outbox.ts';
import type { Store } from '../../store/store.ts';
import type { SendResult } from './call.ts';
import { type SendDeps, sendTo } from './send.ts';
import type { Channel } from './settings.ts';

const FIRST_RETRY_MS = 10 * SECOND;
const LONGEST_BACKOFF_MS = 5 * MINUTE;
const LONGEST_RETRY_AFTER_MS = HOUR;
/** Long enough for a receiver that breaks on a Friday. */
export const GIVE_UP_AFTER_MS = 3 * DAY;
/** Slack takes one message a second, and Teams four. */
const GAPS_MS: Partial<Record<ChannelType, number>> = { slack: SECOND, teams: SECOND / 4 };

interface DeliveryDeps extends SendDeps {
  store: Store;
}

/** Empties one channel's outbox. Each channel has its own, so that a dead one holds up no other. */
export class ChannelDelivery {
  readonly #channel: Channel;
  readonly #deps: DeliveryDeps;
  /** The last message that arrived. While the store cannot note that, it must not be sent again and again. */
  #arrived?: string;

  constructor(channel: Channel, deps: DeliveryDeps) {
    this.#channel = channel;
    this.#deps = deps;
  }

  /** Sends what is due, until the receiver fails. Only one round may run at a time. */
  async deliver(): Promise<void> {
    const { signal, transport } = this.#deps;
    const { clock } = transport;
    const gapMs = GAPS_MS[this.#channel.receiver.type];
    let entry = await this.#next();
    while (entry && !signal.aborted) {
      const result = this.#arrived === entry.message.id ? {} : await sendTo(this.#channel, entry.message, this.#deps);
      if (signal.aborted) return;
      if (!result.fault) this.#arrived = entry.message.id;
      const hasEnded = await this.#noteAttempt(entry, result);
      if (!hasEnded || !(await this.#next())) return;
      if (gapMs) await clock.sleep(gapMs, signal);
      entry = await this.#next();
    }
  }

  /** Answers whether the delivery has ended. The entry is read again, since it may have been scrubbed meanwhile. */
  #noteAttempt(sent: OutboxEntry, result: SendResult): Promise<boolean> {
    const { store, transport } = this.#deps;
    return store.transaction(async ({ outbox }) => {
      const attempted = afterAttempt((await outbox.get(sent.position)) ?? sent, result, transport.clock);
      await outbox.update(attempted);
      return attempted.endedAt !== undefined;
    });
  }

  /** Of each topic only the oldest may go. Among those, an outage does not queue behind lesser messages. */
  async #next(): Promise<OutboxEntry | undefined> {
    const waiting = await this.#deps.store.outbox.waiting(this.#channel.name);
    const now = this.#deps.transport.clock.now();
    // No pause is that long, so it was set before the clock went back.
    const isPaused = ({ dueAt }: OutboxEntry): boolean => dueAt > now && dueAt <= now + LONGEST_RETRY_AFTER_MS + MINUTE;
    if (waiting.some((entry) => entry.isThrottled && isPaused(entry))) return undefined;
    const topics = new Set<string>();
    const due = waiting
      .filter(({ message: { topic } }) => !topics.has(topic) && topics.add(topic))
      .filter((entry) => entry.attempts === 0 || !isPaused(entry));
    return due.find(({ message }) => message.severity === 'critical') ?? due[0];
  }
}

function afterAttempt(entry: OutboxEntry, { fault, isRefused, retryAt }: SendResult, clock: Clock): OutboxEntry {
  const now = clock.now();
  const attempted = { ...entry, attempts: entry.attempts + 1, fault, isThrottled: retryAt !== undefined };
  if (!fault || isRefused || earliest(clock) - entry.message.at >= GIVE_UP_AFTER_MS)
    return { ...attempted, message: receiptFor(entry.message), withoutValues: undefined, endedAt: now };
  const backoffMs = Math.min(FIRST_RETRY_MS * 2 ** entry.attempts, LONGEST_BACKOFF_MS);
  const askedMs = Math.min((retryAt ?? now) - now, LONGEST_RETRY_AFTER_MS);
  return { ...attempted, dueAt: now + Math.ceil(Math.max(backoffMs, askedMs)) };
}

/** A value that turns out to be secret could not be scrubbed from here, so what was said is not kept. */
function receiptFor({ lines: _, changes: __, summary: ___, ...message }: Message): Message {
  return { ...message, title: headingOf(message), lines: [] };
}

/** Names a message on the page, with no value in it. */
export function headingOf({ service, type, title }: Pick<Message, 'service' | 'type' | 'title'>): string {
  return service ? `${service.name}: ${type.replace('-', ' ')}` : title;
}
