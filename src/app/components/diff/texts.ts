import { compareLines, type Hunk, type LinePair } from './compare-text.ts';
import { indentJson, languageOf, type Token, tokensByLine } from './syntax.ts';

const LONGEST_INLINE_JSON = 80;

interface ComparedTexts {
  hunks: Hunk[];
  /** They are JSON that came on one line. */
  isIndented: boolean;
  tokens: Record<keyof LinePair, Token[][]>;
  /** How many lines of each side are changed. */
  tallies: Record<keyof LinePair, number>;
}

/** Whether two texts read better line by line than in two cells. */
export function needsLines(before: string, after: string): boolean {
  return before.includes('\n') || after.includes('\n') || isPackedJson(before, after);
}

function isPackedJson(...texts: string[]): boolean {
  return (
    texts.every((text) => !text.includes('\n') && languageOf(text) === 'json') &&
    texts.some(({ length }) => length > LONGEST_INLINE_JSON)
  );
}

/** A log format only looks like JSON, and a space outside its quotes can matter. */
function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function compareTexts(before: string, after: string): ComparedTexts {
  const language = languageOf(before, after);
  // Where only spacing differs, indenting would hide the difference.
  const isIndented =
    isPackedJson(before, after) && [before, after].every(isJson) && indentJson(before) !== indentJson(after);
  const [left, right] = isIndented ? [indentJson(before), indentJson(after)] : [before, after];
  const hunks = compareLines(left, right);
  const changed = hunks.flatMap(({ kind, pairs }) => (kind === 'changed' ? pairs : []));
  const tally = (side: keyof LinePair): number => changed.filter((pair) => pair[side]).length;
  return {
    hunks,
    isIndented,
    tokens: { before: tokensByLine(left, language), after: tokensByLine(right, language) },
    tallies: { before: tally('before'), after: tally('after') },
  };
}
