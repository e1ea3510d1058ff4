import { canonicalJson } from '../../core/value/json.ts';
import type { Store } from '../../store/store.ts';
import type { FleetState } from './fleet-state.ts';
import { holdUpdates } from './messages/holds.ts';
import { inheritedUpdates } from './messages/inherited.ts';
import type { ChannelState, TopicUpdate } from './messages/messages.ts';
import { serviceUpdates } from './messages/services.ts';
import { summaryUpdates } from './messages/summary.ts';
import { unknownUpdates } from './messages/unknown.ts';
import type { Channel } from './settings.ts';

/**
 * Queues a message for each way in which what is true differs from what the channel was told, and notes that it was told.
 * In one transaction, that neither loses nor repeats a message. With nothing to say it writes nothing.
 */
export async function queueMessages(channel: Channel, fleetState: FleetState, store: Store): Promise<void> {
  const { name } = channel;
  const { now } = fleetState;
  const notices = await store.notices.of(name);
  const state = { channel, fleetState, notices, store };
  const updates = await updatesFor(state);
  const needsPlain = channel.hasValues && updates.some(({ message }) => message);
  const plain = needsPlain ? await updatesFor({ ...state, channel: { ...channel, hasValues: false } }) : [];
  const withoutValues = new Map(plain.map(({ topic, message }) => [topic, message]));
  for (const { topic, notice, message } of updates) {
    if (canonicalJson(notice) !== canonicalJson(notices.get(topic)))
      await (notice ? store.notices.save(name, topic, notice) : store.notices.remove(name, topic));
    if (message)
      await store.outbox.add(name, {
        message: { ...message, id: crypto.randomUUID(), at: now, topic },
        withoutValues: withoutValues.get(topic),
        attempts: 0,
        dueAt: now,
      });
  }
}

async function updatesFor(state: ChannelState): Promise<TopicUpdate[]> {
  const summary = summaryUpdates(state);
  const inherited = inheritedUpdates(state, summary.backlog);
  return [
    ...(await serviceUpdates(state, new Map([...summary.backlog, ...inherited.backlog]))),
    ...summary.updates,
    ...inherited.updates,
    ...unknownUpdates(state),
    ...(await holdUpdates(state)),
  ];
}
