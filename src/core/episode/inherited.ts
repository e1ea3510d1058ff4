// An upgrade shows problems that the release before could not see. They may be months old, so they page nobody.

import type { ServiceReport } from '../diff/report.ts';
import { isAtLeast } from '../diff/severity.ts';
import type { Episode } from './episode.ts';
import type { Checked } from './first-checks.ts';

/** What the release that wrote stores of format 5 could see on one CDN. */
export interface FirstRelease {
  kinds: readonly string[];
  rules: readonly string[];
}

/** Those that it had on every CDN. */
const COMMON_RULES = ['resource-missing', 'resource-claimed-twice', 'service-left-state'];

/** Given one service's episodes after a scan, and those that were open before it. */
export function withInherited(
  episodes: readonly Episode[],
  before: readonly Episode[],
  { report, isFirstSinceUpgrade }: Checked,
  release: FirstRelease | undefined,
): Episode[] {
  const known = new Map(before.map((episode) => [episode.id, episode]));
  return episodes.map((episode) => {
    const { id, resource, problem } = episode;
    const was = known.get(id);
    if (was) return was.isInherited && hasMoved(was, episode) ? { ...episode, isInherited: undefined } : episode;
    const { rule, hasDeadline } = problem.type === 'finding' ? problem : {};
    const isInherited = !hasDeadline && isFirstSinceUpgrade(resource, rule) && isNewTo(release, report, resource, rule);
    return isInherited ? { ...episode, isInherited } : episode;
  });
}

function isNewTo(release: FirstRelease | undefined, { resources }: ServiceReport, key: string, rule?: string): boolean {
  if (!release) return false;
  if (rule !== undefined && !release.rules.includes(rule) && !COMMON_RULES.includes(rule)) return true;
  return resources.some((one) => one.key === key && !release.kinds.includes(one.kind));
}

/** It got worse, or live took another value. */
function hasMoved(was: Episode, now: Episode): boolean {
  return !isAtLeast(was.severity, now.severity) || was.cameBetween?.to !== now.cameBetween?.to;
}
