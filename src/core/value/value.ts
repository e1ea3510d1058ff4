import { z } from 'zod';
import { isSameList } from '../collections.ts';
import { canonicalJson, isObject, own } from './json.ts';

export type Scalar = string | number | boolean;

/** Stands in for a secret: equal secrets have equal digests, and the value cannot be recovered. */
export interface Secret {
  kind: 'secret';
  digest: string;
  /** Where only parts of the value are secret: the value with a placeholder for each. It is for reading, never for writing. */
  text?: string;
}

/** Stands in for a value that the state holds but Driftline cannot open, such as a secret under a cloud key. */
export interface Unreadable {
  kind: 'unreadable';
  reason: string;
}

/** Stands in for a value that is known only after the apply. It is neither removed nor empty. */
export interface Unknown {
  kind: 'unknown';
}

export const UNKNOWN: Unknown = { kind: 'unknown' };

/** The key of an element or a member whose own is unknown. Further ones take `#2`, `#3`. */
export const UNKNOWN_KEY = '(known after apply)';

/** Plain values in no meaningful order, kept sorted. */
export interface ValueSet {
  kind: 'set';
  members: string[];
  /** The order in which they were written, for code and writes that must keep it. It is never compared. */
  order?: string[];
}

/** A block's fields, a collection's elements or a map's items, each under its key. */
export interface Group {
  kind: 'group';
  entries: Record<string, Value>;
  /** The keys whose order matters, in that order. An object would put a key such as "404" first. */
  order?: string[];
}

/** Configuration in normal form: the same whether it came from a state or from a CDN. */
export type Value = Scalar | Secret | Unreadable | Unknown | ValueSet | Group;

export const Path = z.array(z.string());
export type Path = z.infer<typeof Path>;

// Checked by hand because a record schema would drop an item named `__proto__`.
export const Value = z.custom<Value>(isValue);

export function isValue(value: unknown): value is Value {
  if (!isObject(value)) return ['string', 'number', 'boolean'].includes(typeof value);
  if (value.kind === 'unknown') return true;
  if (value.kind === 'secret') return typeof value.digest === 'string' && typeof (value.text ?? '') === 'string';
  if (value.kind === 'unreadable') return typeof value.reason === 'string';
  if (value.kind === 'set') return [value.members, value.order ?? []].every(isTextList);
  return value.kind === 'group' && isObject(value.entries) && Object.values(value.entries).every(isValue);
}

function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every((one) => typeof one === 'string');
}

export function group(entries: Iterable<readonly [string, Value]>): Group {
  return { kind: 'group', entries: Object.fromEntries(entries) };
}

export function isGroup(value: Value | undefined): value is Group {
  return typeof value === 'object' && value.kind === 'group';
}

export function isSet(value: Value | undefined): value is ValueSet {
  return typeof value === 'object' && value.kind === 'set';
}

export function isSecret(value: Value | undefined): value is Secret {
  return typeof value === 'object' && value.kind === 'secret';
}

/** A text as people may read it: as it is, or with placeholders. */
export function readableText(value: Value | undefined): string | undefined {
  if (isSecret(value)) return value.text;
  return typeof value === 'string' ? value : undefined;
}

/** The members of a set, with placeholders where it has secrets. */
export function membersOf(value: Value | undefined): string[] {
  if (isSet(value)) return value.members;
  return (isSecret(value) && value.text?.split('\n')) || [];
}

/** A set's members as they were written, followed by those that it has gained since. */
export function inWrittenOrder({ members, order = [] }: ValueSet): string[] {
  const [present, placed] = [new Set(members), new Set(order)];
  return [...order.filter((member) => present.has(member)), ...members.filter((member) => !placed.has(member))];
}

/** Whether nothing of it can be read. */
export function isWhollySecret(value: Value | undefined): value is Secret & { text?: undefined } {
  return isSecret(value) && value.text === undefined;
}

export function isUnreadable(value: Value | undefined): value is Unreadable {
  return typeof value === 'object' && value.kind === 'unreadable';
}

export function hasUnreadable(value: Value | undefined): boolean {
  return isGroup(value) ? Object.values(value.entries).some(hasUnreadable) : isUnreadable(value);
}

export function isUnknown(value: Value | undefined): value is Unknown {
  return typeof value === 'object' && value.kind === 'unknown';
}

export function isUnknownKey(key: string): boolean {
  return key.startsWith(UNKNOWN_KEY);
}

/** Whether a value is what states and APIs write for "not set". */
export function isBlank(value: Value): boolean {
  if (isGroup(value)) return Object.keys(value.entries).length === 0;
  if (isSet(value)) return value.members.length === 0;
  return value === '' || value === 0 || value === false;
}

export function isSameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (isGroup(a) && isGroup(b)) return isSameGroup(a, b);
  if (isSet(a) && isSet(b)) return isSameList(a.members, b.members);
  if (isSecret(a) && isSecret(b)) return a.digest === b.digest;
  return typeof a === 'object' && typeof b === 'object' && canonicalJson(a) === canonicalJson(b);
}

function isSameGroup(a: Group, b: Group): boolean {
  const keys = Object.keys(a.entries);
  return (
    keys.length === Object.keys(b.entries).length &&
    (a.order && b.order ? isSameList(a.order, b.order) : a.order === b.order) &&
    keys.every((key) => isSameValue(a.entries[key], own(b.entries, key)))
  );
}

/** The value at `path`. A set's member is found under its own name. */
export function valueAt(root: Value | undefined, ...path: Path): Value | undefined {
  return path.reduce<Value | undefined>((value, key) => {
    if (isGroup(value)) return own(value.entries, key);
    return isSet(value) && value.members.includes(key) ? key : undefined;
  }, root);
}

export function textAt(root: Value | undefined, ...path: Path): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(root: Value | undefined, ...path: Path): number | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'number' ? value : undefined;
}

/** The keys of a group, or the members of a set. */
export function keysAt(root: Value | undefined, ...path: Path): string[] {
  const value = valueAt(root, ...path);
  if (isGroup(value)) return Object.keys(value.entries);
  return isSet(value) ? value.members : [];
}

export function isWithin(path: Path, ancestor: Path): boolean {
  return ancestor.every((key, index) => path[index] === key);
}

/** Ordinary JSON, for reports. */
export function toPlain(value: Value): unknown {
  if (typeof value !== 'object') return value;
  if (value.kind === 'secret') return value.text ?? '(secret)';
  if (value.kind === 'unreadable') return '(unreadable)';
  if (value.kind === 'unknown') return UNKNOWN_KEY;
  if (value.kind === 'set') return value.members;
  return Object.fromEntries(Object.entries(value.entries).map(([key, inner]) => [key, toPlain(inner)]));
}
