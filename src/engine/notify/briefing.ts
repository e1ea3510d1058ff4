import { canonicalJson } from '../../core/value/json.ts';
import type { Store } from '../../store/store.ts';
import { holdNews } from './messages/holds.ts';
import type { Briefing, News } from './messages/messages.ts';
import { serviceNews } from './messages/services.ts';
import { summaryNews } from './messages/summary.ts';
import { unknownNews } from './messages/unknown.ts';
import type { Channel } from './settings.ts';
import type { Situation } from './situation.ts';

/**
 * Queues a message for each way in which what is true differs from what the channel was told, and notes that it was told.
 * In one transaction, that neither loses nor repeats a message. With no news it writes nothing.
 */
export async function brief(channel: Channel, situation: Situation, store: Store): Promise<void> {
  const { name } = channel;
  const { now } = situation;
  const notices = await store.notices.of(name);
  const briefing = { channel, situation, notices, store };
  const news = await newsIn(briefing);
  const needsPlain = channel.hasValues && news.some(({ message }) => message);
  const plain = needsPlain ? await newsIn({ ...briefing, channel: { ...channel, hasValues: false } }) : [];
  for (const { topic, notice, message } of news) {
    if (canonicalJson(notice) !== canonicalJson(notices.get(topic)))
      await (notice ? store.notices.save(name, topic, notice) : store.notices.remove(name, topic));
    if (message)
      await store.outbox.add(name, {
        message: { ...message, id: crypto.randomUUID(), at: now, topic },
        withoutValues: plain.find((one) => one.topic === topic)?.message,
        attempts: 0,
        dueAt: now,
      });
  }
}

async function newsIn(briefing: Briefing): Promise<News[]> {
  const summary = summaryNews(briefing);
  return [
    ...(await serviceNews(briefing, summary.backlog)),
    ...summary.news,
    ...unknownNews(briefing),
    ...(await holdNews(briefing)),
  ];
}
