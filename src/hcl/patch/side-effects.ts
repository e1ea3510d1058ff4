// What a patch changes that nobody asked for.
import type { CodeChange, CodeStep } from '../../core/code/code.ts';
import { groupBy, unique } from '../../core/collections.ts';
import { documentIn } from '../evaluate/json-documents.ts';
import { fingerprint } from '../evaluate/plain.ts';
import type { Traced, TracedList, TracedMap } from '../evaluate/traced.ts';
import type { Code } from '../trace/code.ts';
import { walkFrom } from '../trace/walk.ts';
import { isUnset } from './matches.ts';

export interface SideEffect {
  address: string;
  /** The attribute or block of the instance that it is in. */
  field?: string;
  /** What changed or went. For what is new, that which now holds it. */
  before?: Traced;
  added?: Traced;
  name?: string;
}

type Path = readonly CodeStep[];
type Found = Omit<SideEffect, 'address'>;

export function sideEffects(before: Code, after: Code, wanted: readonly CodeChange[]): SideEffect[] {
  const byAddress = groupBy(wanted, ({ address }) => address);
  return unique([...before.instances.keys(), ...after.instances.keys()]).flatMap((address) => {
    const [was, now] = [before, after].map(({ instances }) => instances.get(address)?.value);
    const paths = (byAddress.get(address) ?? []).map(({ path }) => path);
    return compare(was, now, paths).map((found) => ({ ...found, address }));
  });
}

/** `paths` lead from here to what may change. */
function compare(was: Traced | undefined, now: Traced | undefined, paths: readonly Path[], holder?: Traced): Found[] {
  if (paths.some(({ length }) => length === 0) || (isUnset(was) && isUnset(now))) return [];
  // What is made only to hold a wanted value has nothing else in it.
  if (paths.length > 0 && now && (!was || isUnset(was))) return compare(emptied(now, was ?? holder ?? now), now, paths);
  if (!was) return [{ before: holder, added: now }];
  if (!now) return paths.length > 0 ? compare(was, emptied(was, was), paths) : [{ before: was }];
  if (was.kind === 'map' && now.kind === 'map') return compareMaps(was, now, paths);
  if (was.kind === 'list' && now.kind === 'list') return compareLists(was, now, paths);
  if (fingerprint(was) === fingerprint(now)) return [];
  const [from, to] = paths.length > 0 ? [was, now].map(contentOf) : [];
  return from && to ? compare(from, to, paths) : [{ before: was, added: now }];
}

/** The document in a text, or the elements that are known among some that are not. */
function contentOf(value: Traced): Traced | undefined {
  return value.origin.kind === 'computed' && ['dynamic', 'toset'].includes(value.origin.by)
    ? value.origin.from[0]
    : documentIn(value);
}

function emptied(like: Traced, { origin }: Traced): Traced {
  return like.kind === 'list' ? { kind: 'list', items: [], origin } : { kind: 'map', entries: new Map(), origin };
}

function compareMaps(was: TracedMap, now: TracedMap, paths: readonly Path[]): Found[] {
  const byName = groupBy(paths, ([step]) => String(step));
  return unique([...was.entries.keys(), ...now.entries.keys()]).flatMap((name) => {
    const found = compare(was.entries.get(name), now.entries.get(name), inside(byName.get(name)), was);
    return found.map((one) => ({ ...(was.entries.has(name) ? {} : { name }), ...one, field: name }));
  });
}

function compareLists(was: TracedList, now: TracedList, paths: readonly Path[]): Found[] {
  if (paths.length === 0 && fingerprint(was) === fingerprint(now)) return [];
  const [taken, given] = [new Set<Traced | undefined>(), new Set<Traced | undefined>()];
  const byStep = [...groupBy(paths, ([step]) => (typeof step === 'string' ? '0' : JSON.stringify(step))).values()];
  const isShifted = was.items.length > now.items.length;
  const named = byStep.flatMap((same) => {
    const [step = 0] = same[0] ?? [];
    const at = typeof step === 'string' ? 0 : step;
    const below = same.map((path) => (typeof path[0] === 'string' ? path : path.slice(1)));
    const isRemoved = isShifted && typeof at === 'number' && below.some(({ length }) => length === 0);
    const [from, to] = [take(was, at), isRemoved ? undefined : take(now, at)];
    taken.add(from);
    given.add(to);
    return compare(from, to, below, was);
  });

  // The same value can be in a list twice, and a step names only one.
  const [left, right] = [
    was.items.filter((item) => !taken.delete(item)),
    now.items.filter((item) => !given.delete(item)),
  ];
  if (left.length === right.length)
    return [...named, ...left.flatMap((item, index) => compare(item, right[index], []))];
  const [had, has] = [new Set(left.map(fingerprint)), new Set(right.map(fingerprint))];
  const others = [
    ...left.filter((item) => !has.has(fingerprint(item))).map((item) => ({ before: item })),
    ...right.filter((item) => !had.has(fingerprint(item))).map((item) => ({ before: was, added: item })),
  ];
  return [...named, ...(others.length > 0 ? others : [{ before: was }])];
}

function take(list: TracedList, step: CodeStep): Traced | undefined {
  return walkFrom(list, [step]).values[1];
}

function inside(paths: readonly Path[] = []): Path[] {
  return paths.map((path) => path.slice(1));
}
