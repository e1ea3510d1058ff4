// What a repair set against state outlives the deletion of what held it, so that restoring that does not undo the repair.
import { withSide } from '../codegen/keeping.ts';
import {
  type Group,
  group,
  isGroup,
  isSameValue,
  isSet,
  isWithin,
  type Path,
  type Value,
  valueAt,
} from '../value/value.ts';
import type { Difference } from './difference.ts';
import type { ResourceReport } from './report.ts';

type Ahead = ResourceReport['aheadOfState'][number];

/** Whether live lacks it only because something larger was deleted, while state is as it was. */
export function isHiddenByDeletion(
  ahead: Ahead,
  { status, differences }: Pick<ResourceReport, 'status' | 'differences'>,
  state: Group | undefined,
): boolean {
  if (ahead.kind === 'moved' || !isSameValue(valueAt(state, ...ahead.path), ahead.state)) return false;
  // A member of a set goes with the element that it names, as a director's backend does.
  const member = isSet(valueAt(state, ...ahead.path.slice(0, -1))) ? ahead.path.at(-1) : undefined;
  const tookItAlong = ({ kind, path, state: lost }: Difference): boolean =>
    kind === 'removed' && isGroup(lost) && (isInside(ahead.path, path) || path.at(-1) === member);
  return status === 'missing' || differences.some(tookItAlong);
}

export function aheadInside({ aheadOfState }: ResourceReport, element: Path): Ahead[] {
  return aheadOfState.filter(({ path }) => isInside(path, element));
}

/** State's value at a path, with the values inside it that are ahead of state. */
export function withAhead<V extends Value | undefined>(state: V, path: Path, report: ResourceReport): V | Group {
  if (!isGroup(state)) return state;
  const inside = aheadInside(report, path).map((ahead) => ({ ...ahead, path: ahead.path.slice(path.length) }));
  return inside.length > 0 ? withLive(state, inside) : state;
}

/** The fields with the live side of each difference, and still in normal form. */
export function withLive(fields: Group, differences: readonly Difference[]): Group {
  return withSortedSets(withSide(fields, differences, 'live'));
}

function withSortedSets({ entries, order }: Group): Group {
  const sorted = (value: Value): Value => {
    if (isGroup(value)) return withSortedSets(value);
    return isSet(value) ? { ...value, members: value.members.toSorted() } : value;
  };
  return { ...group(Object.entries(entries).map(([key, value]) => [key, sorted(value)])), ...(order && { order }) };
}

function isInside(path: Path, element: Path): boolean {
  return path.length > element.length && isWithin(path, element);
}
