// Questions about a wanted value.

import {
  type Attribute,
  attribute,
  type Expression,
  is,
  isNote,
  type List,
  list,
  type Mapping,
  mapping,
} from '../../core/codegen/syntax.ts';
import { groupBy, oncePerObject } from '../../core/collections.ts';
import { hasPlaceholder } from '../../core/secrets/placeholder.ts';
import type { Traced } from '../evaluate/traced.ts';

export function itemsOf({ items }: List): Expression[] {
  return items.filter((item): item is Expression => !isNote(item));
}

export const membersOf = oncePerObject(
  ({ members }: Mapping): ReadonlyMap<string, Attribute> =>
    new Map(members.flatMap((member) => (isNote(member) ? [] : [[member.name, member]]))),
);

/** Nested blocks are a list, also when there is one. */
export function blocksOf(value: Expression): Expression[] {
  return is('list', value) ? itemsOf(value) : [value];
}

/** The value itself and all that is in it. */
export function partsOf(value: Expression): Expression[] {
  if (is('json', value)) return [value, ...partsOf(value.document)];
  if (is('list', value)) return [value, ...itemsOf(value).flatMap(partsOf)];
  return is('mapping', value)
    ? [value, ...[...membersOf(value).values()].flatMap((member) => partsOf(member.value))]
    : [value];
}

export function holdsSecret(value: Expression): boolean {
  return partsOf(value).some((part) => {
    const texts = is('mapping', part) ? [...membersOf(part).keys()] : typeof part === 'string' ? [part] : [];
    return is('variable', part) || is('template', part) || texts.some(hasPlaceholder);
  });
}

/** Undefined when a part of it is unknown or sensitive. */
export function expressionOf(value: Traced): Expression | undefined {
  if (value.kind === 'unknown' || value.isSensitive) return undefined;
  if (value.kind === 'scalar') return value.value;
  const parts = value.kind === 'list' ? value.items : [...value.entries.values()];
  const items = parts.map(expressionOf).filter((item) => item !== undefined);
  if (items.length < parts.length) return undefined;
  return value.kind === 'list'
    ? list(items)
    : mapping([...value.entries.keys()].map((name, index) => attribute(name, items[index] ?? null)));
}

/** One value that holds all of these, for changes that each bring a part of something new. */
export function merged(values: readonly Expression[]): Expression {
  const [first = null] = values;
  if (values.length === 1) return first;
  if (values.every((value) => is('list', value)))
    return list([...new Map(values.flatMap(itemsOf).map((item) => [JSON.stringify(item), item])).values()]);
  if (!values.every((value) => is('mapping', value))) return first;
  const byName = groupBy(
    values.flatMap((value) => [...membersOf(value).values()]),
    ({ name }) => name,
  );
  return mapping(
    [...byName].map(([name, same]) => ({ ...same[0], ...attribute(name, merged(same.map(({ value }) => value))) })),
  );
}
