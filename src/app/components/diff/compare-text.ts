import { diffLines, diffWordsWithSpace } from 'diff';

export interface Piece {
  text: string;
  isChanged: boolean;
}

export interface Line {
  number: number;
  pieces: Piece[];
}

export interface LinePair {
  before?: Line;
  after?: Line;
}

/** A run of lines that are all changed, all context, or all far enough from a change to be folded away. */
export interface Hunk {
  id: number;
  kind: 'changed' | 'context' | 'folded';
  pairs: LinePair[];
}

const CONTEXT_LINES = 3;
// Comparing is quadratic at worst. Past these limits, all of the text is shown as replaced rather than freezing the page.
const MOST_LINE_EDITS = 2000;
const MOST_WORD_EDITS = 60;

export function compareWords(before: string, after: string): { before: Piece[]; after: Piece[] } {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_WORD_EDITS });
  if (!changes) return { before: [{ text: before, isChanged: true }], after: [{ text: after, isChanged: true }] };
  return {
    before: changes.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, isChanged: removed })),
    after: changes.filter(({ removed }) => !removed).map(({ value, added }) => ({ text: value, isChanged: added })),
  };
}

export function compareLines(before: string, after: string): Hunk[] {
  const runs = runsOf(before, after);
  const last = { before: 0, after: 0 };
  const lineOn = (side: keyof LinePair, pieces: Piece[]): Line => ({ number: ++last[side], pieces });
  const pairOf = (left?: string, right?: string): LinePair => {
    if (left === undefined) return { after: lineOn('after', [{ text: right ?? '', isChanged: false }]) };
    if (right === undefined) return { before: lineOn('before', [{ text: left, isChanged: false }]) };
    const words = compareWords(left, right);
    return { before: lineOn('before', words.before), after: lineOn('after', words.after) };
  };
  return runs
    .flatMap((run, index): Omit<Hunk, 'id'>[] => {
      const length = Math.max(run.before.length, run.after.length);
      const pairs = Array.from({ length }, (_, row) => pairOf(run.before[row], run.after[row]));
      if (run.isChanged) return [{ kind: 'changed', pairs }];
      const start = index === 0 ? 0 : CONTEXT_LINES;
      const end = index === runs.length - 1 ? length : length - CONTEXT_LINES;
      if (end - start < 2) return [{ kind: 'context', pairs }];
      return [
        { kind: 'context', pairs: pairs.slice(0, start) },
        { kind: 'folded', pairs: pairs.slice(start, end) },
        { kind: 'context', pairs: pairs.slice(end) },
      ];
    })
    .filter(({ pairs }) => pairs.length > 0)
    .map((hunk, id) => ({ id, ...hunk }));
}

interface Run {
  isChanged: boolean;
  before: string[];
  after: string[];
}

function runsOf(before: string, after: string): Run[] {
  const changes = diffLines(before, after, { maxEditLength: MOST_LINE_EDITS });
  if (!changes) return [{ isChanged: true, before: linesOf(before), after: linesOf(after) }];
  const runs: Run[] = [];
  for (const { value, added, removed } of changes) {
    const lines = linesOf(value);
    const previous = runs.at(-1);
    if (added && previous?.isChanged) previous.after = lines;
    else runs.push({ isChanged: added || removed, before: added ? [] : lines, after: removed ? [] : lines });
  }
  return runs;
}

function linesOf(text: string): string[] {
  return text.replace(/\n$/, '').split('\n');
}
