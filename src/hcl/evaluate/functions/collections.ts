// Functions that rearrange values. The elements of the result are those of the arguments, with their origins.
import { chosenBy } from '../assumed.ts';
import { ANY, convert, distinct, type Type, toSet, unify } from '../convert.ts';
import { fingerprint, summaryOf } from '../plain.ts';
import type { Iteration, Traced } from '../traced.ts';
import { access, asBoolean, compareText, insteadOf, isNull, iterate, list, map } from '../values.ts';
import { type Arguments, type Definition, Refusal } from './arguments.ts';

import { charactersOf } from './text.ts';

const STRING: Type = { kind: 'string' };

function conversion(type: Type): Definition {
  return (args) => {
    args.spend(summaryOf(args.at(0)).size);
    return convert(args.at(0), type);
  };
}

function entriesOf(args: Arguments): Iteration[] {
  const entries = iterate(args.map(0), args.origin.node);
  if (!Array.isArray(entries)) throw new Refusal(entries);
  return entries;
}

/** `keep` is given the other sets' members. */
function setOperation(keep: (member: string, others: Set<string>[]) => boolean): Definition {
  return (args) => {
    const sets = args.values.map((value) => args.items(args.whollyKnown(value)));
    const members = unify(sets.flat()).values();
    const [first = [], ...rest] = sets.map((set) => set.map((member) => members.next().value ?? member));
    const others = rest.map((set) => new Set(set.map(fingerprint)));
    return toSet(
      list(
        first.filter((member) => keep(fingerprint(member), others)),
        args.origin,
      ),
    );
  };
}

function indexOf(args: Arguments): number {
  const wanted = fingerprint(args.whollyKnown(1));
  const items = args.items(args.whollyKnown(0));
  if (args.at(1).kind !== 'scalar') args.unsupported('it depends on the exact types of two collections');
  return items.findIndex((item) => fingerprint(item) === wanted);
}

function truths(args: Arguments): boolean[] {
  return args.items(args.whollyKnown(0)).map((item) => !isNull(item) && (asBoolean(item) ?? args.fail()));
}

function flatten(args: Arguments, value: Traced): Traced[] {
  // An unknown element may be a list, unless it is a resource's id.
  if (value.kind === 'unknown' && value.reference?.attribute === 'id') return [value];
  const isFlat = value.kind === 'scalar' || value.kind === 'map';
  return isFlat ? [value] : args.items(value).flatMap((item) => flatten(args, item));
}

function merge(args: Arguments): Traced {
  const maps = args.values.filter((value) => !isNull(value)).map((value) => args.map(value));
  const entries = new Map<string, Traced>();
  const keys = new Map<string, Traced>();
  for (const [index, each] of maps.entries()) {
    const later = maps.slice(index + 1, index + 4).reverse();
    for (const [name, value] of each.entries) {
      entries.set(
        name,
        insteadOf(
          later.map((object) => ({ name, object })),
          value,
        ),
      );
      keys.set(name, each.keys?.get(name) ?? each);
    }
  }
  return map(entries, args.origin, keys);
}

function lookup(args: Arguments): Traced {
  if (args.known(0).kind !== 'map') args.fail();
  const found = access(args.at(0), args.known(1), args.origin.node);
  const fallback = args.values[2];
  return fallback && found.kind === 'unknown' && found.missing ? insteadOf([found.missing], fallback) : found;
}

function coalesce(args: Arguments): Traced {
  const values = unify(args.values);
  const index = values.findIndex(
    (value) => !isNull(value) && (args.known(value).kind !== 'scalar' || args.text(value) !== ''),
  );
  const empty = values.slice(0, index);
  const unset = empty.flatMap((value) => value.insteadOf ?? []);
  return chosenBy(empty, insteadOf(unset, values[index] ?? args.fail('every argument of coalesce() is empty')));
}

function ordered(args: Arguments, value: Traced | number): readonly Traced[] {
  const { isSet, items } = args.list(value);
  return isSet ? args.fail('a set has no order') : items;
}

export const COLLECTION_FUNCTIONS: Readonly<Record<string, Definition>> = {
  alltrue: (args) => args.result(truths(args).every(Boolean)),
  anytrue: (args) => args.result(truths(args).some(Boolean)),
  chunklist: (args) => {
    const items = unify(args.items(0));
    const size = args.integer(1) < 0 ? args.fail() : args.integer(1) || items.length;
    const starts = [...items.keys()].filter((index) => index % size === 0);
    return args.result(starts.map((start) => args.result(items.slice(start, start + size))));
  },
  coalesce,
  coalescelist: (args) =>
    args.values.find((value) => !isNull(value) && args.list(value).items.length > 0) ?? args.fail(),
  compact: (args) =>
    args.result(
      args
        .items(0)
        .filter((item) => !isNull(item) && args.text(item) !== '')
        .map((item) => convert(item, STRING)),
    ),
  concat: (args) => args.result(args.values.flatMap((value) => args.items(value))),
  contains: (args) => args.result(indexOf(args) >= 0),
  distinct: (args) => args.result(distinct(unify(args.items(args.whollyKnown(0))))),
  element: (args) => {
    const items = ordered(args, 0);
    return (items.length > 0 && items.at(args.integer(1) % items.length)) || args.fail();
  },
  flatten: (args) => args.result(flatten(args, args.list(0))),
  index: (args) => args.result(indexOf(args) < 0 ? args.fail('there is no such element') : indexOf(args)),
  keys: (args) => args.result(entriesOf(args).map(({ key }) => key)),
  length: (args) => {
    const value = args.known(0);
    if (value.kind === 'scalar')
      return args.result(typeof value.value === 'string' ? charactersOf(args, 0).length : args.fail());
    return args.result(
      value.kind === 'list' ? value.items.length : (value.resource ? args.map(0) : value).entries.size,
    );
  },
  lookup,
  merge,
  nonsensitive: (args) => ({ ...args.at(0), isSensitive: false }),
  one: (args) => {
    const { items } = args.list(0);
    return items.length > 1 ? args.fail('one() is given several elements') : (items[0] ?? args.result(null));
  },
  reverse: (args) => args.result(args.items(0).toReversed()),
  sensitive: (args) => ({ ...args.at(0), isSensitive: true }),
  setintersection: setOperation((member, others) => others.every((set) => set.has(member))),
  setproduct: (args) => {
    let rows: Traced[][] = [[]];
    for (const value of args.values) {
      const items = unify(args.items(value));
      args.spend(rows.length * items.length * args.values.length);
      rows = rows.flatMap((row) => items.map((item) => [...row, item]));
    }
    const product = list(
      rows.map((row) => args.result(row)),
      args.origin,
    );
    return args.values.some((value) => args.list(value).isSet) ? toSet(product) : product;
  },
  setsubtract: setOperation((member, others) => !others.some((set) => set.has(member))),
  setunion: (args) => toSet(list(unify(args.values.flatMap((value) => args.items(value))), args.origin)),
  slice: (args) => {
    const [items, start, end] = [ordered(args, 0), args.integer(1), args.integer(2)];
    args.spend(items.length);
    return start < 0 || start > end || end > items.length ? args.fail() : args.result(items.slice(start, end));
  },
  sort: (args) => {
    const items = args.items(0).map((item) => ({ item: convert(item, STRING), text: args.text(item) }));
    return args.result(items.sort((a, b) => compareText(a.text, b.text)).map(({ item }) => item));
  },
  tobool: conversion({ kind: 'bool' }),
  tolist: conversion({ kind: 'list', element: ANY }),
  tomap: conversion({ kind: 'map', element: ANY }),
  tonumber: conversion({ kind: 'number' }),
  toset: conversion({ kind: 'set', element: ANY }),
  tostring: conversion(STRING),
  values: (args) => args.result(entriesOf(args).map(({ value }) => value)),
  zipmap: (args) => {
    const [keys, values] = [args.items(0), args.items(1)];
    if (keys.length !== values.length) args.fail();
    const entries = new Map(keys.map((key, index) => [args.text(key), values[index] ?? args.fail()]));
    return map(entries, args.origin, new Map(keys.map((key) => [args.text(key), key])));
  },
};
