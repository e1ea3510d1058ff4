import type { ExportedEpisode } from '../../api/export.ts';
import type { ExportQuery } from '../../api/requests.ts';
import { describeDifference } from '../../core/diff/difference.ts';
import { authorOf, type Episode, standingOf } from '../../core/episode/episode.ts';
import { toPlain, type Value } from '../../core/value/value.ts';
import type { Store } from '../../store/store.ts';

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
  return episodes.map((episode) => {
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
  });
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
