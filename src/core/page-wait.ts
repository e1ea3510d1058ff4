// An apply takes a service or a hostname away before it writes its state. The finding shows at once, and its page waits.
import { MINUTE } from './clock.ts';
import type { Episode } from './episode.ts';
import { RESOURCE_MISSING } from './finding.ts';
import type { Applying } from './provisional.ts';

const WAIT_UNDER_LOCK_MS = 2 * MINUTE;
const WAIT_AFTER_DELETION_MS = MINUTE;

/** Given one service's episodes after a scan, and those that were open before it. */
export function withPageWaits(
  episodes: readonly Episode[],
  before: readonly Episode[],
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
    if (!isOutage(episode) || lock === 'free') return { ...episode, pageAt: undefined };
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

function isDeletion({ problem }: Episode): boolean {
  return problem.type === 'finding' && problem.rule === RESOURCE_MISSING;
}
