import type { Piece } from './compare-text.ts';
import { type Invisible, invisiblesIn } from './invisible.ts';
import type { Token } from './syntax.ts';

/** A stretch of a line that looks the same throughout. */
export interface Span extends Piece {
  from: number;
  syntax?: string;
  invisible?: Invisible;
}

interface Range {
  from: number;
  to: number;
}

/** Lays a line's changed words, its syntax and its invisible characters over one another. */
export function spansOf(pieces: readonly Piece[], tokens: readonly Token[], isIndented: boolean): Span[] {
  let line = '';
  const words = pieces.map(({ text, isChanged }) => {
    const from = line.length;
    line += text;
    return { from, to: line.length, isChanged, isBlank: text.trim() === '' };
  });
  const invisibles = invisiblesIn(line, { isIndented });
  const cuts = [...new Set([...words, ...tokens, ...invisibles].flatMap(({ from, to }) => [from, to]))];
  cuts.sort((a, b) => a - b);
  const [wordAt, tokenAt, invisibleAt] = [cursorOver(words), cursorOver(tokens), cursorOver(invisibles)];
  return cuts.slice(0, -1).map((from, index) => {
    const to = cuts[index + 1] ?? from;
    const { isChanged = false, isBlank = false } = wordAt(from) ?? {};
    // One space against two is a difference too.
    const space = isChanged && isBlank ? { from, to, name: 'space' } : undefined;
    return {
      from,
      text: line.slice(from, to),
      isChanged,
      syntax: tokenAt(from)?.kind,
      invisible: invisibleAt(from) ?? space,
    };
  });
}

/** Finds the range at each of a rising series of offsets. */
function cursorOver<T extends Range>(ranges: readonly T[]): (offset: number) => T | undefined {
  let index = 0;
  return (offset) => {
    while ((ranges[index]?.to ?? Number.POSITIVE_INFINITY) <= offset) index++;
    const range = ranges[index];
    return range && range.from <= offset ? range : undefined;
  };
}
