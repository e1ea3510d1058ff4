import { parsePatch } from 'diff';
import { compareLines, type Line } from './compare-text.ts';

export interface PatchLine {
  /** Absent for a line that is only context. */
  side?: 'before' | 'after';
  line: Line;
}

/** The hunks of one file's unified diff, numbered as in the file, and with the changed words marked. */
export function hunksOf(diff: string): PatchLine[][] {
  return parsePatch(diff)
    .flatMap(({ hunks }) => hunks)
    .map(({ lines, oldStart, newStart }) => {
      const textOf = (sign: string): string =>
        lines.flatMap((line) => (line[0] === sign || line[0] === ' ' ? [`${line.slice(1)}\n`] : [])).join('');
      const starts = { before: oldStart, after: newStart };
      return compareLines(textOf('-'), textOf('+')).flatMap(({ kind, pairs }): PatchLine[] => {
        const linesOf = (side: 'before' | 'after'): Line[] =>
          pairs.flatMap(({ [side]: line }) => (line ? [{ ...line, number: line.number + starts[side] - 1 }] : []));
        if (kind !== 'changed') return linesOf('after').map((line) => ({ line }));
        return (['before', 'after'] as const).flatMap((side) => linesOf(side).map((line) => ({ side, line })));
      });
    });
}
