// Keeps an edited file as `terraform fmt` would have it, as far as it was so before.
import { type Line, linesOf } from './format-lines.ts';
import { applyEdits, type TextEdit } from './text-edits.ts';

type Cell = 'equals' | 'comment';

/** Changes only blank space, and none in a group of lines that its author had laid out another way. */
export function keepFormatted(before: string, after: string): string {
  const isIndented = indentation(before).length === 0;
  const indented = isIndented ? applyEdits(after, indentation(after)) : after;
  return aligned(before, aligned(before, indented, 'equals'), 'comment');
}

function aligned(before: string, after: string, cell: Cell): string {
  const untidy = groupsOf(before, cell).filter((group) => alignment(before, group, cell).length > 0);
  const left = new Set(untidy.flat().map(({ start, end }) => before.slice(start, end)));
  const groups = groupsOf(after, cell).filter(
    (group) => !group.some(({ start, end }) => left.has(after.slice(start, end))),
  );
  return applyEdits(
    after,
    groups.flatMap((group) => alignment(after, group, cell)),
  );
}

/** Runs of lines that all have this cell. The `=` before a value of several lines is in line with no other. */
function groupsOf(text: string, cell: Cell): Line[][] {
  const groups: Line[][] = [[]];
  for (const line of linesOf(text)) {
    if (line[cell] === undefined) groups.push([]);
    else if (cell === 'equals' && line.isContinued) groups.push([line], []);
    else groups.at(-1)?.push(line);
  }
  return groups.filter((group) => group.length > 0);
}

function alignment(text: string, group: readonly Line[], cell: Cell): TextEdit[] {
  const gaps = group.map((line) => {
    const end = line[cell] ?? line.end;
    const lead = text.slice(line.start, end).trimEnd();
    return { start: line.start + lead.length, end, width: widthOf(lead) };
  });
  const column = gaps.reduce((widest, { width }) => Math.max(widest, width), 0) + 1;
  return gaps
    .map(({ start, end, width }) => ({ start, end, text: ' '.repeat(column - width) }))
    .filter((edit) => changes(text, edit));
}

/** A line is indented one step, however many brackets the line above it opens. */
function indentation(text: string): TextEdit[] {
  const open: number[] = [];
  const edits = linesOf(text).map(({ start, first, end, opened }) => {
    for (let closing = -opened; closing > 0 && open.length > 0; ) {
      closing -= open.pop() ?? 0;
      if (closing < 0) open.push(-closing);
    }
    const edit = { start, end: first, text: first === end ? '' : '  '.repeat(open.length) };
    if (opened > 0) open.push(opened);
    return edit;
  });
  return edits.filter((edit) => changes(text, edit));
}

function changes(text: string, edit: TextEdit): boolean {
  return text.slice(edit.start, edit.end) !== edit.text;
}

const graphemes = new Intl.Segmenter();

function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...graphemes.segment(text)].length;
}
