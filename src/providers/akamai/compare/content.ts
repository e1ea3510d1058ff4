import { unique } from '../../../core/collections.ts';
import { compareResource, type ResourceComparison } from '../../../core/diff/compare-resource.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type Group, group, isGroup, isSecret, valueAt } from '../../../core/value/value.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { kindOf } from '../api/client.ts';
import { CONTENT } from '../fields/tables.ts';
import { bareId, withPrefix } from '../ids.ts';
import { behaviorsIn } from '../tree/nodes.ts';

export function overlaid(...layers: Group[]): Group {
  return group(layers.flatMap(({ entries }) => Object.entries(entries)));
}

/** The includes that a content's rules use: each one's id, or its digest where the rules are masked. */
export function includesIn(content: Group): string[] {
  return unique(
    behaviorsIn(valueAt(content, 'rules'))
      .filter(({ name }) => name === 'include')
      .map(({ value }) => valueAt(value, 'id'))
      .map((id) => (isSecret(id) ? id.digest : withPrefix('inc', String(id)))),
  );
}

/** The include of the fleet that one of `includesIn` stands for. Rules may spell its id without the prefix. */
export function managedInclude(reference: string, { fleet, mask }: ReadContext): ManagedService | undefined {
  const digestsOf = (id: string): string[] => [mask(id), mask(bareId(id))].filter(isSecret).map(({ digest }) => digest);
  return fleet.find(({ id }) => kindOf(id) === 'includes' && [id, ...digestsOf(id)].includes(reference));
}

/** Compares two contents under a resource's masks and ignores. `expected` is its state's, or a version's. */
export function compareContent(
  resource: Resource,
  expected: Group,
  live: Group,
  mask: Mask,
  table: FieldTable = CONTENT,
): ResourceComparison {
  const fields = maskPaths(expected, resource.secretPaths, mask);
  const comparison = compareResource(table, { ...resource, fields }, live, mask);
  if (!comparison.differences.some(({ path }) => path[0] === 'rule_format')) return comparison;

  // Another rule format brings options of its own, and the change of format is the one edit.
  const isNewOption = ({ kind, path, live }: Difference): boolean =>
    kind === 'added' && ['behaviors', 'criteria'].includes(path.at(-3) ?? '') && !isGroup(live);
  const cosmetic = comparison.differences
    .filter(isNewOption)
    .map((difference) => ({ ...difference, severity: 'info' as const }));
  return {
    ...comparison,
    differences: comparison.differences.filter((difference) => !isNewOption(difference)),
    cosmetic: [...comparison.cosmetic, ...cosmetic],
  };
}

/** What something else owns is never drift, but it did change. */
export function changesBetween(resource: Resource, earlier: Group, later: Group, mask: Mask): Difference[] {
  return compareContent({ ...resource, ignores: [] }, earlier, later, mask).differences;
}
