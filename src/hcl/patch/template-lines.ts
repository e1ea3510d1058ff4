// Changing the literal lines of a template or a heredoc, so that it gives another text.
import { diffArrays } from 'diff';
import { endOfInterpolation } from './format-lines.ts';
import { matchAt, type Span, type TextEdit } from './text-edits.ts';
import { escapeTemplate } from './write.ts';

interface SourceLine extends Span {
  /** What it gives. Absent when anything in it is interpolated. */
  text?: string;
}

/** A comparison takes time with the square of the lines that differ. */
const MOST_CHANGED_LINES = 2000;
const PIECE = /\$\$\{|%%\{|[$%]\{|[^$%\n]+|./sy;

/**
 * `body` is the template in `source`, and `indent` what a `<<-` heredoc takes off each line.
 * Gives an offset in place of edits when the line there would have to change, and is not literal.
 */
export function editLines(source: string, body: Span, indent: string, from: string, to: string): TextEdit[] | number {
  const lines = sourceLines(source, body, indent);
  const write = (added: string[]): string =>
    added.map((line) => (line.trim() === '' ? line : indent + escapeTemplate(line))).join('');
  const [before, after] = [splitLines(from), splitLines(to)];
  const written = pairs(
    lines.map(({ text }) => text),
    before,
  );
  const edits: TextEdit[] = [];

  for (const { start, end, added } of hunks(before, after)) {
    const lineFor = (index: number): SourceLine | undefined => lines[written.get(index) ?? -1];
    const removed = before.slice(start, end).map((_, index) => lineFor(start + index));
    const next = end === before.length ? body.end : lineFor(end)?.start;
    const at = removed[0]?.start ?? (start === 0 ? body.start : lineFor(start - 1)?.end) ?? next;
    if (at === undefined || removed.includes(undefined)) {
      const computed = lines.find((line) => line.text === undefined && line.start >= (at ?? body.start));
      return computed?.start ?? body.start;
    }
    edits.push({ start: at, end: at, text: write(added) });
    for (const line of removed) if (line) edits.push({ start: line.start, end: line.end, text: '' });
  }
  return edits;
}

function sourceLines(source: string, body: Span, indent: string): SourceLine[] {
  const lines: SourceLine[] = [];
  for (let at = body.start; at < body.end; ) {
    const start = at;
    let isLiteral = true;
    for (let piece = ''; piece !== '\n' && at < body.end; ) {
      piece = matchAt(PIECE, source, at) ?? '\n';
      at += piece.length;
      if (piece === '${' || piece === '%{') [at, isLiteral] = [endOfInterpolation(source, at), false];
    }
    const line = source.slice(start, at);
    const text = (line.trim() === '' ? line : line.slice(indent.length)).replace(/([$%])\1\{/g, '$1{');
    lines.push({ start, end: at, text: isLiteral ? text : undefined });
  }
  return lines;
}

function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** For each item of `b` that `a` has too, in order, its index in `a`. */
export function pairs<T>(a: readonly T[], b: readonly T[]): Map<number, number> {
  const paired = new Map<number, number>();
  let [inA, inB] = [0, 0];
  for (const { added, removed, count } of diffArrays([...a], [...b], { maxEditLength: MOST_CHANGED_LINES }) ?? []) {
    if (!added && !removed) for (let index = 0; index < count; index++) paired.set(inB + index, inA + index);
    if (!added) inA += count;
    if (!removed) inB += count;
  }
  return paired;
}

/** The stretches of `before` that are not in `after`, each with what stands in its place. */
export function hunks<T>(before: readonly T[], after: readonly T[]): (Span & { from: number; added: T[] })[] {
  const found: (Span & { from: number; added: T[] })[] = [];
  let [start, from] = [0, 0];
  for (const [inAfter, inBefore] of [...pairs(before, after), [after.length, before.length] as const]) {
    if (inBefore > start || inAfter > from)
      found.push({ start, end: inBefore, from, added: after.slice(from, inAfter) });
    [start, from] = [inBefore + 1, inAfter + 1];
  }
  return found;
}
