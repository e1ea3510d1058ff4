// Keeping the live value: what a provider is given, and what it answers with.
import { groupBy } from '../collections.ts';
import type { Difference } from '../diff/difference.ts';
import type { ResourceReport } from '../diff/report.ts';
import { camelCase } from '../text/words.ts';
import type { Field, FieldTable } from '../value/fields.ts';
import { pulumiName } from '../value/pulumi-name.ts';
import type { Resource } from '../value/resource.ts';
import { type Group, group, isGroup, isSet, type Path, type Value } from '../value/value.ts';
import { siteOf } from './address.ts';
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
  /** Why the members are not enough to patch the code by. */
  obstacle?: string;
}

/** Gives the edits that keep live values, as a CDN spells them. */
export type KeepLive = (keeping: Keeping) => Edit[];

/** What the edits to one resource are made from, whichever of `differences` they are for. */
export function keepingOf(
  { resource, table, neighbours }: Pick<Keeping, 'resource' | 'table' | 'neighbours'>,
  { absorbed, aheadOfState, beside }: ResourceReport,
  differences: readonly Difference[],
): Keeping {
  // State already has what it absorbed. A whole list must also hold what a repair put there on purpose.
  const recorded = new Set(absorbed);
  const kept = withSide(resource.fields, [...aheadOfState, ...differences.filter((one) => !recorded.has(one))], 'live');
  const isPulumi = siteOf(resource).tool === 'pulumi';
  const nameOf: Keeping['nameOf'] = (name, field) =>
    !isPulumi ? name : field ? pulumiName(name, field) : camelCase(name);
  return { resource, table, differences, kept, beside, neighbours, nameOf };
}

interface Assignment {
  path: Path;
  value: Value | undefined;
}

/** The fields as they are with one side of each difference. A move has no value, and changes nothing. */
export function withSide(fields: Group, differences: readonly Difference[], side: 'state' | 'live'): Group {
  const assignments = differences.flatMap((one) => (one.kind === 'moved' ? [] : { path: one.path, value: one[side] }));
  return assignIn(fields, assignments, 0);
}

/** Each group is copied once, since a repair can change each of a thousand entries. */
function assignIn(parent: Group, assignments: readonly Assignment[], depth: number): Group {
  const inside = assignments.filter(({ path }) => path.length > depth);
  if (inside.length === 0) return parent;
  const entries = new Map(Object.entries(parent.entries));
  const order = parent.order && new Set(parent.order);
  for (const [key, within] of groupBy(inside, ({ path }) => path[depth] ?? '')) {
    const next = assign(entries.get(key), within, depth + 1);
    if (isGroup(next) && !entries.has(key)) order?.add(key);
    if (next !== undefined) entries.set(key, next);
    else if (entries.delete(key)) order?.delete(key);
  }
  return { ...group(entries), order: order && [...order] };
}

function assign(present: Value | undefined, assignments: readonly Assignment[], depth: number): Value | undefined {
  const last = assignments.findLastIndex(({ path }) => path.length === depth);
  const [whole, inside] = [last < 0 ? present : assignments[last]?.value, assignments.slice(last + 1)];
  if (isGroup(whole)) return assignIn(whole, inside, depth);
  if (!isSet(whole) || inside.length === 0) return whole;
  const members = new Set(whole.members);
  for (const { path, value } of inside) {
    const member = path[depth] ?? '';
    members.delete(member);
    if (value !== undefined) members.add(member);
  }
  return { ...whole, members: [...members] };
}
