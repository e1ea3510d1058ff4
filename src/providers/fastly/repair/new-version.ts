import type { RepairPlan } from '../../../core/repair/repair.ts';
import { EDGE_LAG, type SettledService, versionFacts } from './settled.ts';
import { newVersionSteps } from './steps.ts';
import type { Revision } from './versioned/edit-steps.ts';

type NewVersion = Pick<
  RepairPlan,
  'confirmLabel' | 'changes' | 'steps' | 'undo' | 'propagation' | 'warnings' | 'basis'
>;

/** What every plan that activates a new version has in common. */
export function asNewVersion(settled: SettledService, revision: Revision): NewVersion {
  const { pending = 0 } = settled.recorded;
  return {
    confirmLabel: 'Activate new version',
    changes: revision.changes,
    steps: newVersionSteps(settled, revision),
    undo: `Undo activates v${revision.base} again. If another version has been activated by then, it takes back only these changes, where it can.`,
    propagation: EDGE_LAG,
    warnings:
      pending > revision.base
        ? [`The pending v${pending} is left as it is, so activating it later replaces this repair.`]
        : [],
    basis: versionFacts(settled),
  };
}
