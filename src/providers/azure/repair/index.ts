import type { ServiceReport } from '../../../core/diff/report.ts';
import type { Repairable } from '../../kit/repair/driver.ts';
import { plannerOf } from '../../kit/repair/planner.ts';
import { undoPlan } from '../../kit/write/undo.ts';
import { domainActions } from './domains.ts';
import { whyNoItem } from './items.ts';
import { restoreOf } from './restore.ts';
import { blindnessOf, type Situation } from './situation.ts';
import { reverse } from './undo.ts';

export type Read = Omit<Situation, 'report' | 'reports'>;

export const REPAIR = plannerOf<Read>({
  list(read, report): Repairable {
    const situation = situationOf(read, report);
    const actions = blindnessOf(situation) ? [] : domainActions(situation);
    return { actions, restores: [restoreOf(situation)], whyNoItem };
  },
  undo: (read, report, repair) => undoPlan(repair, () => reverse(repair, situationOf(read, report))),
});

function situationOf(read: Read, report: ServiceReport): Situation {
  return { ...read, report, reports: new Map(report.resources.map((resource) => [resource.key, resource])) };
}
