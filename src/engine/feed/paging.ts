// Cuts a stream of changes into pages of entries. An entry is never split, and never comes twice.

import { DAY, MINUTE } from '../../core/time/clock.ts';

/** The same edit belongs to one entry while it goes on from service to service without a longer pause. */
const LONGEST_PAUSE_MS = 30 * MINUTE;
const LONGEST_ENTRY_MS = DAY;
/** A search that finds little stops after this many stretches, and says how far it got. */
const MOST_STRETCHES = 20;

/** A place in the feed. `rank` orders the changes of one instant. */
export interface Position {
  at: number;
  rank: string;
}

export interface Listed extends Position {
  service: string;
  /** Equal for the changes that may share an entry. */
  sameness?: string;
}

/** The changes from `from` up to where the stretch before began, newest first. */
export interface Stretch<T> {
  from: number;
  changes: T[];
}

export interface Cursor extends Position {
  /** By sameness: how far back each entry reaches that an earlier page has shown. */
  shown: Map<string, Position>;
}

interface Entry<T> {
  changes: [T, ...T[]];
  services: Set<string>;
  oldest: Position;
}

export function newestFirst(a: Position, b: Position): number {
  return b.at - a.at || Number(b.rank > a.rank) - Number(b.rank < a.rank);
}

export function cursorAt(at: number): Cursor {
  return { at, rank: 'z', shown: new Map() };
}

/** `stretches` go back from the cursor, and the last begins at `from`. */
export async function pageOf<T extends Listed>(
  stretches: AsyncIterable<Stretch<T>>,
  { from, limit, cursor }: { from: number; limit: number; cursor: Cursor },
): Promise<{ entries: [T, ...T[]][]; next?: Cursor }> {
  const entries: Entry<T>[] = [];
  const growing = new Map<string | undefined, Entry<T>>();
  const shown = new Map(cursor.shown);
  let end: Position | undefined;
  let searched = 0;
  for await (const stretch of stretches) {
    for (const change of stretch.changes) {
      const { sameness } = change;
      const reach = sameness && cursor.shown.get(sameness);
      if (newestFirst(change, cursor) < 0 || (reach && newestFirst(change, reach) <= 0)) continue;
      let entry = growing.get(sameness);
      if (entry && mayReach(entry, change.at) && !entry.services.has(change.service)) {
        entry.changes.push(change);
      } else {
        growing.delete(sameness);
        if (entries.length === limit) end ??= change;
        if (end) continue;
        entry = { changes: [change], services: new Set(), oldest: change };
        entries.push(entry);
      }
      entry.services.add(change.service);
      entry.oldest = change;
      if (sameness === undefined) continue;
      growing.set(sameness, entry);
      shown.set(sameness, change);
    }
    if (++searched >= MOST_STRETCHES && stretch.from > from) end ??= cursorAt(stretch.from - 1);
    if (end && ![...growing.values()].some((entry) => mayReach(entry, stretch.from - 1))) break;
  }
  const ahead = [...shown].filter(([, oldest]) => end && newestFirst(oldest, end) >= 0);
  return {
    entries: entries.map(({ changes }) => changes),
    next: end && { at: end.at, rank: end.rank, shown: new Map(ahead) },
  };
}

function mayReach({ changes: [newest], oldest }: Entry<Listed>, at: number): boolean {
  return oldest.at - at <= LONGEST_PAUSE_MS && newest.at - at <= LONGEST_ENTRY_MS;
}

export function writeCursor({ at, rank, shown }: Cursor): string {
  const reaches = [...shown].map(([sameness, oldest]) => `${sameness}.${oldest.at}.${oldest.rank}`);
  return [`${at}.${rank}`, ...reaches].join('~');
}

export function readCursor(text: string): Cursor {
  const [start = [], ...reaches] = text.split('~').map((part) => part.split('.'));
  const position = ([at, rank = '']: string[]): Position => ({ at: Number(at), rank });
  return { ...position(start), shown: new Map(reaches.map(([sameness = '', ...rest]) => [sameness, position(rest)])) };
}
