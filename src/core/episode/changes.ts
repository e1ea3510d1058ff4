// Changes can be reversed and chained, so two moments are compared without keeping a copy of live at each.
import { groupBy, unique } from '../collections.ts';
import type { Difference } from '../diff/difference.ts';
import type { Mask } from '../secrets/mask.ts';
import { type SecretPaths, scrubDifference, scrubNote } from '../secrets/scrub.ts';
import {
  group,
  isBlank,
  isGroup,
  isSameValue,
  isSet,
  isWithin,
  keysAt,
  type Path,
  type Value,
  valueAt,
} from '../value/value.ts';
import type { ResourceChange, ServiceEvent } from './event.ts';

export function overlaps(a: Path, b: Path): boolean {
  return isWithin(a, b) || isWithin(b, a);
}

export function reversed(changes: readonly ResourceChange[]): ResourceChange[] {
  return changes.map((change) => ({
    ...change,
    differences: change.differences.map((one) => withSides(one, one.live, one.state)),
  }));
}

/** What changes amount to when they are made in turn. One that is undone leaves nothing. */
export function chained(changes: readonly ResourceChange[]): ResourceChange[] {
  return [...groupBy(changes, ({ resource }) => resource)].flatMap(([resource, steps]) => {
    const differences = steps
      .flatMap((step) => step.differences)
      .reduce(followedBy, [])
      .flatMap(narrowed);
    return differences.length > 0 ? [{ resource, address: steps.at(-1)?.address ?? '', differences }] : [];
  });
}

/** The smallest differences between a difference's two sides. A blank field is as good as none. */
export function narrowed(difference: Difference): Difference[] {
  const { path, state, live } = difference;
  if (isSameValue(state, live)) return [];
  if (!(isGroup(state) && isGroup(live)) && !(isSet(state) && isSet(live))) return [difference];
  return unique([...keysAt(state), ...keysAt(live)]).flatMap((key) => {
    const sides = [valueAt(state, key), valueAt(live, key)] as const;
    if (sides.includes(undefined) && sides.every((side) => side === undefined || isBlank(side))) return [];
    return narrowed(withSides({ ...difference, path: [...path, key] }, ...sides));
  });
}

export function scrubEvent(event: ServiceEvent, secrets: SecretPaths, mask: Mask): ServiceEvent {
  // A state may have taken the contents on since, and marked them.
  const ofFiller = (event.kind === 'contents' && secrets.get(event.resource ?? '')) || [];
  const changes = event.changes?.map((change) => ({
    ...change,
    differences: change.differences.map((one) =>
      scrubDifference(one, [...(secrets.get(change.resource) ?? []), ...ofFiller], mask),
    ),
  }));
  return { ...scrubNote(event, secrets), changes };
}

function followedBy(soFar: Difference[], next: Difference): Difference[] {
  const isMove = next.kind === 'moved';
  const same = soFar.find(
    ({ kind, path }) => (kind === 'moved') === isMove && path.length === next.path.length && isWithin(path, next.path),
  );
  if (same) return soFar.map((one) => (one === same ? withSides(next, same.state, next.live) : one));
  if (isMove) return [...soFar, next];

  const below = (inner: Difference, outer: Difference): Path => inner.path.slice(outer.path.length);
  const holds = (outer: Difference, side: Value | undefined, inner: Difference, value: Value | undefined): boolean =>
    inner.kind !== 'moved' && isWithin(inner.path, outer.path) && isAt(side, below(inner, outer), value);
  const outer = soFar.find((one) => holds(one, one.live, next, next.state));
  if (outer) {
    const live = replaced(outer.live, below(next, outer), next.live);
    return soFar.map((one) => (one === outer ? withSides(outer, outer.state, live) : one));
  }
  const inner = soFar.filter((one) => holds(next, next.state, one, one.live));
  const state = inner.reduce((value, one) => replaced(value, below(one, next), one.state), next.state);
  return [...soFar.filter((one) => !inner.includes(one)), withSides(next, state, next.live)];
}

/** A path in a rule tree need not lead into its value, and such a change is then kept as one of its own. */
function isAt(root: Value | undefined, path: Path, value: Value | undefined): boolean {
  const parent = valueAt(root, ...path.slice(0, -1));
  return (isGroup(parent) || isSet(parent)) && (valueAt(root, ...path) === undefined) === (value === undefined);
}

function replaced(root: Value | undefined, [key, ...rest]: Path, value: Value | undefined): Value | undefined {
  if (key === undefined) return value;
  if (isSet(root)) {
    const others = root.members.filter((member) => member !== key);
    return { ...root, members: value === undefined ? others : [...others, key].sort() };
  }
  if (!isGroup(root)) return root;
  const inner = replaced(valueAt(root, key), rest, value);
  const others = Object.entries(root.entries).filter(([name]) => name !== key);
  return { ...root, ...group(inner === undefined ? others : [...others, [key, inner]]) };
}

export function withSides(
  { path, kind, severity }: Difference,
  state: Value | undefined,
  live: Value | undefined,
): Difference {
  if (kind === 'moved') return { path, kind, state, live, severity };
  if (state === undefined) return { path, kind: 'added', live, severity };
  return live === undefined
    ? { path, kind: 'removed', state, severity }
    : { path, kind: 'changed', state, live, severity };
}
