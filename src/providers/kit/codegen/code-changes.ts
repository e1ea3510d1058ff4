// What the code must say for the next apply to keep what a repair sets against state.

import { siteOf } from '../../../core/codegen/address.ts';
import { type Edit, type KeepLive, keepingOf } from '../../../core/codegen/keeping.ts';
import { printEdit } from '../../../core/codegen/languages.ts';
import { comment } from '../../../core/codegen/print.ts';
import { Names } from '../../../core/codegen/text.ts';
import { withLive } from '../../../core/diff/ahead.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import { narrowed, withSides } from '../../../core/episode/changes.ts';
import type { Change } from '../../../core/repair/change.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Kinds } from '../kinds.ts';

/** `differences` are those that the reported resource will have once the repair is done. */
export type CodeChanges = (
  resources: readonly Resource[],
  report: ResourceReport,
  differences: readonly Difference[],
) => RepairPlan['aheadOfState'];

/** Writes the same code as "Keep in code" will after the repair. */
export function codeChangesWith(keepLive: KeepLive, kinds: Kinds): CodeChanges {
  return (resources, report, differences) => {
    if (differences.length === 0) return [];
    const resource = resources.find(({ key }) => key === report.key);
    if (!resource) throw new Error('A change must name one of its service’s resources');
    const table = kinds.tableOf(resource) ?? {};
    const keeping = keepingOf({ resource, table, neighbours: resources }, report, differences.flatMap(narrowed));
    // No scan has yet seen in which order the CDN lists a set.
    const kept = withLive(keeping.kept, []);
    return differences.map((difference) => ({
      subject: subjectOf(report.key, difference),
      codeChange: keepLive({ ...keeping, kept, differences: narrowed(difference) })
        .map(codeOf)
        .join('\n\n'),
    }));
  };
}

/** The difference that a change makes where live was as state has it. */
export function differenceOf({ path, from, to }: Pick<Change, 'path' | 'from' | 'to'>): Difference {
  return withSides({ path, kind: 'changed', severity: 'info' }, from, to);
}

export function codeOf(edit: Edit): string {
  const { code, declarations } = printEdit(edit, new Names());
  const { module, key } = siteOf(edit.resource);
  // A block's heading shows neither its module nor its instance.
  const place = edit.members && (module || key) ? `${comment(`In ${edit.resource.address}`, { comment: '#' })}\n` : '';
  return place + (declarations ? `${declarations}\n\n${code}` : code);
}
