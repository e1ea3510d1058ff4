import { Failure } from '../failure.ts';
import { type Mask, maskValue } from '../secrets/mask.ts';
import { maskByRule } from '../secrets/masking-rule.ts';
import type { CollectionField, Field, FieldTable, ScalarField, SetField, Side } from './fields.ts';
import { canonicalJson, isObject, type JsonObject, own } from './json.ts';
import { Sealed, UntilApply } from './resource.ts';
import {
  type Group,
  group,
  isBlank,
  type Path,
  type Scalar,
  UNKNOWN,
  UNKNOWN_KEY,
  type Unreadable,
  type Value,
  type ValueSet,
} from './value.ts';

interface Reading {
  side: Side;
  mask: Mask;
  /** What is unknown until the apply is a value of its own, rather than something that cannot be read. */
  isPlanned?: boolean;
}

/** Most of a service's collections are empty, and ten thousand services can share this one. */
const EMPTY: Group = Object.freeze({ kind: 'group', entries: Object.freeze({}) });

/**
 * Brings one side's raw object into normal form, with its secrets masked. Null becomes the type's zero.
 * A field that the object does not have at all is left out, which is different from being empty.
 */
export function normalise(table: FieldTable, raw: JsonObject, reading: Reading): Group {
  return maskByRule(table, readFields(table, raw, [], reading), reading.mask);
}

function readFields(table: FieldTable, raw: JsonObject, at: Path, reading: Reading): Group {
  const entries: [string, Value][] = [];
  for (const [name, field] of Object.entries(table)) {
    const spellings = reading.side === 'live' ? [field.api ?? name] : [name, ...(field.formerly ?? [])];
    const found = spellings.map((spelling) => own(raw, spelling)).find((value) => value !== undefined);
    if (found === undefined) continue;
    const value = readField(field, found, [...at, name], reading);
    const isSecret = 'isSecretIn' in field && field.isSecretIn?.(raw) && !isBlank(value);
    entries.push([name, isSecret ? maskValue(value, [[]], reading.mask) : value]);
  }
  return group(entries);
}

function readField(field: Field, raw: unknown, at: Path, reading: Reading): Value {
  if (isPending(raw, reading)) return UNKNOWN;
  if (raw instanceof Sealed) return readSealed(field, raw, at);
  switch (field.type) {
    case 'set':
      return readSet(field, raw, at, reading);
    case 'map':
      return readMap(raw ?? {}, at, reading);
    case 'block': {
      // State wraps a single block in a list.
      const single: unknown = Array.isArray(raw) ? raw[0] : raw;
      if (isPending(single, reading)) return UNKNOWN;
      return single == null ? group([]) : readFields(field.fields, objectOf(single, at, reading), at, reading);
    }
    case 'collection':
      return readCollection(field, raw ?? [], at, reading);
    case 'tree': {
      const tree = raw == null || raw === '' ? group([]) : field.read(raw, reading.mask);
      if (!tree) throw malformed(at, 'a document of the expected shape', reading);
      return tree;
    }
    default: {
      const value = readScalar(field, raw, at, reading);
      return field.secret ? reading.mask(value) : value;
    }
  }
}

function isPending(raw: unknown, { isPlanned = false }: Reading): boolean {
  return isPlanned && raw instanceof UntilApply;
}

/** A sealed leaf is one field less to compare. Anything more, and too little is known about the resource. */
function readSealed(field: Field, sealed: Sealed, at: Path): Unreadable {
  const isLeaf = !['map', 'block', 'collection', 'tree'].includes(field.type);
  // Flags and version numbers that are never compared decide what is.
  const steersComparison = field.uncompared && field.type !== 'string';
  if (!isLeaf || steersComparison) throw hidden(at, sealed);
  return unreadable(sealed);
}

function unreadable({ reason }: Sealed): Unreadable {
  return { kind: 'unreadable', reason };
}

function hidden(at: Path, { reason }: Sealed): Failure {
  return new Failure(`In the state, ${at.join(' › ')} cannot be read. ${reason}`);
}

const FLAGS: Readonly<Record<string, boolean>> = { true: true, 1: true, false: false, 0: false, '': false };

function readScalar(field: ScalarField, raw: unknown, at: Path, reading: Reading): Scalar {
  const written = textOf(raw, at, reading);
  if (field.type === 'string') return field.canonical?.(written) ?? written;
  const value = field.type === 'bool' ? own(FLAGS, written) : Number(written);
  if (value === undefined || Number.isNaN(value)) {
    throw malformed(at, field.type === 'bool' ? 'true or false' : 'a number', reading);
  }
  return value;
}

function readSet(field: SetField, raw: unknown, at: Path, reading: Reading): ValueSet | Unreadable {
  const listed = typeof raw === 'string' && field.separator ? raw.split(field.separator) : raw || [];
  if (!Array.isArray(listed)) throw malformed(at, 'a list', reading);
  const known = listed.filter((member) => !isPending(member, reading));
  const sealed = known.find((member) => member instanceof Sealed);
  if (sealed) return unreadable(sealed);
  const pending = Array.from({ length: listed.length - known.length }, (_, index) => nth(UNKNOWN_KEY, index));
  const members = known
    .map((member) => textOf(member, at, reading))
    .map((member) => field.canonical?.(member) ?? member)
    .filter((member) => member !== '');
  const sorted = [...new Set([...members, ...pending])].sort();
  return { kind: 'set', members: sorted, ...(field.keepsOrder && members.length > 1 && { order: members }) };
}

function readMap(raw: unknown, at: Path, reading: Reading): Group {
  const readItem = (item: unknown): Value => {
    if (isPending(item, reading)) return UNKNOWN;
    return item instanceof Sealed ? unreadable(item) : textOf(item, at, reading);
  };
  return group(Object.entries(objectOf(raw, at, reading)).map(([key, item]) => [key, readItem(item)]));
}

function readCollection(field: CollectionField, raw: unknown, at: Path, reading: Reading): Group {
  if (!Array.isArray(raw)) throw malformed(at, 'a list', reading);
  if (raw.length === 0) return EMPTY;
  const byKey = new Map<string, Value[]>();
  for (const listed of raw) {
    const element = isPending(listed, reading) ? undefined : objectOf(listed, at, reading);
    const key = element ? keyOf(field, element, at, reading) : UNKNOWN_KEY;
    const value = element ? readFields(field.fields, element, [...at, key], reading) : UNKNOWN;
    byKey.set(key, [...(byKey.get(key) ?? []), value]);
  }
  return group([...byKey].flatMap(([key, namesakes]) => numbered(key, namesakes)));
}

/** An element whose key rests on a sealed value cannot be paired, and would pass for one removed and one added. */
function keyOf(field: CollectionField, element: JsonObject, at: Path, reading: Reading): string {
  if (isPending(field.key(element), reading)) return UNKNOWN_KEY;
  const key = textOf(field.key(element), at, reading);
  for (const [name, value] of Object.entries(element)) {
    if (!(value instanceof Sealed) || String(field.key({ ...element, [name]: '' }) ?? '') === key) continue;
    if (isPending(value, reading)) return UNKNOWN_KEY;
    throw hidden(at, value);
  }
  return key;
}

/** Namesakes are numbered in order of content, because neither side lists a set in a stable order. */
function numbered(key: string, namesakes: Value[]): [string, Value][] {
  return namesakes
    .sort((a, b) => (canonicalJson(a) < canonicalJson(b) ? -1 : 1))
    .map((element, index) => [nth(key, index), element]);
}

function nth(key: string, index: number): string {
  return index === 0 ? key : `${key}#${index + 1}`;
}

function textOf(raw: unknown, at: Path, reading: Reading): string {
  if (raw instanceof Sealed) throw hidden(at, raw);
  if (typeof raw === 'object' && raw !== null) throw malformed(at, 'a plain value', reading);
  return String(raw ?? '');
}

function objectOf(raw: unknown, at: Path, reading: Reading): JsonObject {
  if (raw instanceof Sealed) throw hidden(at, raw);
  if (!isObject(raw)) throw malformed(at, 'an object', reading);
  return raw;
}

function malformed(at: Path, expected: string, { side, isPlanned }: Reading): Failure {
  const what = `${at.join(' › ')} is not ${expected}`;
  if (isPlanned) return new Failure(`In the plan, ${what}. Check the value that the code gives it.`);
  if (side === 'state') return new Failure(`In the state, ${what}. Check that the state was not edited by hand.`);
  return new Failure(`In the answer, ${what}. The API may have changed.`);
}
