// One message per service, for all that happened to its episodes since the channel last heard.
import { unique } from '../../../core/collections.ts';
import { worstFirst } from '../../../core/diff/severity.ts';
import type { Change, Notice, Told } from '../../../core/episode/notification.ts';
import type { ServiceSituation } from '../situation.ts';
import { type Briefing, type News, noticesOf, serviceTopic } from './messages.ts';
import { type Development, messageOn } from './service-message.ts';
import type { Backlog } from './summary.ts';
import { isRaised, transitionOf } from './transitions.ts';

type ServiceNotice = Extract<Notice, { type: 'service' }>;

export async function serviceNews(briefing: Briefing, backlog: Backlog): Promise<News[]> {
  const notices = noticesOf(briefing, 'service');
  const fleet = new Map([...briefing.situation.services].map(([key, service]) => [serviceTopic(key), service]));
  const news: News[] = [];
  for (const topic of unique([...fleet.keys(), ...notices.keys()])) {
    const development = await developmentOf(briefing, backlog, fleet.get(topic), notices.get(topic));
    if (!development || isAwaitingAuthor(briefing, development)) continue;
    const { service, after } = development;
    const notice = after.length > 0 ? { type: 'service' as const, service, episodes: after } : undefined;
    news.push({
      topic,
      notice,
      message: isNews(briefing, development) ? await messageOn(briefing, development) : undefined,
    });
  }
  return news;
}

async function developmentOf(
  { channel, store, situation }: Briefing,
  backlog: Backlog,
  current: ServiceSituation | undefined,
  notice: ServiceNotice | undefined,
): Promise<Development | undefined> {
  const known = current?.report ?? notice?.service;
  if (!known) return undefined;
  const { provider, id, name, labels = [] } = known;
  const before = notice?.episodes ?? [];
  const unaccounted = new Map(before.map((told) => [told.id, told]));
  const after: Told[] = [];
  const changed: Development['changed'] = [];

  for (const episode of current?.open ?? []) {
    const { told, change } = current ? transitionOf(channel, current, episode, unaccounted.get(episode.id)) : {};
    unaccounted.delete(episode.id);
    if (!told) continue;
    if (!backlog.episodes.has(episode.id)) {
      after.push(told);
      if (change) changed.push({ episode, change });
    } else if (backlog.isSummedUp) after.push(channel.isPager ? { ...told, isUnannounced: true } : told);
  }
  for (const gone of unaccounted.values()) {
    if (gone.isUnannounced && situation.holds.some((hold) => hold.id === gone.hold)) continue;
    const episode = (await store.episodes.get(gone.id))?.episode;
    if (episode) changed.push({ episode, change: 'resolved' });
  }
  const urgency = ({ change }: { change: Change['change'] }): number => Number(change === 'resolved');
  changed.sort((a, b) => urgency(a) - urgency(b) || worstFirst(a.episode, b.episode));
  return { service: { provider, id, name, labels }, current, before, after, changed };
}

/** A pager hears of an end only when its incident can be closed, and then also if a hold is why. */
function isNews({ channel }: Briefing, { before, after, changed }: Development): boolean {
  if (!channel.isPager) return changed.length > 0;
  return changed.some(({ change }) => change !== 'resolved') || (before.some(isRaised) && !after.some(isRaised));
}

function isAwaitingAuthor({ situation }: Briefing, { changed }: Development): boolean {
  return changed.length > 0 && changed.every(({ episode }) => situation.awaitingAuthor.has(episode.id));
}
