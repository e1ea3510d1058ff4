import { describeDifference } from '../../../core/diff/difference.ts';
import type { Episode } from '../../../core/episode/episode.ts';
import { parsePath } from '../../../core/value/glob.ts';
import type { Path } from '../../../core/value/value.ts';

/** As in the configuration, except that nothing at all is the whole service. Undefined if it is no path. */
export function parseHeldPath(written: string): Path | undefined {
  return written.trim() === '' ? [] : parsePath(written);
}

export function describeEpisode({ problem }: Episode): string {
  return problem.type === 'finding' ? problem.title : describeDifference(problem);
}
