// An apply changes the CDN before it writes its state, so for a while it looks like drift.
import { HOUR, MINUTE } from '../time/clock.ts';
import type { StateLock } from '../value/resource.ts';
import type { Episode, Problem } from './episode.ts';

const SETTLE_TIME_MS = 10 * MINUTE;
export const LONGEST_APPLY_MS = HOUR;

export interface Applying {
  now: number;
  /** Anything but `free` means that an apply may be under way. */
  lock: StateLock['status'];
  isActivating?: boolean;
  /** No state holds the service any more. */
  hasLeftState?: boolean;
  /** Its code is being read for the first time, and may turn out to ignore a difference. */
  isCodeAwaited?: boolean;
  settleTimeMs?: number;
}

/** Until when a problem that was just seen may be an apply under way. */
export function provisionalEnd(
  problem: Problem,
  known: Episode | undefined,
  { now, lock, isActivating, isCodeAwaited, settleTimeMs = SETTLE_TIME_MS }: Applying,
): number | undefined {
  if (problem.type === 'finding' && problem.severity === 'critical') return undefined;
  const mayBeIgnored = isCodeAwaited && problem.type === 'difference';
  if (!known) return lock === 'free' && !mayBeIgnored ? undefined : now + settleTimeMs;
  const { provisionalUntil, lastSeenAt, openedAt } = known;
  // A later lock, such as a refresh takes, does not make settled drift provisional again.
  if (provisionalUntil === undefined || provisionalUntil < lastSeenAt) return provisionalUntil;
  // It was opened by a clock that has gone back since.
  if (openedAt > now + MINUTE) return Math.min(provisionalUntil, now + settleTimeMs);
  const extended = Math.min(now + settleTimeMs, openedAt + LONGEST_APPLY_MS);
  return lock === 'held' || isActivating ? Math.max(provisionalUntil, extended) : provisionalUntil;
}
