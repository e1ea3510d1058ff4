// Conditions and actions have no ids, and their order means nothing, so they pair by how alike they are.

import { compare } from '../../../../core/diff/compare.ts';
import { type Mask, maskLike } from '../../../../core/secrets/mask.ts';
import type { FieldTable } from '../../../../core/value/fields.ts';
import { canonicalJson, contentHash, own } from '../../../../core/value/json.ts';
import { normalise } from '../../../../core/value/normalise.ts';
import { type Group, group, isGroup, type Path, type Value, valueAt } from '../../../../core/value/value.ts';

type Element = [key: string, element: Group];

/** Beyond this many ways to pair the edited ones, they are told as removed and added. */
const MOST_PAIRS = 2500;

/** Both sides with each element once, and live's under the keys of their counterparts in state. */
export function paired(table: FieldTable, state: Group, live: Group, mask: Mask): [state: Group, live: Group] {
  const [ours, theirs] = [{ ...state.entries }, { ...live.entries }];
  for (const [name, field] of Object.entries(table)) {
    const [one, other] = [valueAt(state, name), valueAt(live, name)];
    if (!('fields' in field) || !isGroup(one) || !isGroup(other)) continue;
    [ours[name], theirs[name]] = (field.type === 'block' ? paired : pairedElements)(field.fields, one, other, mask);
  }
  return [group(Object.entries(ours)), group(Object.entries(theirs))];
}

/** In how many places two elements differ. That one side masks more is no difference. */
export function distance(table: FieldTable, one: Group, other: Group, mask: Mask): number {
  const [state, live] = paired(table, one, other, mask);
  return compare(table, maskLike(state, live, mask), maskLike(live, state, mask)).differences.length;
}

function pairedElements(table: FieldTable, state: Group, live: Group, mask: Mask): [Group, Group] {
  const [ours, theirs] = [byContent(state), byContent(live)];
  const same = [...ours].flatMap(([content, element]) => (theirs.has(content) ? [element] : []));
  const lost = new Set([...ours].flatMap(([content, element]) => (theirs.has(content) ? [] : [element])));
  const found = new Set([...theirs].flatMap(([content, element]) => (ours.has(content) ? [] : [element])));
  const [inState, inLive] = [new Map(ours.values()), new Map(same)];

  const candidates = (lost.size * found.size > MOST_PAIRS ? [] : [...lost])
    .flatMap((was) => [...found].map((is) => ({ was, is, apart: distance(table, was[1], is[1], mask) })))
    .sort((a, b) => a.apart - b.apart);
  const isOnlyEdit = candidates.filter(({ apart }) => apart === 0).length + 1 === lost.size && lost.size === found.size;
  for (const { was, is, apart } of candidates) {
    const isAlike = apart <= 1 || nameOf(was[0]) === nameOf(is[0]) || isOnlyEdit;
    if (!isAlike || !lost.has(was) || !found.has(is)) continue;
    const [before, after] = paired(table, withSettingsOf(is[1], was[1], table, mask), is[1], mask);
    inState.set(was[0], before);
    inLive.set(was[0], after);
    lost.delete(was);
    found.delete(is);
  }
  for (const [key, element] of found) {
    const name = nameOf(key);
    const isShared = inState.has(name) || valueAt(live, `${name}#2`) !== undefined;
    // A number from its content stays the same when others come and go.
    let number = Number.parseInt(contentHash(element).slice(0, 4), 16);
    while (inState.has(`${name}#${number}`) || inLive.has(`${name}#${number}`)) number++;
    inLive.set(isShared ? `${name}#${number}` : name, element);
  }
  return [group(inState), group(inLive)];
}

/** A setting that state cannot record belongs to the live type. It goes when that does, so an undo must know of it. */
function withSettingsOf(live: Group, state: Group, table: FieldTable, mask: Mask): Group {
  if (valueAt(live, 'type') === valueAt(state, 'type')) return state;
  const unset = Object.fromEntries(Object.keys(live.entries).map((name) => [name, null]));
  return group(Object.entries({ ...normalise(table, unset, { side: 'live', mask }).entries, ...state.entries }));
}

/** To test something twice is to test it once. */
function byContent(list: Group): Map<string, Element> {
  return new Map(
    elementsOf(list)
      .toReversed()
      .map((one) => [canonicalJson(one[1]), one]),
  );
}

export function elementsOf(list: Value | undefined): Element[] {
  return Object.entries(isGroup(list) ? list.entries : {}).filter((one): one is Element => isGroup(one[1]));
}

/** Without the number that tells namesakes apart. */
export function nameOf(key: string): string {
  return key.replace(/#\d+$/, '');
}

export interface Enclosing {
  /** Its last key is the element's. */
  path: Path;
  fields: FieldTable;
}

/** The elements that a path leads to or through, outermost first. */
export function elementsAlong(table: FieldTable, [name = '', ...rest]: Path): Enclosing[] {
  const field = own(table, name);
  const [key, ...inner] = rest;
  if (!field || !('fields' in field) || key === undefined) return [];
  const below =
    field.type === 'block'
      ? elementsAlong(field.fields, rest)
      : [{ path: [], fields: field.fields }, ...elementsAlong(field.fields, inner)].map((one) => ({
          ...one,
          path: [key, ...one.path],
        }));
  return below.map((one) => ({ ...one, path: [name, ...one.path] }));
}
