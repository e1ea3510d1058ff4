import type { Episode, Observation } from './episode.ts';
import { shared } from './ranges.ts';
import { HEALTHS } from './verdict.ts';

/** One service's observations, cut where the records show a problem that came and went between two scans. */
export function withUnseen(observations: readonly Observation[], episodes: readonly Episode[]): Observation[] {
  return episodes
    .filter(({ isReconstructed }) => isReconstructed)
    .reduce((all, episode) => all.flatMap((observation) => cutBy(episode, observation)), [...observations]);
}

function cutBy({ openedAt, endedAt = openedAt, severity, cause }: Episode, observation: Observation): Observation[] {
  const during = shared(observation, { from: openedAt, to: endedAt });
  const health = severity === 'critical' ? 'down' : 'drifted';
  if (!during || HEALTHS.indexOf(observation.health) < HEALTHS.indexOf(health)) return [observation];
  if (observation.isReconstructed && observation.health === health) return [observation];
  const unseen: Observation = {
    ...during,
    health,
    served: health === 'down' ? undefined : cause?.version,
    isReconstructed: true,
  };
  return [{ ...observation, to: during.from }, unseen, { ...observation, from: during.to }].filter(
    ({ from, to }) => from < to,
  );
}
