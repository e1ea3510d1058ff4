// Whether the code gives a wanted value.
import { type Expression, is, type Mapping, type Reference } from '../../core/codegen/syntax.ts';
import { documentIn } from '../evaluate/json-documents.ts';
import type { Traced, TracedList, TracedMap } from '../evaluate/traced.ts';
import { isNull } from '../evaluate/values.ts';
import { blocksOf, itemsOf, membersOf } from './expressions.ts';

export interface Manner {
  /** In a JSON document. Elsewhere the provider converts between `443` and `"443"`. */
  isStrict?: boolean;
  /** For what a state has recorded, which its provider has filled in and tidied. */
  isLenient?: boolean;
}

/** The first part of the code that is not as wanted, and its name. */
export interface Mismatch {
  at: Traced;
  name?: string;
}

export function isUnset(value: Traced | undefined): boolean {
  return value === undefined || isNull(value);
}

/** It says no more than leaving it out would. */
export function isBlank(value: Traced | undefined): boolean {
  if (value?.kind === 'scalar') return value.value === null || value.value === '';
  return (
    value === undefined ||
    (value.kind === 'list' && value.items.length === 0) ||
    (value.kind === 'map' && value.origin.kind !== 'block' && value.entries.size === 0)
  );
}

export function mismatch(value: Traced, wanted: Expression, manner: Manner): Mismatch | undefined {
  const differs = { at: value };
  if (
    manner.isLenient &&
    (value.kind === 'unknown' || value.isSensitive || is('variable', wanted) || is('template', wanted))
  )
    return undefined;
  if (is('reference', wanted)) return refersTo(value, wanted) ? undefined : differs;
  if (is('json', wanted)) {
    const document = documentIn(value);
    return document ? mismatch(document, wanted.document, { ...manner, isStrict: true }) : differs;
  }
  if (value.kind === 'map') return is('mapping', wanted) ? mismatchInMap(value, wanted, manner) : differs;
  if (value.kind === 'list') {
    const items = value.origin.kind === 'blocks' ? blocksOf(wanted) : is('list', wanted) ? itemsOf(wanted) : undefined;
    return items?.length === value.items.length ? mismatchInList(value, items, manner) : differs;
  }
  if (value.kind === 'unknown') return differs;
  if (typeof wanted === 'object' || value.value === null) return value.value === wanted ? undefined : differs;
  if (manner.isLenient) return tidied(value.value) === tidied(wanted) ? undefined : differs;
  const isSameType = !manner.isStrict || typeof value.value === typeof wanted;
  return isSameType && String(value.value).normalize() === String(wanted).normalize() ? undefined : differs;
}

function mismatchInMap(value: TracedMap, wanted: Mapping, manner: Manner): Mismatch | undefined {
  const members = membersOf(wanted);
  const isBlock = value.origin.kind === 'block';
  for (const { name, value: part, isDefault } of members.values()) {
    const entry = value.entries.get(name);
    const isEmpty = part === null || (isBlock && (part === '' || (is('list', part) && part.items.length === 0)));
    if (isUnset(entry) && (isDefault || isEmpty || (manner.isLenient && isBlock))) continue;
    const found = entry ? mismatch(entry, part, manner) : { at: value };
    if (found) return { name: isBlock ? name : undefined, ...found };
  }
  // A state's normal form leaves out what is empty or filled in, in a document too.
  if (manner.isLenient) return undefined;
  // A new block comes without the attributes that are blank.
  const isSilent = (entry: Traced): boolean =>
    isUnset(entry) || (isBlock && (isBlank(entry) || (entry.kind === 'scalar' && entry.value === false)));
  const extra = [...value.entries].find(([name, entry]) => !members.has(name) && !isSilent(entry));
  return extra && { at: extra[1], name: isBlock ? extra[0] : undefined };
}

function mismatchInList(value: TracedList, wanted: readonly Expression[], manner: Manner): Mismatch | undefined {
  const isPlain =
    value.items.every(({ kind }) => kind === 'scalar') && wanted.every((item) => typeof item !== 'object');
  if (isPlain && (value.isSet || manner.isLenient)) {
    const key = manner.isLenient ? tidied : String;
    const present = new Set(value.items.map((item) => (item.kind === 'scalar' ? key(item.value) : '')));
    return wanted.every((item) => present.has(key(item))) ? undefined : { at: value };
  }
  if (manner.isLenient && (value.isSet || value.origin.kind === 'blocks') && wanted.length > 1) return undefined;
  for (const [index, item] of value.items.entries()) {
    const found = mismatch(item, wanted[index] ?? null, manner);
    if (found) return found;
  }
  return undefined;
}

function refersTo(value: Traced, { type, name, key }: Reference): boolean {
  const address = `${type}.${name}${key === undefined ? '' : `[${JSON.stringify(key)}]`}`;
  const reference = value.kind === 'unknown' ? value.reference : undefined;
  return reference?.attribute === 'id' && `.${reference.address}`.endsWith(`.${address}`);
}

function tidied(value: unknown): string {
  return String(value).normalize().toLowerCase().replace(/\s+/g, '');
}
