import type { Hunk, LinePair } from './compare-text.ts';

export type TextRow = { key: string } & (
  | { kind: 'fold'; hunk: number; length: number }
  | ({ kind: 'changed' | 'context' } & LinePair)
);

/** The rows that are on show. In one column, a hunk's removals come before its additions. */
export function textRowsOf(hunks: readonly Hunk[], unfolded: ReadonlySet<number>, isSplit: boolean): TextRow[] {
  return hunks.flatMap(({ id, kind, pairs }): TextRow[] => {
    if (kind === 'folded' && !unfolded.has(id)) return [{ key: `${id}`, kind: 'fold', hunk: id, length: pairs.length }];
    const rows: LinePair[] =
      kind === 'changed' && !isSplit
        ? [
            ...pairs.flatMap(({ before }) => (before ? { before } : [])),
            ...pairs.flatMap(({ after }) => (after ? { after } : [])),
          ]
        : pairs;
    return rows.map((pair, index) => ({ key: `${id}.${index}`, kind: kind === 'changed' ? kind : 'context', ...pair }));
  });
}
