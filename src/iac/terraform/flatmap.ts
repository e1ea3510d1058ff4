// Before 0.12, attributes were one flat map of strings: `backend.#` is a count, and `backend.2310.port` a field.
import { groupBy } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import { MAX_NESTING_DEPTH } from '../../core/limits.ts';
import type { JsonObject } from '../../core/value/json.ts';

/** What is left of a key below the current level, which is nothing at a leaf, and its value. */
type Entry = readonly [rest: string | undefined, value: unknown];

/** Rebuilds the nesting. Values stay strings: the field tables know their types. */
export function expandFlatmap(flat: JsonObject): JsonObject {
  return Object.fromEntries(children(Object.entries(flat), 0));
}

function children(entries: readonly Entry[], depth: number): [string, unknown][] {
  if (depth > MAX_NESTING_DEPTH) {
    throw new Failure(
      `An attribute is nested deeper than the limit of ${MAX_NESTING_DEPTH} levels. Check that the file is a state.`,
    );
  }
  return [...groupBy(entries, ([key = '']) => key.split('.', 1)[0] ?? '')].map(([name, members]) => {
    const below = members.map(
      ([key = '', value]): Entry => [key === name ? undefined : key.slice(name.length + 1), value],
    );
    return [name, expand(below, depth + 1)];
  });
}

function expand(entries: readonly Entry[], depth: number): unknown {
  const inner = entries.filter(([key]) => key !== undefined);
  if (inner.length === 0) return entries[0]?.[1];
  const without = (marker: string): Entry[] => inner.filter(([key]) => key !== marker);
  // A map's keys are the user's own, dots and all.
  if (inner.some(([key]) => key === '%')) return Object.fromEntries(without('%'));
  if (!inner.some(([key]) => key === '#')) return Object.fromEntries(children(inner, depth));
  // A set numbers its elements by hash, so they are found by their keys and never by counting.
  return children(without('#'), depth)
    .sort(([a], [b]) => Number(a) - Number(b))
    .map(([, element]) => element);
}
