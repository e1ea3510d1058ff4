import { compare } from './compare.ts';
import { contextOf } from './context.ts';
import type { FieldTable } from './fields.ts';
import { isUnder } from './glob.ts';
import { type Mask, maskPaths } from './mask.ts';
import type { Comparison, ResourceReport } from './report.ts';
import type { Resource } from './resource.ts';
import { type Group, valueAt } from './value.ts';

export type ResourceComparison = Comparison & Pick<ResourceReport, 'ignored' | 'context'>;

/** Compares a resource with its live side, masked as its state is, and sets apart what something else owns. */
export function compareResource(table: FieldTable, resource: Resource, live: Group, mask: Mask): ResourceComparison {
  const masked = maskPaths(live, resource.secretPaths, mask);
  const { differences, ...rest } = compare(table, resource.fields, masked);
  const ownerOf = new Map(
    differences.map((difference) => [difference, resource.ignores.find(({ path }) => isUnder(difference.path, path))]),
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
  return { ...rest, differences: drift, ignored, context: contextOf(table, resource.fields, masked, drift) };
}
