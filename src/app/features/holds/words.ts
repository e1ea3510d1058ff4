import { describeDifference } from '../../../core/difference.ts';
import type { Episode } from '../../../core/episode.ts';
import type { Path } from '../../../core/value.ts';

/** As in the configuration, except that nothing at all is the whole service. Undefined if it is no path. */
export function parsePath(written: string): Path | undefined {
  if (written.trim() === '') return [];
  const segments = written.split(/(?:^|\s+)[>›](?:\s+|$)/).map((segment) => segment.trim());
  return segments.every(Boolean) && !/[.>›]/.test(segments[0] ?? '') ? segments : undefined;
}

export function describeEpisode({ problem }: Episode): string {
  return problem.type === 'finding' ? problem.title : describeDifference(problem);
}
