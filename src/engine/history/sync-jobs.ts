// When a service's records are worth reading. It all follows from the bookmark, so a restart repeats nothing.

import type { Episode } from '../../core/episode/episode.ts';
import { MINUTE } from '../../core/time/clock.ts';
import type { Bookmark } from '../../store/cursors.ts';

/** Records lag, so a change with no cause is looked for again this long after it was seen. */
const CAUSE_RETRIES_MS = [0, MINUTE, 4 * MINUTE, 12 * MINUTE, 30 * MINUTE];
/** After each failure in a row. After the last, only a new change makes it try again. */
const FAILURE_PAUSES_MS = [MINUTE, 5 * MINUTE, 20 * MINUTE, 60 * MINUTE];

/** `recent`: since the last reading. `backfill`: before the first scan. */
export type Errand = 'recent' | 'backfill';

export interface Scanned {
  checkedAt: number;
  stamp?: string;
}

export interface Outcome {
  isComplete: boolean;
  notes: string[];
  versions?: string[];
}

export function firstBookmark({ checkedAt, stamp }: Scanned): Bookmark {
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
export function isFromTheFuture({ readUntil, recent, backfill }: Bookmark, checkedAt: number): boolean {
  return Math.max(readUntil, recent.triedAt, backfill.triedAt) > checkedAt + MINUTE;
}

export function errandsDue(bookmark: Bookmark, { checkedAt, stamp }: Scanned, open: readonly Episode[]): Errand[] {
  const { recent } = bookmark;
  const awaitsCause = ({ cause, cameBetween }: Episode): boolean =>
    !cause &&
    cameBetween?.from !== undefined &&
    CAUSE_RETRIES_MS.some((ms) => recent.triedAt < cameBetween.to + ms && cameBetween.to + ms <= checkedAt);
  const isWanted: Record<Errand, boolean> = {
    recent: isBehind(bookmark, stamp) || open.some(awaitsCause),
    backfill: !bookmark.isBackfilled,
  };
  return (['recent', 'backfill'] as const).filter((errand) => {
    const { failures, triedAt } = bookmark[errand];
    const pause = FAILURE_PAUSES_MS[failures - 1] ?? Number.POSITIVE_INFINITY;
    return isWanted[errand] && (failures === 0 || checkedAt >= triedAt + pause);
  });
}

/** With no episode open, nothing comes due until the service or its state changes. */
export function isReadUp(bookmark: Bookmark, stamp: string | undefined): boolean {
  return bookmark.isBackfilled && !isBehind(bookmark, stamp);
}

function isBehind({ stamp: lastRead, recent, missedStateAt = 0 }: Bookmark, stamp: string | undefined): boolean {
  return (stamp !== undefined && stamp !== lastRead) || recent.failures > 0 || missedStateAt > recent.triedAt;
}

export function afterErrand(
  bookmark: Bookmark,
  errand: Errand,
  { checkedAt, stamp }: Scanned,
  outcome: Outcome,
): Bookmark {
  const { isComplete, notes, versions = bookmark.versions } = outcome;
  const attempts = { failures: isComplete ? 0 : bookmark[errand].failures + 1, triedAt: checkedAt, notes };
  if (errand === 'backfill') {
    // A recent reading may have ended meanwhile, with newer versions.
    const newest = bookmark.versions.length > 0 ? bookmark.versions : versions;
    return { ...bookmark, versions: newest, backfill: attempts, isBackfilled: isComplete };
  }
  const read = { ...bookmark, versions, stamp: stamp ?? bookmark.stamp };
  if (!isComplete) {
    const hasGivenUp = attempts.failures > FAILURE_PAUSES_MS.length;
    return { ...read, recent: hasGivenUp ? { ...attempts, failures: 0 } : attempts };
  }
  // The records can be read now, so a backfill that gave up has one more try.
  const failures = Math.min(bookmark.backfill.failures, FAILURE_PAUSES_MS.length);
  return { ...read, readUntil: checkedAt, recent: attempts, backfill: { ...bookmark.backfill, failures } };
}
