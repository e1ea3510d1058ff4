// One message per service, for all that happened to its episodes since the channel last heard.
import { unique } from '../../../core/collections.ts';
import { authorOf, type Episode } from '../../../core/episode.ts';
import type { Change, Notice, Told } from '../../../core/notification.ts';
import { isAtLeast, worstFirst } from '../../../core/severity.ts';
import { count } from '../../../core/words.ts';
import type { ServiceSituation } from '../situation.ts';
import { type Briefing, type News, noticesOf, serviceTopic } from './news.ts';
import type { Backlog } from './summary.ts';
import { isRaised, transitionOf } from './transitions.ts';
import { capped, describeChange, describeEnding, describeEpisode, pageOf } from './wording.ts';

const MOST_CHANGES = 50;

type ServiceNotice = Extract<Notice, { type: 'service' }>;

interface Development {
  service: ServiceNotice['service'];
  /** Absent once it has left the fleet. */
  current?: ServiceSituation;
  before: readonly Told[];
  after: Told[];
  changed: { episode: Episode; change: Change['change'] }[];
}

export async function serviceNews(briefing: Briefing, backlog: Backlog): Promise<News[]> {
  const notices = noticesOf(briefing, 'service');
  const fleet = new Map([...briefing.situation.services].map(([key, service]) => [serviceTopic(key), service]));
  const news: News[] = [];
  for (const topic of unique([...fleet.keys(), ...notices.keys()])) {
    const development = await developmentOf(briefing, backlog, fleet.get(topic), notices.get(topic));
    if (!development) continue;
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
  { channel, store }: Briefing,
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
    } else if (backlog.isSummedUp) after.push(channel.isPager ? { ...told, isUnpaged: true } : told);
  }
  for (const gone of unaccounted.keys()) {
    const episode = (await store.episodes.get(gone))?.episode;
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

async function messageOn({ channel, store }: Briefing, development: Development): Promise<News['message']> {
  const { service, current, before, after, changed } = development;
  const changes = changed.map(({ episode, change }) => changeOf(episode, change, current, channel.hasValues));
  const [lead] = changes;
  const raised = before.filter(isRaised);
  const isWorst = lead && raised.length > 0 && raised.every(({ severity }) => !isAtLeast(severity, lead.severity));
  const type = lead?.change === 'opened' && isWorst ? 'worse' : (lead?.change ?? 'resolved');
  const stillOpen = after.filter(isRaised).length;

  const lifted = before.flatMap(({ id, hold }) =>
    hold && changes.some(({ episode }) => episode === id) ? [hold] : [],
  );
  const holds = lifted.length > 0 ? (await store.holds.endedSince(0)).filter(({ id }) => lifted.includes(id)) : [];

  const alike = changes.filter(({ change }) => (change === 'resolved') === (type === 'resolved')).length;
  const what = lead ? lead.problem + (alike > 1 ? `, and ${alike - 1} more` : '') : 'nothing is left to page for';
  const prefix = {
    opened: '',
    worse: 'Worse: ',
    'hold-ended': 'Hold ended: ',
    resolved: stillOpen > 0 ? 'Partly resolved: ' : 'Resolved: ',
  }[type];
  const labels = service.labels.length > 0 ? ` (${service.labels.join(', ')})` : '';
  const others = stillOpen - changes.filter(({ change }) => change !== 'resolved').length;
  return {
    type,
    severity: lead?.severity ?? 'info',
    title: `${prefix}${service.name}${labels} · ${what}`,
    lines: [
      ...capped([...holds.map(describeEnding), ...changes.map(describeChange)]),
      ...(others > 0 ? [`${count(others, 'earlier episode')} still open.`] : []),
    ],
    // Once it is over, the diff worth seeing is the last one that showed it.
    page: current ? pageOf(service, type === 'resolved' ? changed[0]?.episode.lastSeenAt : undefined) : '/',
    service,
    changes: changes.slice(0, MOST_CHANGES),
    stillOpen,
  };
}

function changeOf(
  episode: Episode,
  change: Change['change'],
  current: ServiceSituation | undefined,
  hasValues: boolean,
): Change {
  const { id, severity, address, openedAt, endedBy, outcome } = episode;
  // Making a service standby ends its outage without switching it on.
  const isStandby = outcome && severity === 'critical' && current?.report.isStandby && current.report.serving === 'no';
  return {
    episode: id,
    change,
    severity,
    address,
    problem: describeEpisode(episode, hasValues),
    openedAt,
    author: authorOf(episode),
    outcome: isStandby ? 'standby' : outcome,
    endedBy,
  };
}
