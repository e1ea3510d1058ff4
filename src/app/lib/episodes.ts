import { describeDifference } from '../../core/diff/difference.ts';
import type { Episode } from '../../core/episode/episode.ts';
import type { Hold } from '../../core/episode/hold.ts';

export function describeEpisode({ problem }: Episode): string {
  return problem.type === 'finding' ? problem.title : describeDifference(problem);
}

export function holdOn(episode: Episode | undefined, holds: readonly Hold[]): Hold | undefined {
  return holds.find(({ id }) => id === episode?.hold);
}
