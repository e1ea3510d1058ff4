// The tables read backwards. Only what differs is written, so secrets, order and unknown properties stay as they are.

import type { Mask } from '../../../core/secrets/mask.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import {
  isBlank,
  isGroup,
  isSameValue,
  isSecret,
  isSet,
  keysAt,
  type Value,
  valueAt,
} from '../../../core/value/value.ts';
import type { Kind } from '../ids.ts';
import { isOpen, listOf } from './places.ts';
import { ENVELOPE, flatten, readArm } from './read.ts';
import type { CollectionRow, Row, Shape, Table } from './rows.ts';

export interface Writing {
  mask: Mask;
  /** The full id for a short name. */
  idOf(kind: Kind, short: string): string;
  /** The secrets that are to be written, by digest. */
  secrets: ReadonlyMap<string, string>;
}

interface Turn {
  from: Value | undefined;
  to: Value | undefined;
}

const SET_BY_ARM = ['id', 'name', 'type', 'systemData', 'provisioningState', 'deploymentStatus'];

/** The body of a PUT that takes `arm`, whose fields are `from`, to the fields `to`. */
export function bodyFor({ fields }: Shape, arm: JsonObject, turn: Turn, writing: Writing): JsonObject {
  const flat = writeFields(fields, flatten(arm), turn, writing);
  return {
    ...only(arm, (name) => !SET_BY_ARM.includes(name)),
    ...only(flat, (name) => ENVELOPE.includes(name)),
    properties: only(flat, (name) => !ENVELOPE.includes(name) && !SET_BY_ARM.includes(name)),
  };
}

function writeFields(table: Table, arm: JsonObject, { from, to }: Turn, writing: Writing): JsonObject {
  return Object.entries(table).reduce((written, [name, row]) => {
    const turn = { from: valueAt(from, name), to: valueAt(to, name) };
    const present = row.place.read(written);
    if ((row.uncompared && !row.isWritten) || turn.to === undefined) return written;
    // Written even when unchanged, since ARM would not take back the malformed entries that it gives out.
    if (row.type === 'set' && row.refersTo && present)
      return row.place.write(written, encode(row, present, turn, writing));
    const isSettled = isSameValue(turn.from, turn.to) || (!present && isUnset(turn.to) && turn.from === undefined);
    return isSettled ? written : row.place.write(written, encode(row, present, turn, writing));
  }, arm);
}

function encode(row: Row, present: unknown, turn: Turn, writing: Writing): unknown {
  const to = unmasked(row, turn.to, writing);
  const spell = (text: string): string => (row.refersTo && text ? writing.idOf(row.refersTo, text) : text);
  if (typeof to === 'string') return spell(to);
  if (typeof to !== 'object') return to;
  if (row.type === 'set' && isSet(to)) {
    const canonical = (member: unknown): string => row.canonical?.(String(member)) ?? String(member);
    const kept = listOf(present).filter((member) => to.members.includes(canonical(member)));
    return [...kept, ...to.members.filter((member) => !kept.map(canonical).includes(member)).map(spell)];
  }
  if (!isGroup(to)) throw new Error('A masked value was about to be written');
  if (row.type === 'collection') return encodeElements(row, listOf(present).filter(isOpen), turn, writing);
  if (row.type === 'block')
    return isBlank(to) ? null : writeFields(row.fields, isOpen(present) ? present : {}, turn, writing);
  return Object.fromEntries(
    keysAt(to).map((key) => [key, encode(row, null, { from: '', to: valueAt(to, key) }, writing)]),
  );
}

/** A secret comes back as text, whatever its field's type. An empty set is masked as empty text. */
function unmasked({ type }: Row, value: Value | undefined, { secrets }: Writing): Value | undefined {
  const text = isSecret(value) ? secrets.get(value.digest) : value;
  if (typeof text !== 'string') return value;
  if (type === 'set') return { kind: 'set', members: text.split('\n').filter(Boolean) };
  if (type === 'int') return Number(text);
  return type === 'bool' ? text === 'true' : text;
}

function encodeElements(row: CollectionRow, elements: JsonObject[], { from, to }: Turn, writing: Writing): unknown[] {
  const write = (key: string, element: JsonObject): JsonObject =>
    writeFields(row.fields, element, { from: valueAt(from, key), to: valueAt(to, key) }, writing);
  const unclaimed = new Set(keysAt(from));
  // An element is found by its content, because namesakes have no key of their own in ARM.
  const kept = elements.flatMap((element) => {
    const content = readArm(row, element, writing.mask);
    const key = [...unclaimed].find((candidate) => isSameValue(valueAt(from, candidate), content));
    if (key === undefined) return [element];
    unclaimed.delete(key);
    return valueAt(to, key) === undefined ? [] : [write(key, element)];
  });
  const added = keysAt(to).filter((key) => valueAt(from, key) === undefined);
  return [...kept, ...added.map((key) => write(key, {}))];
}

/** Zero and false are values, where ARM's default may be another. */
function isUnset(value: Value): boolean {
  return value !== 0 && value !== false && isBlank(value);
}

function only(object: JsonObject, isKept: (name: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([name]) => isKept(name)));
}
