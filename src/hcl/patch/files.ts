// The files as they are with a set of edits.
import type { FileChange } from '../../core/code/code.ts';
import { groupBy } from '../../core/collections.ts';
import type { SourceFile } from '../parse/syntax.ts';
import { type Edit, type Embedded, type Insertion, identityOf, placeOf } from './edit.ts';
import { merged } from './expressions.ts';
import { keepFormatted } from './format.ts';
import { layOut } from './layout.ts';
import { applyEdits, type TextEdit } from './text-edits.ts';
import { styleOf } from './write.ts';

export function filesWith(edits: readonly Edit[]): FileChange[] {
  const distinct = new Map(spelledOut(edits).map((edit) => [identityOf(edit), edit])).values();
  return [...groupBy(distinct, (edit) => fileOf(edit).path)]
    .flatMap(([path, inFile]) => {
      const before = inFile[0] ? fileOf(inFile[0]).text : '';
      const edited = applyEdits(before, outermost(textEdits(inFile)));
      const after = /\.(tf|tofu|tfvars)$/.test(path) ? keepFormatted(before, edited) : edited;
      return after === before ? [] : { path, before, after };
    })
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

type Direct = Exclude<Edit, Embedded>;

function spelledOut(edits: readonly Edit[]): Direct[] {
  const embedded = groupBy(
    edits.filter((edit) => edit.kind === 'embedded'),
    ({ target }) => placeOf(target),
  );
  const written = [...embedded.values()].flatMap((same) => {
    const [document] = filesWith(same.flatMap((edit) => edit.edits));
    return (document && same[0]?.write(document.after)) ?? [];
  });
  return [...edits, ...written].filter((edit) => edit.kind !== 'embedded');
}

function fileOf(edit: Direct): SourceFile {
  return (edit.kind === 'replace' ? edit.target : edit.container).file;
}

function textEdits(edits: readonly Direct[]): TextEdit[] {
  const structural = edits.filter((edit) => edit.kind !== 'replace');
  const laidOut = [...groupBy(structural, ({ container }) => placeOf(container)).values()].flatMap((group) => {
    const container = group[0]?.container;
    if (!container) return [];
    const removed = new Set(group.flatMap((edit) => (edit.kind === 'remove' ? edit.item.start : [])));
    const added = joined(group.filter((edit) => edit.kind === 'insert'));
    return layOut({ container, removed, added, style: styleOf(container.file) });
  });
  return [...edits.flatMap((edit) => (edit.kind === 'replace' ? edit.edits : [])), ...laidOut];
}

/** A name is set once, however many changes bring a part of its value. New attributes come before new blocks. */
function joined(insertions: readonly Insertion[]): Insertion[] {
  const byName = groupBy(insertions, (one) =>
    one.name === undefined || one.isRepeated ? identityOf(one) : `=${one.name}`,
  );
  return [...byName.values()]
    .flatMap((same) => (same[0] ? { ...same[0], value: merged(same.map(({ value }) => value)) } : []))
    .sort((a, b) => Number(a.isBlock ?? false) - Number(b.isBlock ?? false));
}

/** An edit inside something that is removed or replaced has nothing left to change. */
function outermost(edits: readonly TextEdit[]): TextEdit[] {
  let done = 0;
  return edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .filter(({ start, end, text }) => {
      if (start < done && text !== '') return false;
      done = Math.max(done, end);
      return true;
    });
}
