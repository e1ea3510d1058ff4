// The lines in which two long texts differ, for a terminal or for Markdown.
import { structuredPatch } from 'diff';
import { readableText, type Value } from '../value/value.ts';
import { count } from './words.ts';

export interface DiffSize {
  lines: number;
  width: number;
}

const SHORT: DiffSize = { lines: 12, width: 120 };
export const WHOLE: DiffSize = { lines: Number.POSITIVE_INFINITY, width: Number.POSITIVE_INFINITY };

const LONGEST_INLINE_TEXT = 58;
/** Comparing is quadratic at worst. Past this, all of the text is shown as replaced. */
const MOST_EDITS = 2000;
const LEAD = 30;
const UNSEEN = /[^\S \t]|[^\P{C}\t]/gu;

/** Each line starts with `-`, `+`, a space or `@@`. It is empty unless both are readable texts, and one is long. */
export function lineDiff(from: Value | undefined, to: Value | undefined, size = SHORT): string[] {
  const [before, after] = [readableText(from), readableText(to)];
  if (before === undefined || after === undefined || before === after || ![before, after].some(isLong)) return [];
  const lines = hunksOf(before, after).flatMap(({ start, lines }) => [
    ...(before.includes('\n') || after.includes('\n') ? [`@@ line ${start}`] : []),
    ...fitted(lines, size.width),
  ]);
  if (lines.length <= size.lines) return lines;
  const more = lines.slice(size.lines).filter((line) => /^[-+]/.test(line)).length;
  return [...lines.slice(0, size.lines), ...(more > 0 ? [`@@ and ${count(more, 'more changed line')}`] : [])];
}

function isLong(text: string): boolean {
  return text.length > LONGEST_INLINE_TEXT || text.includes('\n');
}

function hunksOf(before: string, after: string): { start: number; lines: string[] }[] {
  // A last line is then like any other, and one newline more is an empty line more.
  const ending = before.endsWith('\n') && after.endsWith('\n') ? '' : '\n';
  const options = { context: 1, maxEditLength: MOST_EDITS };
  const patch = structuredPatch('', '', before && before + ending, after && after + ending, '', '', options);
  const marked = (mark: string, text: string): string[] => text.split('\n').map((line) => mark + line);
  return (
    patch?.hunks.map(({ oldStart, lines }) => ({ start: oldStart, lines })) ?? [
      { start: 1, lines: [...marked('-', before), ...marked('+', after)] },
    ]
  );
}

/** Long lines are cut around the first place where the hunk's sides part. */
function fitted(lines: readonly string[], width: number): string[] {
  const [removed = '', added = ''] = ['-', '+'].map((mark) => lines.find((line) => line.startsWith(mark)));
  let same = 1;
  while (same < removed.length && removed[same] === added[same]) same++;
  const skipped = same > width - LEAD ? same - LEAD : 0;
  return lines.map((line) => {
    const start = line.length > Math.max(width, skipped) && !line.startsWith(' ') ? skipped : 0;
    const text = line.slice(1 + start, 1 + start + width);
    const [head, tail] = [start > 0, line.length > 1 + start + width].map((isCut) => (isCut ? '…' : ''));
    return `${line.charAt(0)} ${head}${spelledOut(text)}${tail}`.trimEnd() || ' ';
  });
}

/** Or a no-break space would make two lines that look the same. */
function spelledOut(text: string): string {
  return text
    .replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)
    .replaceAll('\t', '⇥ ')
    .replace(/(?<! ) +$/, (spaces) => '·'.repeat(spaces.length));
}
