import { spliced } from '../episode/between-scans.ts';
import type { Episode, Observation } from '../episode/episode.ts';
import { shared } from '../time/ranges.ts';
import { HEALTHS } from './verdict.ts';

/** One service's observations, cut where the records show a problem that came and went between two scans. */
export function withUnseen(observations: readonly Observation[], episodes: readonly Episode[]): Observation[] {
  return episodes
    .filter(({ isReconstructed }) => isReconstructed)
    .reduce((all, episode) => all.flatMap((observation) => cutBy(episode, observation)), [...observations]);
}

function cutBy({ openedAt, endedAt = openedAt, problem, cause }: Episode, observation: Observation): Observation[] {
  const during = shared(observation, { from: openedAt, to: endedAt });
  const health = problem.type === 'finding' ? 'down' : 'drifted';
  if (!during || HEALTHS.indexOf(observation.health) < HEALTHS.indexOf(health)) return [observation];
  // A stored reconstruction has taken its episodes into account.
  if (observation.isReconstructed && !observation.isBetweenScans) return [observation];
  const unseen: Observation = {
    ...during,
    health,
    served: observation.isBetweenScans ? observation.served : health === 'down' ? undefined : cause?.version,
    isReconstructed: true,
    isBetweenScans: true,
  };
  return spliced(observation, unseen);
}
