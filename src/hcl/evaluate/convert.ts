// Terraform's type conversions. A converted value keeps its origin.
import { fingerprint, summaryOf } from './plain.ts';
import type { Traced, TracedList, TracedMap } from './traced.ts';
import {
  asBoolean,
  asNumber,
  asText,
  compareText,
  computed,
  errorAmong,
  insteadOf,
  invalid,
  isNull,
  number,
  onlyProviderKnows,
  sensitiveIf,
  sortedEntries,
  unknownFrom,
} from './values.ts';

export type Type =
  | { kind: 'any' | 'string' | 'number' | 'bool' }
  | { kind: 'list' | 'set' | 'map'; element: Type }
  | { kind: 'tuple'; elements: readonly Type[] }
  /** An attribute with a `fallback` is optional. */
  | { kind: 'object'; attributes: ReadonlyMap<string, { type: Type; fallback?: Traced }> };

export const ANY: Type = { kind: 'any' };

export function convert(value: Traced, type: Type): Traced {
  if (type.kind === 'any' || value.kind === 'unknown' || isNull(value)) return value;
  const result = converted(value, type);
  if (!result) return invalid(`this is not of the type ${type.kind}`, computed(value.origin.node, 'convert', [value]));
  const error =
    result.kind === 'list' ? errorAmong(result.items) : result.kind === 'map' && errorAmong(result.entries.values());
  return sensitiveIf(
    value.isSensitive,
    error ? unknownFrom(error, computed(value.origin.node, 'convert', [value])) : result,
  );
}

function converted(value: Traced, type: Type): Traced | undefined {
  if (value.kind === 'scalar') {
    const read = { string: asText, number: asNumber, bool: asBoolean };
    const result =
      type.kind === 'string' || type.kind === 'number' || type.kind === 'bool' ? read[type.kind](value) : undefined;
    if (result === value.value) return value;
    if (typeof result === 'number') return { ...value, ...number(result, value.origin) };
    return result === undefined ? undefined : { ...value, value: result };
  }
  if (value.kind === 'list') {
    if (type.kind === 'tuple' && type.elements.length === value.items.length) {
      return { ...value, items: value.items.map((item, index) => convert(item, type.elements[index] ?? ANY)) };
    }
    if (type.kind !== 'list' && type.kind !== 'set') return undefined;
    const items = convertAll(value.items, type.element);
    return type.kind === 'set' ? toSet({ ...value, items }) : { ...value, items, isSet: false };
  }
  if (value.kind !== 'map') return undefined;
  if (type.kind === 'object') return toObject(value, type);
  if (type.kind !== 'map') return undefined;
  if (value.resource) return onlyProviderKnows(value.resource, value.origin);
  return withValues(value, convertAll([...value.entries.values()], type.element));
}

function convertAll(values: readonly Traced[], type: Type): readonly Traced[] {
  return type.kind === 'any' ? unify(values) : values.map((value) => convert(value, type));
}

function withValues(value: TracedMap, values: readonly Traced[]): TracedMap {
  return {
    ...value,
    entries: new Map(Array.from(value.entries, ([name, old], index) => [name, values[index] ?? old])),
  };
}

function toObject(value: TracedMap, type: Extract<Type, { kind: 'object' }>): Traced | undefined {
  const entries = new Map<string, Traced>();
  for (const [name, { type: inner, fallback }] of type.attributes) {
    const given = value.entries.get(name);
    if (given && !(fallback && isNull(given) && !isNull(fallback))) entries.set(name, convert(given, inner));
    else if (value.resource) continue;
    else if (fallback) entries.set(name, insteadOf([{ name, object: value }], convert(fallback, inner)));
    else return undefined;
  }
  return { ...value, entries };
}

/** The elements of one collection get one type: where some are text, numbers and booleans become text too. */
export function unify(values: readonly Traced[]): readonly Traced[] {
  if (values.length < 2) return values;
  if (values.some((value) => value.kind === 'scalar' && typeof value.value === 'string')) {
    return values.map((value) => convert(value, { kind: 'string' }));
  }
  const kinds = new Set(values.map((value) => (isNull(value) ? 'unknown' : value.kind)));
  if (kinds.size > 1 && !kinds.has('unknown')) {
    return values.map((value) =>
      invalid('the elements have no type in common', computed(value.origin.node, 'convert', [value])),
    );
  }
  const partsOf = (value: Traced): [string | number, Traced][] =>
    value.kind === 'map' ? [...value.entries] : value.kind === 'list' ? [...value.items.entries()] : [];
  const collections = values.filter((value) => value.kind === 'map' || value.kind === 'list');
  // Those of one shape agree key by key. Others become maps or lists, all of whose elements agree.
  const shapes = new Set(
    collections.map((value) =>
      JSON.stringify(
        partsOf(value)
          .map(([key]) => key)
          .sort(),
      ),
    ),
  );
  const columnOf = (key: string | number): string | number => (shapes.size === 1 ? key : '');
  const columns = new Map<string | number, Traced[]>();
  for (const [key, part] of collections.flatMap(partsOf)) {
    const column = columns.get(columnOf(key)) ?? [];
    column.push(part);
    columns.set(columnOf(key), column);
  }
  const unified = new Map(Array.from(columns, ([key, column]) => [key, unify(column).values()]));
  return values.map((value) => {
    const parts = partsOf(value).map(([key, part]) => unified.get(columnOf(key))?.next().value ?? part);
    return value.kind === 'map' ? withValues(value, parts) : value.kind === 'list' ? { ...value, items: parts } : value;
  });
}

export function distinct(items: readonly Traced[]): Traced[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(fingerprint(item)).size);
}

/** Neither the order nor the size of a set is known while one of its members is not. */
export function toSet(value: TracedList): Traced {
  const { unknown, isSensitive } = summaryOf(value);
  if (unknown) return unknownFrom(unknown, computed(value.origin.node, 'toset', [value]));
  const items = distinct(value.items)
    .map((item) => ({ item, rank: item.kind === 'scalar' && item.value !== null ? item.value : sortKey(item) }))
    .sort((a, b) => {
      if (isNull(a.item) || isNull(b.item)) return Number(isNull(a.item)) - Number(isNull(b.item));
      return typeof a.rank === 'string' ? compareText(a.rank, String(b.rank)) : Number(a.rank) - Number(b.rank);
    })
    .map(({ item }) => item);
  return sensitiveIf(isSensitive, { ...value, items, isSet: true });
}

/** Terraform orders a set of collections by a spelling of their values like this one. */
function sortKey(value: Traced): string {
  if (value.kind === 'list') return `[${value.items.map((item) => `${sortKey(item)};`).join('')}]`;
  if (value.kind === 'map')
    return `<${sortedEntries(value)
      .map(([, each]) => `${sortKey(each)};`)
      .join('')}>`;
  if (value.kind === 'unknown' || value.value === null) return '~';
  return typeof value.value === 'boolean' ? (value.value ? 'T' : 'F') : JSON.stringify(value.value);
}
