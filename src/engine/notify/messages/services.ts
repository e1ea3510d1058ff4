// One message per topic, for all that happened to its episodes since the channel last heard.
import { unique } from '../../../core/collections.ts';
import { serviceKey } from '../../../core/diff/keys.ts';
import { worstFirst } from '../../../core/diff/severity.ts';
import type { Change, Told } from '../../../core/episode/notification.ts';
import { isCommonNews, messageOnCommon } from './common-cause.ts';
import { type ChannelState, type NoticeOf, noticesOf, type TopicUpdate } from './messages.ts';
import { messageOn, type ServiceProgress } from './service-message.ts';
import type { Backlog } from './summary.ts';
import { isCommonTopic, type Topic, topicsOf } from './topics.ts';
import { isRaised, transitionOf } from './transitions.ts';
import { serviceOf } from './wording.ts';

export async function serviceUpdates(state: ChannelState, backlog: Backlog): Promise<TopicUpdate[]> {
  const notices = noticesOf(state, 'service');
  const fleet = topicsOf(state.fleetState);
  const updates: TopicUpdate[] = [];
  for (const topic of unique([...fleet.keys(), ...notices.keys()])) {
    const progress = await progressOf(state, backlog, fleet.get(topic), notices.get(topic));
    if (!progress || isAwaitingAuthor(state, progress)) continue;
    const { service, after } = progress;
    const notice = after.length > 0 ? { type: 'service' as const, service, episodes: after } : undefined;
    const [isNews, write] = isCommonTopic(topic) ? [isCommonNews, messageOnCommon] : [isWorthTelling, messageOn];
    const message = isNews(state, progress) ? await write(state, progress) : undefined;
    updates.push({ topic, notice, message });
  }
  return updates;
}

async function progressOf(
  { channel, store, fleetState }: ChannelState,
  backlog: Backlog,
  topic: Topic = [],
  notice: NoticeOf<'service'> | undefined,
): Promise<ServiceProgress | undefined> {
  const { services } = fleetState;
  const current = topic[0]?.service ?? (notice && services.get(serviceKey(notice.service)));
  const known = current?.report ?? notice?.service;
  if (!known) return undefined;
  const before = notice?.episodes ?? [];
  const unaccounted = new Map(before.map((told) => [told.id, told]));
  const after: Told[] = [];
  const changed: ServiceProgress['changed'] = [];

  for (const { service, episode } of topic) {
    const { told, change } = transitionOf(channel, service, episode, unaccounted.get(episode.id));
    unaccounted.delete(episode.id);
    if (!told) continue;
    if (!backlog.has(episode.id)) {
      after.push(told);
      if (change) changed.push({ episode, change });
    } else if (backlog.get(episode.id)) after.push(channel.isPager ? { ...told, isUnannounced: true } : told);
  }
  for (const gone of unaccounted.values()) {
    if (gone.isUnannounced && fleetState.holds.some((hold) => hold.id === gone.hold)) continue;
    const episode = (await store.episodes.get(gone.id))?.episode;
    if (episode) changed.push({ episode, change: 'resolved' });
  }
  const urgency = ({ change }: { change: Change['change'] }): number => Number(change === 'resolved');
  changed.sort((a, b) => urgency(a) - urgency(b) || worstFirst(a.episode, b.episode));
  return { service: serviceOf(known), current, before, after, changed };
}

/** A pager hears of an end only when its incident can be closed, and then also if a hold is why. */
function isWorthTelling({ channel }: ChannelState, { before, after, changed }: ServiceProgress): boolean {
  if (!channel.isPager) return changed.length > 0;
  return changed.some(({ change }) => change !== 'resolved') || (before.some(isRaised) && !after.some(isRaised));
}

function isAwaitingAuthor({ fleetState }: ChannelState, { changed }: ServiceProgress): boolean {
  return changed.length > 0 && changed.every(({ episode }) => fleetState.awaitingAuthor.has(episode.id));
}
