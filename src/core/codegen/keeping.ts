// Keeping the live value: what a provider is given, and what it answers with.
import type { Difference } from '../diff/difference.ts';
import type { ResourceReport } from '../diff/report.ts';
import type { Field, FieldTable } from '../value/fields.ts';
import type { Resource } from '../value/resource.ts';
import { type Group, group, isGroup, isSet, type Path, type Value, valueAt } from '../value/value.ts';
import type { Member } from './syntax.ts';

export interface Keeping {
  resource: Resource;
  table: FieldTable;
  /** The ones to keep. */
  differences: readonly Difference[];
  /** State's fields, with the live side of those differences in them. */
  kept: Group;
  beside?: ResourceReport['beside'];
  /** The resources of the same service. */
  neighbours: readonly Resource[];
  /** What the resource's language calls an attribute. */
  nameOf(name: string, field?: Field): string;
}

/** What to change in one resource's code. */
export interface Edit {
  resource: Resource;
  /** Absent when the whole resource is to go. */
  members?: Member[];
  warnings?: string[];
}

/** How to bring an unmanaged object into a state. */
export interface Importable {
  type: string;
  token: string;
  id: string;
}

/** The fields as they are with one side of each difference. A move has no value, and changes nothing. */
export function withSide(fields: Group, differences: readonly Difference[], side: 'state' | 'live'): Group {
  return differences
    .filter(({ kind }) => kind !== 'moved')
    .reduce((changed, difference) => put(changed, difference.path, difference[side]), fields);
}

function put(parent: Group, [key, ...rest]: Path, value: Value | undefined): Group {
  if (key === undefined) return parent;
  const present = valueAt(parent, key);
  const next = rest.length === 0 ? value : putInside(present, rest, value);
  if (next === undefined) {
    const others = group(Object.entries(parent.entries).filter(([name]) => name !== key));
    return { ...others, order: parent.order?.filter((name) => name !== key) };
  }
  const isNewElement = present === undefined && isGroup(next);
  const order = parent.order && isNewElement ? [...parent.order, key] : parent.order;
  return { ...group([...Object.entries(parent.entries), [key, next]]), order };
}

function putInside(parent: Value | undefined, path: Path, value: Value | undefined): Value | undefined {
  if (isGroup(parent)) return put(parent, path, value);
  if (!isSet(parent)) return parent;
  const others = parent.members.filter((member) => member !== path[0]);
  return { ...parent, members: value === undefined ? others : [...others, ...path.slice(0, 1)] };
}
