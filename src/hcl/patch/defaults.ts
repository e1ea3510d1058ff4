// Setting a value for one instance, in place of a default that it shares with others.

import type { Expression } from '../../core/codegen/syntax.ts';
import { oncePerObject } from '../../core/collections.ts';
import type { Traced } from '../evaluate/traced.ts';
import type { Body, ObjectSyntax, Range } from '../parse/syntax.ts';
import { containerOf, type Edit } from './edit.ts';
import { replaceWith } from './set-text.ts';

export function setInstead(value: Traced, wanted: Expression): Edit[][] {
  return (value.insteadOf ?? []).flatMap((unset) => {
    const node = 'body' in unset ? unset.body : objectBehind(unset.object);
    if (!node) return [];
    const container = containerOf(node);
    // Null is written there, which stands for the default.
    const present = 'object' in unset ? unset.object.entries.get(unset.name)?.origin : undefined;
    if (
      present?.kind === 'written' &&
      present.node.start > node.start &&
      present.node.end < node.end &&
      present.node.file === node.file
    )
      return replaceWith(present.node, wanted);
    const after = 'attributes' in node ? lastArgument(node) : undefined;
    return [[{ kind: 'insert', container, target: value.origin.node, name: unset.name, value: wanted, after }]];
  });
}

/** Where `merge` joins several, the last has the say. */
function objectBehind({ origin }: Traced): ObjectSyntax | undefined {
  if (origin.kind === 'written') return origin.node.kind === 'object' ? origin.node : undefined;
  const last = origin.kind === 'computed' && ['merge', 'tomap'].includes(origin.by) ? origin.from.at(-1) : undefined;
  return last && objectBehind(last);
}

const LAST_BY_CUSTOM = ['depends_on', 'providers', 'tags'];

/** The attribute that a new one follows: the last before the nested blocks. Null when there is none. */
export const lastArgument = oncePerObject(({ file, attributes, blocks }: Body): Range | null => {
  const ordinary = attributes.filter((one) => one.file === file && !LAST_BY_CUSTOM.includes(one.name));
  const firstBlock = blocks[0]?.start ?? Number.POSITIVE_INFINITY;
  return ordinary.findLast(({ start }) => start < firstBlock) ?? ordinary.at(-1) ?? null;
});
