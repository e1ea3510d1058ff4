import { compare } from './compare.ts';
import { contextOf } from './context.ts';
import type { Difference } from './difference.ts';
import type { FieldTable } from './fields.ts';
import { isUnder } from './glob.ts';
import { type Mask, maskLike, maskPaths } from './mask.ts';
import type { Comparison, ResourceReport } from './report.ts';
import type { Resource } from './resource.ts';
import { type Group, membersOf, type Path, valueAt } from './value.ts';

export type ResourceComparison = Comparison & Pick<ResourceReport, 'ignored' | 'context'>;

/** Compares a resource with its live side, masked as its state is, and sets apart what something else owns. */
export function compareResource(table: FieldTable, resource: Resource, live: Group, mask: Mask): ResourceComparison {
  const masked = maskLike(maskPaths(live, resource.secretPaths, mask), resource.fields, mask);
  const state = maskLike(resource.fields, masked, mask);
  const { differences, ...rest } = compare(table, state, masked);
  const ownerOf = new Map(
    differences.map((difference) => [difference, resource.ignores.find(({ path }) => isOwned(difference, path))]),
  );
  const ignored = resource.ignores
    .map((ignore) => ({
      ...ignore,
      differences: differences.filter((difference) => ownerOf.get(difference) === ignore),
    }))
    // A rule for every resource is listed only on those that have its field.
    .filter(
      ({ path, differences }) => differences.length > 0 || valueAt(resource.fields, ...path.slice(0, 1)) !== undefined,
    );
  const drift = differences.filter((difference) => !ownerOf.get(difference));
  return { ...rest, differences: drift, ignored, context: contextOf(table, state, masked, drift) };
}

/** A set with a secret in it differs as a whole, and an ignore may name just the members that differ. */
function isOwned({ path, state, live }: Difference, ignored: Path): boolean {
  if (ignored.length !== path.length + 1) return isUnder(path, ignored);
  const [before, after] = [new Set(membersOf(state)), new Set(membersOf(live))];
  const differing = [...before, ...after].filter((member) => before.has(member) !== after.has(member));
  return differing.length > 0 && differing.every((member) => isUnder([...path, member], ignored));
}
