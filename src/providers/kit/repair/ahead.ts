import { groupBy } from '../../../core/collections.ts';
import { aheadInside } from '../../../core/diff/ahead.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { type CodeChanges, differenceOf } from '../codegen/code-changes.ts';
import type { Restorable } from './driver.ts';

/** What is restored against state, and what earlier repairs had set inside an element that comes back. */
export function aheadOfState(
  items: readonly Restorable[],
  resources: readonly Resource[],
  reports: readonly ResourceReport[],
  codeChanges: CodeChanges,
): RepairPlan['aheadOfState'] {
  const byResource = groupBy(items, ({ change }) => change.resource ?? '');
  return reports.flatMap((report) => {
    const own = byResource.get(report.key) ?? [];
    const absorbed = own.filter(({ isAbsorbed }) => isAbsorbed).map(({ change }) => differenceOf(change));
    const inside = own.flatMap(({ change, isAbsorbed }) => (isAbsorbed ? [] : aheadInside(report, change.path)));
    return [
      ...codeChanges(resources, report, absorbed),
      ...inside.map((ahead) => ({ subject: subjectOf(report.key, ahead), codeChange: ahead.codeChange })),
    ];
  });
}
