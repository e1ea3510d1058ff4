// An apply takes a service or a hostname away before it writes its state. The finding shows at once, and its page waits.

import { RESOURCE_MISSING } from '../diff/finding.ts';
import { breaksBehind, HOSTNAME_NOT_SERVED } from '../diff/hostnames.ts';
import { MINUTE } from '../time/clock.ts';
import type { Episode } from './episode.ts';
import type { Applying } from './provisional.ts';

const WAIT_UNDER_LOCK_MS = 2 * MINUTE;
const WAIT_AFTER_DELETION_MS = MINUTE;

/** Given one service's episodes after a scan, those that were open before it, and the resources that it could not read. */
export function withPageWaits(
  episodes: readonly Episode[],
  before: readonly Episode[],
  unread: ReadonlySet<string>,
  { now, lock, hasLeftState }: Applying,
): Episode[] {
  const known = new Set(before.filter(isOutage).map(({ id }) => id));
  const isDeleted = episodes.some((one) => isOutage(one) && isDeletion(one));
  const waitMs = lock === 'held' ? WAIT_UNDER_LOCK_MS : lock === 'unknown' && isDeleted ? WAIT_AFTER_DELETION_MS : 0;
  // One outage can go through several findings, and waits only once.
  const running = before.flatMap(({ pageAt, lastSeenAt }) =>
    pageAt !== undefined && lastSeenAt < pageAt ? pageAt : [],
  );
  const pageAt = waitMs > 0 ? Math.min(now + waitMs, ...running) : undefined;
  return episodes.map((episode) => {
    // State has followed, and only the read that would retire it has failed.
    if (hasLeftState && isOutage(episode) && isPageWaiting(episode, now))
      return { ...episode, pageAt: now + WAIT_UNDER_LOCK_MS };
    // The apply is over, but only a good read can tell whether its state let go of the hostname.
    const isInDoubt = breaksBehind(episode.problem)?.some(({ resource }) => unread.has(resource));
    if (!isOutage(episode) || (lock === 'free' && !isInDoubt)) return { ...episode, pageAt: undefined };
    return known.has(episode.id) ? episode : { ...episode, pageAt };
  });
}

/** A wait that is too long to be one was set by a clock that has gone back since. */
export function isPageWaiting({ pageAt = 0 }: Episode, now: number): boolean {
  return now < pageAt && pageAt - now <= WAIT_UNDER_LOCK_MS;
}

function isOutage({ problem, severity, endedAt }: Episode): boolean {
  return problem.type === 'finding' && severity === 'critical' && endedAt === undefined;
}

/** Of the service, or of one of its hostnames. */
function isDeletion({ problem }: Episode): boolean {
  return problem.type === 'finding' && [RESOURCE_MISSING, HOSTNAME_NOT_SERVED].includes(problem.rule);
}
