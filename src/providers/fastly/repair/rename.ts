import { subjectOf } from '../../../core/diff/keys.ts';
import { quoted } from '../../../core/text/words.ts';
import { differenceOf } from '../../kit/codegen/code-changes.ts';
import type { Action } from '../../kit/repair/driver.ts';
import { codeChanges } from '../codegen/index.ts';
import { nameFact, type SettledService } from './settled.ts';
import { renameSteps } from './steps.ts';

export function renaming({ live, report, resources }: SettledService): Action[] {
  const difference = [...report.differences, ...report.absorbed].find(
    ({ path }) => path.length === 1 && path[0] === 'name',
  );
  const { live: from, state: to } = difference ?? {};
  // A masked name is not text, and must never be written.
  if (!difference || typeof from !== 'string' || typeof to !== 'string' || to === '') return [];
  const change = { resource: report.key, path: ['name'], from, to };
  const againstState = report.absorbed.includes(difference) ? [differenceOf(change)] : [];
  return [
    {
      id: 'restore-name',
      label: 'Restore name',
      problem: `Renamed to ${quoted(from)}`,
      resolves: [subjectOf(report.key, difference)],
      standsIn: true,
      compile: () => ({
        title: `Restore the name ${quoted(to)}`,
        changes: [change],
        steps: renameSteps(live.id, from, to),
        effect: 'None. A name is not part of a version, so no version is made or activated.',
        undo: `Undo renames the service to ${quoted(from)} again, unless someone has renamed it since.`,
        aheadOfState: codeChanges(resources, report, againstState),
        basis: [nameFact(live)],
      }),
    },
  ];
}
