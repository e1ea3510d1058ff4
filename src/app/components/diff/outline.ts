// Sizes up a value, so that a deep one can be named in a line instead of printed.
import { type Group, isGroup, keysAt, type Value } from '../../../core/value/value.ts';

/** A block, its collections and their elements' fields. Anything shallower reads well as it is. */
const DEEP = 3;

function depthOf(value: Value | undefined): number {
  return isGroup(value)
    ? 1 + Object.values(value.entries).reduce<number>((most, inner) => Math.max(most, depthOf(inner)), 0)
    : 0;
}

export function isDeep(value: Value | undefined): boolean {
  return depthOf(value) >= DEEP;
}

function isCosmeticKey(key: string): boolean {
  return key.startsWith('(') && key.endsWith(')');
}

/** In the group's own order where it has one, and what is cosmetic last. */
export function fieldsOf({ entries, order = [] }: Group): [string, Value][] {
  const places = new Map(order.map((key, place) => [key, place]));
  const placeOf = (key: string): number => places.get(key) ?? (isCosmeticKey(key) ? order.length : -1);
  return Object.entries(entries).sort(([a], [b]) => placeOf(a) - placeOf(b));
}

/** Such as "behaviors (2), Images, Fonts": each collection with its size, and each deep part by name. */
export function outlineOf(value: Group): string {
  return fieldsOf(value)
    .filter(([key, inner]) => isGroup(inner) && !isCosmeticKey(key) && keysAt(inner).length > 0)
    .map(([key, inner]) => (isDeep(inner) ? key : `${key} (${keysAt(inner).length})`))
    .join(', ');
}
