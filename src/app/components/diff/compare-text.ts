import { diffLines, diffWordsWithSpace } from 'diff';

export interface Piece {
  text: string;
  isChanged: boolean;
}

export interface Line {
  number: number;
  pieces: Piece[];
  /** It ends its text with no newline, and the other text has one. */
  lacksNewline?: boolean;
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
const MOST_WORD_EDITS = 200;

export function compareWords(before: string, after: string): { before: Piece[]; after: Piece[] } {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_WORD_EDITS });
  const hasWordInCommon = changes?.some(({ added, removed, value }) => !added && !removed && /\w/.test(value));
  // Marking every word would say no more than marking none.
  if (!changes || !(hasWordInCommon || withoutSpace(before) === withoutSpace(after)))
    return { before: [{ text: before, isChanged: false }], after: [{ text: after, isChanged: false }] };
  return {
    before: changes.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, isChanged: removed })),
    after: changes.filter(({ removed }) => !removed).map(({ value, added }) => ({ text: value, isChanged: added })),
  };
}

export function compareLines(before: string, after: string): Hunk[] {
  const runs = runsOf(before, after);
  const last = { before: 0, after: 0 };
  const unended = { before: unendedLine(before, after), after: unendedLine(after, before) };
  const numbered = (side: keyof LinePair, lines: Piece[][]): Line[] =>
    lines.map((pieces) => ({ number: ++last[side], pieces, lacksNewline: last[side] === unended[side] }));
  return runs
    .flatMap((run, index): Omit<Hunk, 'id'>[] => {
      const words = wordsOf(run);
      const left = numbered('before', words.before);
      const right = numbered('after', words.after);
      const length = Math.max(left.length, right.length);
      const pairs = Array.from({ length }, (_, row) => ({ before: left[row], after: right[row] }));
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

/** The number of the last line, if only the other text ends in a newline. */
function unendedLine(text: string, other: string): number | undefined {
  return !text.endsWith('\n') && other.endsWith('\n') ? linesOf(text).length : undefined;
}

function wordsOf({ isChanged, before, after }: Run): Record<keyof LinePair, Piece[][]> {
  if (!isChanged || before.length === 0 || after.length === 0) {
    const unmarked = (text: string): Piece[] => [{ text, isChanged: false }];
    return { before: before.map(unmarked), after: after.map(unmarked) };
  }
  if (before.length === after.length) {
    const lines = before.map((line, index) => compareWords(line, after[index] ?? ''));
    return { before: lines.map((line) => line.before), after: lines.map((line) => line.after) };
  }
  // Words are compared across the whole run, so that an inserted line does not pair its neighbours wrongly.
  const words = compareWords(before.join('\n'), after.join('\n'));
  return { before: splitAtLineEnds(words.before), after: splitAtLineEnds(words.after) };
}

function splitAtLineEnds(pieces: readonly Piece[]): Piece[][] {
  const lines: Piece[][] = [[]];
  for (const { text, isChanged } of pieces) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push({ text: part, isChanged });
    }
  }
  return lines;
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

function withoutSpace(text: string): string {
  return text.replace(/[\s\p{Cf}]/gu, '');
}
