// Changing JSON that the code spells as text, in a heredoc, a string or a template file.
import type { CodeChange } from '../../core/code/code.ts';
import { oncePerObject } from '../../core/collections.ts';
import { documentIn } from '../evaluate/json-documents.ts';
import type { Traced, TracedScalar } from '../evaluate/traced.ts';
import type { Walk } from '../trace/code.ts';
import { walkFrom } from '../trace/walk.ts';
import type { Edit } from './edit.ts';
import { filesWith } from './files.ts';
import { computed, isObjection, type Options } from './options.ts';
import { set } from './set.ts';

const asFile = oncePerObject((text: TracedScalar): Traced => {
  const file = { path: 'document.json', text: String(text.value) };
  return { ...text, insteadOf: undefined, origin: { kind: 'file', node: { file, start: 0, end: file.text.length } } };
});

/** The text is edited as if it were a file, and then set. Undefined when the path leads into no such text. */
export function throughText(
  { values, rest }: Walk,
  change: CodeChange,
  optionsAlong: (walk: Walk, change: CodeChange) => Options,
): Options | undefined {
  const index = values.findIndex(
    (value) => value.kind === 'scalar' && ['template', 'written'].includes(value.origin.kind),
  );
  const text = values[index];
  const isInside = index < values.length - 1 || rest.length > 0;
  if (text?.kind !== 'scalar' || typeof text.value !== 'string' || !isInside || !documentIn(asFile(text)))
    return undefined;
  const path = change.path.slice(index);
  const options = optionsAlong(walkFrom(asFile(text), path), { ...change, path, blockDepth: 0 });
  const [edits] = isObjection(options) ? [] : options;
  if (!edits) return computed(text);
  const { origin } = text;
  if (text.insteadOf || (origin.kind === 'template' && origin.pieces.some(({ value }) => value))) {
    // Whether its lines are literal is asked of each change, so that one that is not spoils no other.
    const [file] = filesWith(edits);
    return file ? set(text, file.after, true) : computed(text);
  }
  const write = (document: string): Edit[] => {
    const ways = set(text, document, true);
    return (isObjection(ways) ? undefined : ways[0]) ?? [];
  };
  return [[{ kind: 'embedded', target: origin.node, edits, write }]];
}
