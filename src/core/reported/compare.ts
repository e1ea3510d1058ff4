// Compares two sides of a resource that no table describes. One edit is one difference, as far as names can tell.

import { groupBy, unique } from '../collections.ts';
import type { Difference } from '../diff/difference.ts';
import { maskKey } from '../secrets/masking-rule.ts';
import { type JsonObject, own } from '../value/json.ts';
import { Sealed } from '../value/resource.ts';
import type { Path } from '../value/value.ts';
import { isMarked, isPlainList, type Masking, maskedValue, type Position } from './masking.ts';
import { isBlock, signatureOf } from './plain.ts';

type Found = Omit<Difference, 'severity'>;

interface Place extends Position {
  path: Path;
}

/** What can tell the elements of a list apart, best first. */
const KEY = [/^name$/, /^id$/, /(_name|Name)$/, /(_id|Id)$/];

/** What `state` does not know yet, or cannot open, is no difference. */
export function compareUntabled(state: JsonObject, live: JsonObject, masking: Masking): Found[] {
  return compareBlocks(state, live, { path: [], names: [], owners: [] }, masking);
}

function compareAt(state: unknown, live: unknown, place: Place, masking: Masking): Found[] {
  const [before, after] = [signatureOf(state), signatureOf(live)];
  if (before === after || state instanceof Sealed || live instanceof Sealed) return [];
  const shown = (raw: unknown): Found['state'] => maskedValue(raw, place, masking);
  const { path } = place;
  if (!isMarked(place, masking)) {
    if (isBlock(state) && isBlock(live)) return compareBlocks(state, live, place, masking);
    if (Array.isArray(state) && Array.isArray(live) && !isPlainList([...state, ...live]))
      return isBlock(state[0] ?? live[0]) ? compareLists(state, live, place, masking) : changed();
  }
  if (!before && isAbsent(state)) return [{ path, kind: 'added', live: shown(live) }];
  if (!after && isAbsent(live)) return [{ path, kind: 'removed', state: shown(state) }];
  return changed();

  function changed(): Found[] {
    const hasUnknown = Array.isArray(state) && state.some((member) => member instanceof Sealed);
    return hasUnknown ? [] : [{ path, kind: 'changed', state: shown(state), live: shown(live) }];
  }
}

/** Zero and false are values, beside any other. */
function isAbsent(blank: unknown): boolean {
  return blank !== 0 && blank !== false && blank !== '';
}

function compareBlocks(state: JsonObject, live: JsonObject, { path, names }: Place, masking: Masking): Found[] {
  return unique([...Object.keys(state), ...Object.keys(live)])
    .sort()
    .flatMap((name) => {
      const within = { path: [...path, maskKey(name, masking.mask)], names: [...names, name], owners: [state, live] };
      return compareAt(own(state, name), own(live, name), within, masking);
    });
}

function compareLists(state: unknown[], live: unknown[], place: Place, masking: Masking): Found[] {
  const at = (key: string): Place => ({ ...place, path: [...place.path, key] });
  const key = keyOf([state, live], place, masking);
  if (key === undefined && state.length <= 1 && live.length <= 1) return compareAt(state[0], live[0], place, masking);
  const pairs = key === undefined ? pairedByContent(state, live) : pairedByKey(state, live, key);
  return pairs.flatMap(([name, before, after]) => compareAt(before, after, at(maskKey(name, masking.mask)), masking));
}

function keyOf(lists: readonly unknown[][], { names }: Place, masking: Masking): string | undefined {
  const first = lists.flat()[0];
  const attributes = isBlock(first) ? Object.keys(first) : [];
  const isKey = (attribute: string): boolean =>
    !isMarked({ names: [...names, attribute], owners: [] }, masking) &&
    lists.every((list) => {
      const keys = list.map((element) => keyIn(element, attribute));
      return keys.every(Boolean) && new Set(keys).size === list.length;
    });
  return keyAttributesAmong(attributes).find(isKey);
}

/** Those that may tell an element from the others, best first. */
export function keyAttributesAmong(attributes: readonly string[]): string[] {
  return KEY.flatMap((pattern) => attributes.filter((name) => pattern.test(name)).sort());
}

function keyIn(element: unknown, attribute: string): string {
  const value = isBlock(element) ? own(element, attribute) : undefined;
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

type Pair = [name: string, state: unknown, live: unknown];

function pairedByKey(state: unknown[], live: unknown[], key: string): Pair[] {
  const byKey = (list: unknown[]): Map<string, unknown> => new Map(list.map((one) => [keyIn(one, key), one]));
  const [before, after] = [byKey(state), byKey(live)];
  return unique([...before.keys(), ...after.keys()])
    .sort()
    .map((name) => [name, before.get(name), after.get(name)]);
}

/** Equal elements cancel out, and the rest pair in their order. */
function pairedByContent(state: unknown[], live: unknown[]): Pair[] {
  const unmatched = groupBy(live.entries(), ([, element]) => signatureOf(element));
  const lost = [...state.entries()].filter(([, element]) => !unmatched.get(signatureOf(element))?.pop());
  const gained = [...unmatched.values()].flat().sort(([a], [b]) => a - b);
  return [
    ...lost.map(([index, element], rank): Pair => [`#${index + 1}`, element, gained[rank]?.[1]]),
    ...gained.slice(lost.length).map(([, element], rank): Pair => [`#${state.length + rank + 1}`, undefined, element]),
  ];
}
