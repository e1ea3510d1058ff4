// Messages about what a person did, which no comparison of the store with what a channel was told would find.

import type { Message } from '../../core/episode/notification.ts';
import type { Clock } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import { hearsLabels, type NotificationSettings, withDefaults } from './settings.ts';

export type Announcement = Pick<Message, 'type' | 'title' | 'lines' | 'page' | 'service'>;

/** Queues it in the transaction that records the act, so that neither happens without the other. */
export type Announce = (store: Store, announcement: Announcement) => Promise<void>;

export function announcerFor(settings: NotificationSettings | undefined, clock: Clock): Announce {
  const channels = (settings?.channels ?? []).map(withDefaults);
  return async ({ outbox }, announcement) => {
    const [id, at] = [crypto.randomUUID(), clock.now()];
    const message = { ...announcement, id, at, topic: `act:${id}`, severity: 'high' as const };
    for (const channel of channels) {
      const hears = !announcement.service || hearsLabels(channel, announcement.service.labels);
      // A pager has no way to show a question.
      if (hears && !(channel.isPager && message.type === 'approval-requested'))
        await outbox.add(channel.name, { message, attempts: 0, dueAt: at });
    }
  };
}
