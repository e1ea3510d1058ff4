import { namesOfServices } from '../../../core/belonging/status.ts';
import { bylineOf } from '../../../core/change/byline.ts';
import { changesAmong } from '../../../core/change/open-changes.ts';
import { type OpenProblem, problemsOfEpisodes } from '../../../core/change/problems.ts';
import { statementsOf, summaryOf } from '../../../core/change/summary.ts';
import type { CodeLocation } from '../../../core/code/code.ts';
import { fileAndLine } from '../../../core/code/location.ts';
import { groupBy } from '../../../core/collections.ts';
import { isAtLeast } from '../../../core/diff/severity.ts';
import { authorOf, type Episode } from '../../../core/episode/episode.ts';
import { endedQuietly } from '../../../core/episode/hold.ts';
import type { Change, Message, Told } from '../../../core/episode/notification.ts';
import { isReported } from '../../../core/reported/reported.ts';
import type { ServiceState } from '../fleet-state.ts';
import { type Channel, hearsLabels } from '../settings.ts';
import { affectedBy } from './affected.ts';
import type { ChannelState, Content } from './messages.ts';
import { isRaised } from './transitions.ts';
import { capped, describeEnding, describeEpisode, labelOf, openIn, pageOf, serviceOf, shownTo } from './wording.ts';

const MOST_CHANGES = 50;
export const MOST_AFFECTED = 1000;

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

type Changes = ReadonlyMap<string | undefined, Change>;

export async function messageOn(state: ChannelState, progress: ServiceProgress): Promise<Content> {
  const { channel } = state;
  const { service, current, before, after, changed } = progress;
  const locate = ({ resource, problem }: Episode): CodeLocation | undefined =>
    current && state.fleetState.locator.ofProblem(current.report, resource, problem);
  const byId = new Map(
    changed.map(({ episode, change }, rank): [string, Change] => {
      const location = change !== 'resolved' && rank < MOST_CHANGES ? locate(episode) : undefined;
      return [episode.id, { ...changeOf(episode, change, current, channel.hasValues), location }];
    }),
  );
  const changes = [...byId.values()];
  const type = typeOf(changes[0], before);
  const among = (isEnded: boolean): Episode[] =>
    changed.filter(({ change }) => (change === 'resolved') === isEnded).map(({ episode }) => episode);
  const ended = shownTo(channel, problemsOfEpisodes(among(true), current?.report));
  const news = shownTo(channel, problemsOfEpisodes(among(false), current?.report));
  const open = current ? openIn(current, channel) : [];
  const whole = summaryOf(open);
  // The title is the service's own summary, unless that would name an old problem in place of the news.
  const isWorstNew = byId.has(open[0]?.episode?.id ?? '');
  const headline = isWorstNew ? whole : summaryOf(type === 'resolved' ? ended : news);
  const stillOpen = after.filter(isRaised).length;
  const isRestUnsaid = whole && (type === 'resolved' || whole.summary !== headline?.summary);
  const affected = current
    ? affectedBy(
        channel,
        current,
        changed.map(({ episode }) => episode),
      )
    : [];
  // A team that hears of it only through its own services may not be let in to its page.
  const [linked = service] = hearsLabels(channel, service.labels) ? [] : affected;
  return {
    type,
    severity: changes[0]?.severity ?? 'info',
    title: headingOf(type, service, stillOpen) + (headline ? ` · ${headline.summary}` : ''),
    lines: [
      ...capped([
        ...(await holdEndings(progress, state)),
        ...newsLines(news, byId, channel),
        ...endingLines(ended, byId),
      ]),
      ...(affected.length > 0 ? [`${type === 'resolved' ? 'Affected' : 'Affects'} ${namesOfServices(affected)}`] : []),
      ...(isRestUnsaid ? [`Open now: ${whole.summary}`] : []),
      ...(current && isReported(service) ? [`${current.report.kind}, from a plan.`] : []),
    ],
    // Once it is over, the diff worth seeing is the last one that showed it.
    page: current ? pageOf(linked, type === 'resolved' ? changed[0]?.episode.lastSeenAt : undefined) : '/',
    service,
    belongsTo: affected.length > 0 ? affected.slice(0, MOST_AFFECTED).map(serviceOf) : undefined,
    summary: whole?.summary,
    problemCount: whole?.problemCount ?? 0,
    changes: changes.slice(0, MOST_CHANGES),
    stillOpen,
  };
}

/** Each change says who made it once, above what it did. A note is free text, and can quote a value. */
function newsLines(news: readonly OpenProblem[], changes: Changes, { hasValues }: Channel): string[] {
  const bySubject = new Map(news.map((one) => [one.subject, one]));
  return changesAmong(news).changes.flatMap(({ cause, subjects, isNobodysDoing }) => {
    const problems = subjects.flatMap((subject) => bySubject.get(subject) ?? []);
    const by = cause?.by ?? changes.get(problems[0]?.episode?.id)?.author;
    return [
      ...(isNobodysDoing ? [] : [bylineOf({ by, version: cause?.version, note: hasValues ? cause?.note : undefined })]),
      ...statementsOf(problems).map(
        ({ title, problems: [lead] }) => `${labelFor(lead, changes)}: ${title} · ${placeOf(lead, changes)}`,
      ),
    ];
  });
}

function endingLines(ended: readonly OpenProblem[], changes: Changes): string[] {
  return [...groupBy(ended, (one) => labelFor(one, changes))].flatMap(([label, problems]) =>
    statementsOf(problems).map(({ title }) => `${label}: ${title}`),
  );
}

function placeOf({ address, episode }: OpenProblem, changes: Changes): string {
  const location = changes.get(episode?.id)?.location;
  return location ? `${address} · ${fileAndLine(location)}` : address;
}

function labelFor({ episode }: OpenProblem, changes: Changes): string {
  const change = changes.get(episode?.id);
  return change ? labelOf(change) : '';
}

/** A new episode that outranks all the known ones makes the service worse. */
function typeOf(lead: Change | undefined, before: readonly Told[]): Change['change'] {
  if (lead?.change !== 'opened') return lead?.change ?? 'resolved';
  const raised = before.filter(isRaised);
  return raised.length > 0 && !raised.some(({ severity }) => isAtLeast(severity, lead.severity)) ? 'worse' : 'opened';
}

function headingOf(type: Change['change'], { name, labels }: ServiceProgress['service'], stillOpen: number): string {
  const resolved = stillOpen > 0 ? 'Partly resolved: ' : 'Resolved: ';
  const prefix = { opened: '', worse: 'Worse: ', 'hold-ended': 'Hold ended: ', resolved }[type];
  return prefix + (labels.length > 0 ? `${name} (${labels.join(', ')})` : name);
}

async function holdEndings({ before, changed }: ServiceProgress, state: ChannelState): Promise<string[]> {
  const ids = new Set(changed.map(({ episode }) => episode.id));
  const holds = new Set(before.flatMap(({ id, hold }) => (hold !== undefined && ids.has(id) ? [hold] : [])));
  for (const { id } of state.fleetState.holds) holds.delete(id);
  const ended = await Promise.all([...holds].map((id) => state.store.holds.get(id)));
  return ended.flatMap((hold) => (hold && !endedQuietly(hold) ? describeEnding(hold) : []));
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
