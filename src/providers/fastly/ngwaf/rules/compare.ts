// One edited condition, group or action is one difference, however much of it was edited.

import { type Edit, type Keeping, withSide } from '../../../../core/codegen/keeping.ts';
import { membersFor } from '../../../../core/codegen/members.ts';
import { groupBy } from '../../../../core/collections.ts';
import { compareResource, type ResourceComparison } from '../../../../core/diff/compare-resource.ts';
import type { Difference } from '../../../../core/diff/difference.ts';
import type { Mask } from '../../../../core/secrets/mask.ts';
import type { FieldTable } from '../../../../core/value/fields.ts';
import type { Resource } from '../../../../core/value/resource.ts';
import { type Group, isGroup, isWithin, valueAt } from '../../../../core/value/value.ts';
import { elementsAlong, nameOf, paired } from './pairing.ts';

export function compareRule(table: FieldTable, resource: Resource, live: Group, mask: Mask): ResourceComparison {
  const [fields, pairedLive] = paired(table, resource.fields, live, mask);
  const comparison = compareResource(table, { ...resource, fields }, pairedLive, mask);
  const shown = comparison.served.fields;
  const byElement = groupBy(comparison.differences, ({ path }) =>
    JSON.stringify(elementsAlong(table, path)[0]?.path ?? path),
  );
  return { ...comparison, differences: [...byElement.values()].flatMap((some) => asOne(some, table, shown)) };
}

/** Of the innermost element that holds them all. Half of an edit would be a condition that nobody wrote. */
function asOne(differences: Difference[], table: FieldTable, live: Group): Difference[] {
  const [first, second] = differences;
  if (!first || !second) return differences;
  const path = elementsAlong(table, first.path).findLast((element) =>
    differences.every((one) => isWithin(one.path, element.path)),
  )?.path;
  if (!path) return differences;
  const state = valueAt(withSide(live, differences, 'state'), ...path);
  return [{ path, kind: 'changed', state, live: valueAt(live, ...path), severity: first.severity }];
}

/** Code cannot point at an element that was rewritten, so it says which to remove, and gives the new one whole. */
export function keepLive(keeping: Keeping): Edit[] {
  const differences = keeping.differences.flatMap((one): Difference[] => {
    const { path, kind, state, live, severity } = one;
    if (kind !== 'changed' || !isGroup(state) || !isGroup(live)) return [one];
    return [
      { path, kind: 'removed', state, severity },
      { path: path.with(-1, `${nameOf(path.at(-1) ?? '')}#0`), kind: 'added', live, severity },
    ];
  });
  // The provider demands a condition's value, even an empty one.
  const members = membersFor({ ...keeping, differences }, { isWritten: ({ name }) => name === 'value' || undefined });
  return [{ resource: keeping.resource, members }];
}
