// What a hold would cover. The server decides; this is for showing it beforehand.
import { describeDifference } from '../../../core/difference.ts';
import type { Episode } from '../../../core/episode.ts';
import { isUnder, matchesAny } from '../../../core/glob.ts';
import { type ServiceRef, serviceKey } from '../../../core/report.ts';
import type { Path } from '../../../core/value.ts';

/** As in the configuration, except that nothing at all is the whole service. Undefined if it is no path. */
export function parsePath(written: string): Path | undefined {
  if (written.trim() === '') return [];
  const segments = written.split(/(?:^|\s+)[>›](?:\s+|$)/).map((segment) => segment.trim());
  return segments.every(Boolean) && !/[.>›]/.test(segments[0] ?? '') ? segments : undefined;
}

export function isNamedBy(glob: string, service: ServiceRef & { name: string }): boolean {
  return matchesAny([glob], service.name, service.id, serviceKey(service));
}

export function isOpenUnder({ endedAt, problem }: Episode, path: Path): boolean {
  return endedAt === undefined && isUnder(problem.path, path);
}

export function isCriticalFinding({ problem }: Episode): boolean {
  return problem.type === 'finding' && problem.severity === 'critical';
}

export function describeEpisode({ problem }: Episode): string {
  return problem.type === 'finding' ? problem.title : describeDifference(problem);
}
