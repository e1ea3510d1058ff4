// Making traced values, and taking them apart.

import type { Range } from '../parse/syntax.ts';
import { chosenBy } from './assumed.ts';
import type { Iteration, Origin, Traced, TracedList, TracedMap, TracedScalar, Unknown, Unset } from './traced.ts';

export function computed(node: Range, by: string, from: readonly Traced[] = []): Origin {
  return { kind: 'computed', node, by, from };
}

export function scalar(value: TracedScalar['value'], origin: Origin): TracedScalar {
  return { kind: 'scalar', value, origin };
}

export function list(items: readonly Traced[], origin: Origin): TracedList {
  return { kind: 'list', items, origin };
}

export function map(entries: TracedMap['entries'], origin: Origin, keys?: TracedMap['keys']): TracedMap {
  return { kind: 'map', entries, keys, origin };
}

export function unknown(reason: string, origin: Origin): Unknown {
  return { kind: 'unknown', reason, cause: origin.node, origin };
}

/** What Terraform would stop at. */
export function invalid(problem: string, origin: Origin): Unknown {
  return { ...unknown(`Terraform would fail here, as ${problem}`, origin), isError: true };
}

/** What is made from an unknown value is unknown for the same reason. */
export function unknownFrom({ reason, cause, isError }: Unknown, origin: Origin): Unknown {
  const isSensitive = origin.kind === 'computed' && origin.from.some((input) => input.isSensitive);
  return { kind: 'unknown', reason, cause, isError, origin, isSensitive };
}

export function errorAmong(values: Iterable<Traced>): Unknown | undefined {
  for (const value of values) if (value.kind === 'unknown' && value.isError) return value;
  return undefined;
}

export function unknownAmong(values: readonly Traced[]): Unknown | undefined {
  return errorAmong(values) ?? values.find((value) => value.kind === 'unknown');
}

export function isNull(value: Traced): boolean {
  return value.kind === 'scalar' && value.value === null;
}

export function sensitiveIf<T extends Traced>(isSensitive: boolean | undefined, value: T): T {
  return isSensitive && !value.isSensitive ? { ...value, isSensitive } : value;
}

export function elementOf(collection: Traced, element: Traced): Traced {
  return sensitiveIf(collection.isSensitive, element);
}

export function insteadOf(unset: readonly Unset[] | undefined, value: Traced): Traced {
  return unset?.length ? { ...value, insteadOf: [...unset, ...(value.insteadOf ?? [])].slice(0, 16) } : value;
}

/** The value as text, where Terraform would convert it to that. */
export function asText(value: Traced): string | undefined {
  return value.kind === 'scalar' && value.value !== null ? String(value.value) : undefined;
}

export function asNumber(value: Traced): number | undefined {
  if (value.kind !== 'scalar') return undefined;
  if (typeof value.value === 'number') return value.value;
  const isNumeric = typeof value.value === 'string' && /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value.value);
  return isNumeric ? Number(value.value) : undefined;
}

export function asBoolean(value: Traced): boolean | undefined {
  if (value.kind !== 'scalar') return undefined;
  if (typeof value.value === 'boolean') return value.value;
  if (value.value === 'true' || value.value === '1') return true;
  return value.value === 'false' || value.value === '0' ? false : undefined;
}

export const INEXACT = 'it is a number with more digits than Driftline keeps';

/** Terraform's numbers have 512 bits. Only one that a double spells the same way is known. */
export function number(value: number, origin: Origin): Traced {
  const isExact = Number.isSafeInteger(value) || /^-?[\d.]{1,15}$/.test(String(value));
  return isExact ? scalar(value + 0, origin) : unknown(INEXACT, origin);
}

/** By code point, as Go orders text. */
export function compareText(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function sortedEntries({ entries }: TracedMap): [string, Traced][] {
  return [...entries].sort(([a], [b]) => compareText(a, b));
}

export function onlyProviderKnows(resource: string, origin: Origin): Unknown {
  return unknown(`it depends on attributes of ${resource} that are known only once that is applied`, origin);
}

/** The keys and values of a collection, in Terraform's order. */
export function iterate(collection: Traced, node: Range): Iteration[] | Unknown {
  const origin = computed(node, 'for', [collection]);
  if (collection.kind === 'unknown') return unknownFrom(collection, origin);
  if (collection.kind === 'scalar') return invalid('this is no collection', origin);
  const partOf = (part: Traced): Traced => chosenBy([collection], elementOf(collection, part));
  if (collection.kind === 'list') {
    return collection.items.map((item, index) => {
      const value = partOf(item);
      return { collection, key: collection.isSet ? value : scalar(index, origin), value };
    });
  }
  if (collection.resource) return onlyProviderKnows(collection.resource, origin);
  return sortedEntries(collection).map(([name, value]) => {
    const written = collection.keys?.get(name) ?? collection;
    const key = scalar(name, { kind: 'key', node: written.origin.node, of: collection });
    return { collection, key: partOf(key), value: partOf(value) };
  });
}

/** `of[key]`. */
export function access(of: Traced, key: Traced, node: Range): Traced {
  const found = chosenBy([of, key], lookUp(of, key, node));
  return sensitiveIf(of.isSensitive || key.isSensitive, found);
}

function lookUp(of: Traced, key: Traced, node: Range): Traced {
  const origin = (): Origin => computed(node, 'index', [of, key]);
  if (of.kind === 'unknown') return unknownFrom(errorAmong([of, key]) ?? of, origin());
  if (key.kind === 'unknown') return unknownFrom(key, origin());
  if (of.kind === 'scalar') return invalid('a key is taken from what is no collection', origin());
  if (of.kind === 'list') {
    return (of.isSet ? undefined : of.items[asNumber(key) ?? -1]) ?? invalid('there is no such element', origin());
  }
  const name = asText(key);
  if (name === undefined) return invalid('a key must be text', origin());
  const found = of.entries.get(name);
  if (of.resource && (!found || isNull(found))) {
    const reason = `it is an attribute of ${of.resource} that is known only once that is applied`;
    const reference = { address: of.resource, attribute: name };
    return { ...unknown(reason, computed(node, 'reference')), reference };
  }
  return found ?? { ...invalid('there is no such key', origin()), missing: { name, object: of } };
}
