import type { EpisodeList, ExportedEpisode } from '../../api/export.ts';
import type { ExportQuery } from '../../api/requests.ts';
import { unique } from '../../core/collections.ts';
import { describeDifference } from '../../core/diff/difference.ts';
import { worstFirst } from '../../core/diff/severity.ts';
import { authorOf, type Episode, standingOf } from '../../core/episode/episode.ts';
import type { Range } from '../../core/time/clock.ts';
import { toPlain, type Value } from '../../core/value/value.ts';
import type { EpisodeSpan } from '../../store/episodes.ts';
import type { Store } from '../../store/store.ts';
import type { Outline } from './outlines.ts';

/** Oldest first. Services that have left the fleet are included. */
export async function exportedEpisodes(
  store: Store,
  now: number,
  { service, from = 0, to = now }: ExportQuery,
  visible?: ReadonlySet<string>,
): Promise<ExportedEpisode[]> {
  const names = await store.services.names();
  const episodes = (await store.episodes.since(from, service)).filter(
    (one) => one.openedAt <= to && (visible?.has(one.service) ?? true),
  );
  return episodes.map((episode) => exported(episode, names, now));
}

/** The outlines say which services have the first few, so only theirs are read. */
export async function firstEpisodes(
  store: Store,
  now: number,
  { from, to, limit }: Range & { limit: number },
  outlines: readonly Outline[],
): Promise<EpisodeList> {
  const isInRange = ({ openedAt, endedAt = from }: EpisodeSpan): boolean => openedAt <= to && endedAt >= from;
  const spans = outlines.flatMap(({ episodes }) => episodes.filter(isInRange));
  const first = spans.sort(mostPressingFirst).slice(0, limit);
  const keys = unique(first.map(({ service }) => service));
  const names = new Map<string, string>();
  for (const key of keys) names.set(key, (await store.services.names(key)).get(key) ?? '');
  const episodes = (await store.episodes.since(from, keys)).filter(isInRange).sort(mostPressingFirst);
  return { episodes: episodes.slice(0, limit).map((episode) => exported(episode, names, now)), found: spans.length };
}

function mostPressingFirst(a: EpisodeSpan, b: EpisodeSpan): number {
  const byEnd = Number(a.endedAt !== undefined) - Number(b.endedAt !== undefined);
  return byEnd || worstFirst(a, b) || b.openedAt - a.openedAt || a.service.localeCompare(b.service);
}

function exported(
  episode: Episode & { service: string },
  names: ReadonlyMap<string, string>,
  now: number,
): ExportedEpisode {
  const { id, address, problem, severity, outcome, endedAt, absorbedAt } = episode;
  const [provider = '', ...rest] = episode.service.split(':');
  const open = absorbedAt === undefined ? standingOf(episode, now) : 'absorbed';
  const changedAt = episode.cause?.at ?? (problem.type === 'finding' ? problem.since : undefined);
  return {
    ...{ id, provider, serviceId: rest.join(':'), service: names.get(episode.service) ?? '', address, severity },
    ...problemColumns(episode),
    status: outcome ? 'ended' : open,
    firstSeen: iso(episode.openedAt),
    lastSeen: iso(episode.lastSeenAt),
    changedAt: changedAt === undefined ? null : iso(changedAt),
    changedBy: authorOf(episode) ?? null,
    endedAt: endedAt === undefined ? null : iso(endedAt),
    outcome: outcome ?? null,
    endedBy: episode.endedBy ?? null,
    isProvisional: !outcome && (episode.provisionalUntil ?? 0) > now,
    isHeld: episode.hold !== undefined,
    isReconstructed: episode.isReconstructed === true,
  };
}

type ProblemColumns = Pick<ExportedEpisode, 'kind' | 'rule' | 'path' | 'summary' | 'state' | 'live'>;

function problemColumns({ problem, absorbed, absorbedAt }: Episode): ProblemColumns {
  const { path } = problem;
  if (problem.type === 'finding')
    return { kind: 'finding', rule: problem.rule, path, summary: problem.title, state: null, live: null };
  const difference = absorbed && absorbedAt !== undefined ? absorbed : problem;
  const plain = (value: Value | undefined): unknown => (value === undefined ? null : toPlain(value));
  const { kind, state, live } = difference;
  return { kind, rule: null, path, summary: describeDifference(difference), state: plain(state), live: plain(live) };
}

function iso(instant: number): string {
  return new Date(instant).toISOString();
}
