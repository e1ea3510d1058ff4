// One edit to the syntax. Those to one list, object or body are laid out together, since they share commas and lines.
import type { Expression } from '../../core/codegen/syntax.ts';
import { oncePerObject } from '../../core/collections.ts';
import type { Body, ObjectSyntax, Range, Tuple } from '../parse/syntax.ts';
import type { TextEdit } from './text-edits.ts';

/** Its range is what stands between its brackets. */
export interface Container extends Range {
  kind: 'tuple' | 'object' | 'body';
  items: readonly Range[];
}

export type Edit = Replacement | Removal | Insertion | Embedded;

interface Aimed {
  /** Where the value that it changes is written. */
  target: Range;
}

export interface Replacement extends Aimed {
  kind: 'replace';
  edits: readonly TextEdit[];
}

/** Edits to the JSON in a string, which is written again once all of them are made. */
export interface Embedded extends Aimed {
  kind: 'embedded';
  edits: readonly Edit[];
  write(text: string): readonly Edit[];
}

export interface Removal extends Aimed {
  kind: 'remove';
  container: Container;
  item: Range;
}

export interface Insertion extends Aimed {
  kind: 'insert';
  container: Container;
  /** Absent in a list. */
  name?: string;
  value: Expression;
  isBlock?: boolean;
  /** It is one more block of a kind that there may be many of. */
  isRepeated?: boolean;
  /** The item that it follows, or null to come first. By default it comes last. */
  after?: Range | null;
}

export const containerOf = oncePerObject((node: Tuple | ObjectSyntax | Body): Container => {
  const { file, start, end } = node;
  if ('kind' in node) return { kind: node.kind, file, start: start + 1, end: end - 1, items: node.items };
  // An override file adds to a body from elsewhere.
  const items = [...node.attributes, ...node.blocks]
    .filter((item) => item.file === file)
    .sort((a, b) => a.start - b.start);
  if (!file.path.endsWith('.json')) return { kind: 'body', file, start, end, items };
  const text = file.text.slice(start, end);
  const isEnclosed = text.trimStart().startsWith('{');
  return isEnclosed
    ? { kind: 'object', file, start: start + text.indexOf('{') + 1, end: start + text.lastIndexOf('}'), items }
    : { kind: 'object', file, start, end, items };
});

/** The same for one place in any parse of the file. */
export function placeOf({ file, start }: Range): string {
  return `${start} ${file.path}`;
}

/** The same for edits that do the same, as when one literal feeds several fields. */
export const identityOf: (edit: Edit) => string = oncePerObject((edit: Edit): string => {
  if (edit.kind === 'replace') return JSON.stringify([placeOf(edit.target), edit.edits]);
  if (edit.kind === 'embedded') return JSON.stringify([placeOf(edit.target), edit.edits.map(identityOf)]);
  if (edit.kind === 'remove') return placeOf(edit.item);
  return JSON.stringify([placeOf(edit.container), edit.name, edit.value, edit.after?.start]);
});
