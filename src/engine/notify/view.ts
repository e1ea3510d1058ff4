import type { ChannelView } from '../../api/notifications.ts';
import { DAY } from '../../core/time/clock.ts';
import type { OutboxEntry } from '../../store/outbox.ts';
import type { Store } from '../../store/store.ts';
import { headingOf } from './delivery.ts';
import type { Channel } from './settings.ts';

const MOST_SHOWN = 5;
const MOST_SEARCHED = 200;
const UNDELIVERED_SHOWN_MS = 7 * DAY;

export async function channelView(channel: Channel, store: Store, now: number): Promise<ChannelView> {
  const { name, receiver, severity, labels, hearsUnknown, hasValues } = channel;
  const waiting = await store.outbox.waiting(name);
  const ended = (await store.outbox.ended(name, MOST_SEARCHED)).map(sentOf);
  return {
    name,
    type: receiver.type,
    severity,
    labels: labels && [...labels],
    hearsUnknown,
    hasValues,
    lastDelivery: ended.find(({ fault }) => !fault),
    waitingCount: waiting.length,
    waiting: waiting
      .slice(0, MOST_SHOWN)
      .map((entry) => ({ ...sentOf(entry), attempts: entry.attempts, dueAt: entry.dueAt })),
    undelivered: ended.filter(({ fault, at }) => fault && now - at < UNDELIVERED_SHOWN_MS).slice(0, MOST_SHOWN),
  };
}

function sentOf({ message, endedAt = message.at, fault }: OutboxEntry): ChannelView['undelivered'][number] {
  return { id: message.id, title: headingOf(message), at: endedAt, fault };
}
