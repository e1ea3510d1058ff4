// The text that adding and removing items takes: their lines or their commas, as the neighbours have them.
import { attribute, list, mapping } from '../../core/codegen/syntax.ts';
import { groupBy } from '../../core/collections.ts';
import type { Range } from '../parse/syntax.ts';
import { startOfOwnComment } from './comments.ts';
import type { Container, Insertion } from './edit.ts';
import { indentAt, insertion, matchAt, startOfOwnLine, type TextEdit } from './text-edits.ts';
import { deeper, type Style, write, writeItem, writeMember } from './write.ts';

export interface Rearrangement {
  container: Container;
  /** Where the items that go start. */
  removed: ReadonlySet<number>;
  added: readonly Insertion[];
  style: Style;
}

/** An item that stays, or a new one. */
type Entry = { item: Range } | { added: Insertion; after: Range | undefined };

const COMMA = /[ \t]*,/y;
const REST_OF_LINE = /[ \t]*(?:,[ \t]*)?(?:\/\*(?:(?!\*\/).)*\*\/[ \t]*)?(?:(?:#|\/\/)[^\r\n]*)?(?:\r?\n|$)/y;

export function layOut(change: Rearrangement): TextEdit[] {
  const { file, items, kind, start, end } = change.container;
  const isOnOwnLines = (item: Range): boolean =>
    startOfOwnLine(file.text, item.start) !== undefined && endOfLine(item) !== undefined;
  const isFile = kind === 'body' && end === file.text.length;
  const isTall = isFile || file.text.slice(start, end).includes('\n');
  if (isTall && items.every(isOnOwnLines)) return byLines(change);
  return kind === 'body' ? unfolded(change) : inline(change);
}

function entriesOf({ container: { items }, removed, added }: Rearrangement): Entry[] {
  const anchorOf = ({ after }: Insertion): string => String((after === undefined ? items.at(-1) : after)?.start);
  const byAnchor = groupBy(added, anchorOf);
  return [undefined, ...items].flatMap((item): Entry[] => [
    ...(item && !removed.has(item.start) ? [{ item }] : []),
    ...(byAnchor.get(String(item?.start)) ?? []).map((one) => ({ added: one, after: item })),
  ]);
}

function byLines(change: Rearrangement): TextEdit[] {
  const { container, removed, style } = change;
  const { file, items, kind } = container;
  const { text } = file;
  const [first] = items;
  const last = items.at(-1);
  const isFile = kind === 'body' && container.end === text.length;
  const indent = first ? indentAt(text, first.start) : isFile ? '' : indentAt(text, container.start) + style.step;
  const hasComma = (item: Range): boolean => matchAt(COMMA, text, item.end) !== undefined;
  const isSeparated = kind === 'tuple' || style.syntax !== 'hcl' || (first !== undefined && hasComma(first));
  const endsInComma = last ? hasComma(last) : kind === 'tuple' && style.syntax === 'hcl';
  const isSpaced = spacesBlocks(container);
  const top = first
    ? startOfOwnLine(text, first.start)
    : isFile
      ? text.length
      : text.lastIndexOf('\n', container.end) + 1;

  const entries = entriesOf(change);
  const edits = entries.flatMap((entry, index): TextEdit | TextEdit[] => {
    const needsComma = isSeparated && (endsInComma || index < entries.length - 1);
    if ('item' in entry) {
      const { item } = entry;
      if (item === last && needsComma && !hasComma(item)) return insertion(item.end, ',');
      const comma =
        index === entries.length - 1 && !needsComma && item !== last ? matchAt(COMMA, text, item.end) : undefined;
      return comma ? { start: item.end, end: item.end + comma.length, text: '' } : [];
    }
    const at = (entry.after ? endOfLine(entry.after) : top) ?? container.end;
    const above = entries[index - 1];
    const followsLines =
      isFile && above && 'item' in above && text.slice(above.item.start, above.item.end).includes('\n');
    const gap = (entry.added.isBlock && isSpaced && index > 0) || followsLines ? style.newline : '';
    const line = gap + indent + writeEntry(entry.added, container, { ...style, indent }) + (needsComma ? ',' : '');
    const isUnended = at === text.length && /[^\n\uFEFF]$/.test(text.slice(-1));
    return insertion(
      at,
      isUnended ? style.newline + line + (line.includes('<<') ? style.newline : '') : line + style.newline,
    );
  });
  const replaced = new Set(entries.flatMap((entry) => ('after' in entry ? (entry.after?.start ?? []) : [])));
  return [...removedLines(container, removed, replaced), ...edits];
}

/** A blank line goes too, where it would be left beside another or at either end. */
function removedLines(container: Container, removed: ReadonlySet<number>, replaced: ReadonlySet<number>): TextEdit[] {
  const { text } = container.file;
  const runs: (TextEdit & { isReplaced?: boolean })[] = [];
  for (const [index, item] of container.items.entries()) {
    if (!removed.has(item.start)) continue;
    const isReplaced = replaced.has(item.start);
    const comment = isReplaced ? undefined : startOfOwnComment(container, index);
    const [start = item.start, end = item.end] = [comment ?? startOfOwnLine(text, item.start), endOfLine(item)];
    const run = runs.at(-1);
    if (run && !run.isReplaced && text.slice(run.end, start).trim() === '') Object.assign(run, { end, isReplaced });
    else runs.push({ start, end, text: '', isReplaced });
  }
  return runs.map(({ start, end, isReplaced }) => {
    const above = text.slice(Math.max(0, start - 4), start);
    const [blankAbove, blankBelow] = [/\n(\r?\n)$/.exec(above)?.[1], matchAt(/\r?\n/y, text, end)];
    const isLast = matchAt(/[ \t]*(?:[}\]]|$)/y, text, end) !== undefined;
    if (blankAbove && (blankBelow || isLast)) return { start: start - blankAbove.length, end, text: '' };
    const isFirst = /(?:^\uFEFF?|[[{]\r?\n)$/.test(above) && !isReplaced;
    return { start, end: end + (isFirst ? (blankBelow?.length ?? 0) : 0), text: '' };
  });
}

/** Whether its blocks have a blank line before them, as is usual. */
function spacesBlocks({ file, items }: Container): boolean {
  const gaps = items.flatMap((item, index) =>
    'body' in item && index > 0 ? file.text.slice(items[index - 1]?.end, item.start) : [],
  );
  return gaps.filter((gap) => /\n\s*\n/.test(gap)).length * 2 >= gaps.length;
}

function inline(change: Rearrangement): TextEdit[] {
  const { container, removed } = change;
  const { file, items, start, end } = container;
  const entries = entriesOf(change);
  if (items.length === 0) return filled(change);
  if (entries.length === 0 && !/#|\/[/*]/.test(gapsOf(container))) return [{ start, end, text: '' }];

  const style = { ...change.style, isInline: true };
  const lastKept = items.findLastIndex((item) => !removed.has(item.start));
  const edits = items.flatMap((item, index): TextEdit[] => {
    if (!removed.has(item.start)) return [];
    const [previous, next] = [items[index - 1], items[index + 1]];
    // An item takes the comma after it along. Those at the end have none, and take the one before.
    const [from, to] = index < lastKept ? [item.end, next?.start] : [previous?.end, item.start];
    const gap = from === undefined || to === undefined ? '' : file.text.slice(from, to);
    const own = { start: item.start, end: item.end, text: '' };
    if (from === undefined || to === undefined) return [own];
    const comma = from + (matchAt(COMMA, file.text, from)?.length ?? 0);
    return [own, { start: from, end: /#|\/[/*]/.test(gap) ? comma : to, text: '' }];
  });

  let previous: Range | undefined;
  for (const [index, entry] of entries.entries()) {
    if ('item' in entry) {
      previous = entry.item;
      continue;
    }
    const text = writeEntry(entry.added, container, style);
    const comma = index < entries.length - 1 ? ', ' : '';
    edits.push(previous ? insertion(previous.end, `, ${text}`) : insertion(items[0]?.start ?? start, text + comma));
  }
  return edits;
}

function gapsOf({ file, items, start, end }: Container): string {
  return [...items, undefined]
    .map((item, index) => file.text.slice(items[index - 1]?.end ?? start, item?.start ?? end))
    .join('');
}

/** For `[]` and `{}`. */
function filled({ container, added, style }: Rearrangement): TextEdit[] {
  const { file, start, end, kind } = container;
  const value =
    kind === 'tuple'
      ? list(added.map((one) => one.value))
      : mapping(added.map(({ name = '', value }) => attribute(name, value)));
  const text = write(value, { ...style, ...styleAt({ file, start: start - 1, end: end + 1 }) }).slice(1, -1);
  const comment = file.text.slice(start, end);
  return [{ start: comment.trim() === '' ? start : end, end, text }];
}

/** A block on one line has room for one attribute, and for no block. */
function unfolded(change: Rearrangement): TextEdit[] {
  const { container, removed, added } = change;
  const { file, items, start, end } = container;
  const outer = { ...change.style, indent: indentAt(file.text, start) };
  const inner = deeper(outer);
  const lines = added.map((one) => inner.newline + inner.indent + writeEntry(one, container, inner)).join('');
  const close = lines && lines + outer.newline + outer.indent;
  const kept = items.find((item) => !removed.has(item.start));
  if (!kept) return [{ start, end, text: gapsOf(container).trim() + close }];
  return [
    {
      start,
      end: kept.start - file.text.slice(start, kept.start).trimStart().length,
      text: inner.newline + inner.indent,
    },
    { start: kept.end + file.text.slice(kept.end, end).trimEnd().length, end, text: close },
  ];
}

/** A value that shares its line with what encloses it stays on that line. */
export function styleAt({ file: { text }, end }: Range): Partial<Style> {
  const isInline = matchAt(/\)*/y, text, end);
  const endsLine = matchAt(REST_OF_LINE, text, end + (isInline?.length ?? 0)) !== undefined;
  return endsLine ? { indent: indentAt(text, end - 1) } : { isInline: true };
}

function writeEntry({ name, value, isBlock }: Insertion, { kind, items, file }: Container, style: Style): string {
  const model = items.at(-1);
  if (kind === 'body' && name !== undefined) return writeMember({ ...attribute(name, value), isBlock }, style);
  const sample = model ? file.text.slice(model.start, Math.min(model.end, model.start + 200)) : '';
  const like = { ...style, isInline: style.isInline || (/[{]/.test(sample) && !sample.includes('\n')) };
  // Inside jsonencode(), keys are often spelt as JSON's.
  const [, quote, colon] =
    (name === undefined ? /^\{\s*("?)[^\s"]+"?(\s*:\s*)?/ : /^("?)[^\s"]+"?(\s*:\s*)?/).exec(sample) ?? [];
  const spelt = colon ? { ...like, assign: style.syntax === 'hcl' ? ' : ' : colon, quotesKeys: quote === '"' } : like;
  if (name === undefined) return write(value, spelt);
  const quotesKeys = style.quotesKeys || (/^"[A-Za-z_][\w-]*"/.test(sample) && quote === '"');
  return quotesKeys && !spelt.quotesKeys
    ? `${write(name, spelt)}${spelt.assign}${write(value, spelt)}`
    : writeItem(name, value, spelt);
}

function endOfLine({ file, end }: Range): number | undefined {
  const rest = matchAt(REST_OF_LINE, file.text, end);
  return rest === undefined ? undefined : end + rest.length;
}
