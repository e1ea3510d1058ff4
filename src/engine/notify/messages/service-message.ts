import { isAtLeast } from '../../../core/diff/severity.ts';
import { authorOf, type Episode } from '../../../core/episode/episode.ts';
import type { Change, Message, Told } from '../../../core/episode/notification.ts';
import { count } from '../../../core/text/words.ts';
import type { ServiceState } from '../fleet-state.ts';
import type { ChannelState, Content } from './messages.ts';
import { isRaised } from './transitions.ts';
import { capped, describeChange, describeEnding, describeEpisode, pageOf } from './wording.ts';

const MOST_CHANGES = 50;

/** How one service moved between what a channel knew and what it is about to know. */
export interface ServiceProgress {
  service: NonNullable<Message['service']>;
  /** Absent once it has left the fleet. */
  current?: ServiceState;
  before: readonly Told[];
  after: Told[];
  /** Bad news first, and the worst of it first. */
  changed: { episode: Episode; change: Change['change'] }[];
}

export async function messageOn(state: ChannelState, progress: ServiceProgress): Promise<Content> {
  const { service, current, before, after, changed } = progress;
  const changes = changed.map(({ episode, change }) => changeOf(episode, change, current, state.channel.hasValues));
  const type = typeOf(changes[0], before);
  const stillOpen = after.filter(isRaised).length;
  const unmentioned = stillOpen - changes.filter(({ change }) => change !== 'resolved').length;
  return {
    type,
    severity: changes[0]?.severity ?? 'info',
    title: titleOf(type, service, changes, stillOpen),
    lines: [
      ...capped([...(await holdEndings(progress, state)), ...changes.map(describeChange)]),
      ...(unmentioned > 0 ? [`${count(unmentioned, 'earlier episode')} still open.`] : []),
    ],
    // Once it is over, the diff worth seeing is the last one that showed it.
    page: current ? pageOf(service, type === 'resolved' ? changed[0]?.episode.lastSeenAt : undefined) : '/',
    service,
    changes: changes.slice(0, MOST_CHANGES),
    stillOpen,
  };
}

/** A new episode that outranks all the known ones makes the service worse. */
function typeOf(lead: Change | undefined, before: readonly Told[]): Change['change'] {
  if (lead?.change !== 'opened') return lead?.change ?? 'resolved';
  const raised = before.filter(isRaised);
  return raised.length > 0 && !raised.some(({ severity }) => isAtLeast(severity, lead.severity)) ? 'worse' : 'opened';
}

function titleOf(
  type: Change['change'],
  { name, labels }: ServiceProgress['service'],
  changes: readonly Change[],
  stillOpen: number,
): string {
  const resolved = stillOpen > 0 ? 'Partly resolved: ' : 'Resolved: ';
  const prefix = { opened: '', worse: 'Worse: ', 'hold-ended': 'Hold ended: ', resolved }[type];
  const heading = prefix + (labels.length > 0 ? `${name} (${labels.join(', ')})` : name);
  const [lead, ...rest] = changes.filter(({ change }) => (change === 'resolved') === (type === 'resolved'));
  return lead ? `${heading} · ${lead.problem}${rest.length > 0 ? `, and ${rest.length} more` : ''}` : heading;
}

async function holdEndings({ before, changed }: ServiceProgress, state: ChannelState): Promise<string[]> {
  const ids = new Set(changed.map(({ episode }) => episode.id));
  const holds = new Set(before.flatMap(({ id, hold }) => (hold !== undefined && ids.has(id) ? [hold] : [])));
  for (const { id } of state.fleetState.holds) holds.delete(id);
  const ended = await Promise.all([...holds].map((id) => state.store.holds.get(id)));
  return ended.flatMap((hold) => (hold ? describeEnding(hold) : []));
}

function changeOf(
  episode: Episode,
  change: Change['change'],
  current: ServiceState | undefined,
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
