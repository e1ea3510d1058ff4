// Values that a plan shows as unknown only because the provider fills them in again.

import type { Difference } from '../diff/difference.ts';
import type { FieldTable } from '../value/fields.ts';
import { isBlank, isGroup, isUnknown, keysAt, type Path, type Value, valueAt } from '../value/value.ts';
import type { PlannedChange } from './plan.ts';
import type { ReviewedChange } from './review.ts';

export function recomputedIn(table: FieldTable, { before, after, references }: PlannedChange): Path[] {
  const walk = (fields: FieldTable, owner: Path): Path[] =>
    Object.entries(fields).flatMap(([name, field]) => {
      const path = [...owner, name];
      const becomes = valueAt(after?.fields, ...path);
      if (field.type === 'block') return walk(field.fields, path);
      if (field.type === 'collection') return keysAt(becomes).flatMap((key) => walk(field.fields, [...path, key]));
      if (!field.computed || !isUnknown(becomes)) return [];
      const was = valueAt(before?.fields, ...path);
      // Where the code uses another resource, the unknown value may be that resource's.
      const isUnset = (was === undefined || isBlank(was)) && !Object.hasOwn(references, owner[0] ?? name);
      return field.computed === 'always' || isUnset ? [path] : [];
    });
  return walk(table, []);
}

/** The differences that a person should read. */
export function withoutRecomputed({ differences, recomputed = [] }: ReviewedChange): Difference[] {
  if (recomputed.length === 0) return differences;
  const hidden = new Set(recomputed.map((path) => JSON.stringify(path)));
  const isShown = (path: Path): boolean => !hidden.has(JSON.stringify(path));
  const pruned = (value: Value, path: Path): Value => {
    if (!isGroup(value)) return value;
    const shown = Object.entries(value.entries).filter(([key]) => isShown([...path, key]));
    return { ...value, entries: Object.fromEntries(shown.map(([key, inner]) => [key, pruned(inner, [...path, key])])) };
  };
  return differences
    .filter(({ path }) => isShown(path))
    .map((one) => (one.live === undefined ? one : { ...one, live: pruned(one.live, one.path) }));
}
