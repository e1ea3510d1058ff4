// When a service's records are worth reading. It all follows from the cursor, so a restart repeats nothing.

import type { Episode } from '../../core/episode/episode.ts';
import { MINUTE, type Range } from '../../core/time/clock.ts';
import type { Cursor } from '../../store/cursors.ts';

/** Records lag, so a change with no cause is looked for again this long after it was seen. */
const CAUSE_RETRIES_MS = [0, MINUTE, 4 * MINUTE, 12 * MINUTE, 30 * MINUTE];
/** After each failure in a row. After the last, only a new change makes it try again. */
const FAILURE_PAUSES_MS = [MINUTE, 5 * MINUTE, 20 * MINUTE, 60 * MINUTE];

/** `recent`: since the last reading. `backfill`: before the first scan, and gaps that lack their states. */
export type SyncJob = 'recent' | 'backfill';

export interface Scanned {
  checkedAt: number;
  stamp?: string;
}

export interface SyncOutcome {
  isComplete: boolean;
  notes: string[];
  versions?: string[];
  /** The time for which the backend failed to give the earlier states, and why. */
  withoutStates?: Range & { notes: string[] };
}

export function firstCursor({ checkedAt, stamp }: Scanned): Cursor {
  const untried = { failures: 0, triedAt: checkedAt, notes: [] };
  return {
    firstSeenAt: checkedAt,
    stamp,
    readUntil: checkedAt,
    versions: [],
    recent: untried,
    backfill: untried,
    isBackfilled: false,
  };
}

/** The clock has gone back since it was written, so it says nothing of what has been read. */
export function isFromTheFuture({ readUntil, recent, backfill }: Cursor, checkedAt: number): boolean {
  return Math.max(readUntil, recent.triedAt, backfill.triedAt) > checkedAt + MINUTE;
}

export function syncJobsDue(cursor: Cursor, { checkedAt, stamp }: Scanned, open: readonly Episode[]): SyncJob[] {
  const { recent } = cursor;
  const awaitsCause = ({ cause, cameBetween }: Episode): boolean =>
    !cause &&
    cameBetween?.from !== undefined &&
    CAUSE_RETRIES_MS.some((ms) => recent.triedAt < cameBetween.to + ms && cameBetween.to + ms <= checkedAt);
  const isWanted: Record<SyncJob, boolean> = {
    recent: isBehind(cursor, stamp) || open.some(awaitsCause),
    backfill: !cursor.isBackfilled,
  };
  return (['recent', 'backfill'] as const).filter((syncJob) => {
    const { failures, triedAt } = cursor[syncJob];
    const pause = FAILURE_PAUSES_MS[failures - 1] ?? Number.POSITIVE_INFINITY;
    return isWanted[syncJob] && (failures === 0 || checkedAt >= triedAt + pause);
  });
}

/** With no episode open, nothing comes due until the service or its state changes. */
export function isReadUp(cursor: Cursor, stamp: string | undefined): boolean {
  const hasGivenUp = cursor.backfill.failures > FAILURE_PAUSES_MS.length;
  return (cursor.isBackfilled || hasGivenUp) && !isBehind(cursor, stamp);
}

function isBehind({ stamp: lastRead, recent, missedStateAt = 0 }: Cursor, stamp: string | undefined): boolean {
  return (stamp !== undefined && stamp !== lastRead) || recent.failures > 0 || missedStateAt > recent.triedAt;
}

export function afterSyncJob(
  cursor: Cursor,
  syncJob: SyncJob,
  { checkedAt, stamp }: Scanned,
  outcome: SyncOutcome,
): Cursor {
  const { versions = cursor.versions, withoutStates } = outcome;
  const isComplete = outcome.isComplete && !(syncJob === 'backfill' && withoutStates);
  const notes = syncJob === 'backfill' ? [...outcome.notes, ...(withoutStates?.notes ?? [])] : outcome.notes;
  const attempts = { failures: isComplete ? 0 : cursor[syncJob].failures + 1, triedAt: checkedAt, notes };
  if (syncJob === 'backfill') {
    // A recent reading may have ended meanwhile, with newer versions.
    const newest = cursor.versions.length > 0 ? cursor.versions : versions;
    return { ...cursor, versions: newest, backfill: attempts, isBackfilled: isComplete };
  }
  const read = { ...cursor, versions, stamp: stamp ?? cursor.stamp };
  if (!isComplete) {
    const hasGivenUp = attempts.failures > FAILURE_PAUSES_MS.length;
    return { ...read, recent: hasGivenUp ? { ...attempts, failures: 0 } : attempts };
  }
  // The records can be read now, so a backfill that gave up has one more try.
  const failures = Math.min(cursor.backfill.failures, FAILURE_PAUSES_MS.length);
  const done = { ...read, readUntil: checkedAt, recent: attempts, backfill: { ...cursor.backfill, failures } };
  if (!withoutStates) return done;
  // The backfill tries again, since a pause here would hold up the author of the next change.
  const from = cursor.isBackfilled ? withoutStates.from : (cursor.backfillRange?.from ?? 0);
  return {
    ...done,
    isBackfilled: false,
    backfillRange: { from, to: withoutStates.to },
    backfill: { failures: 1, triedAt: checkedAt, notes: withoutStates.notes },
  };
}
