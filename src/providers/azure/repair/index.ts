import { undoPlan } from '../../kit/write/undo.ts';
import type { RepairPlanner } from '../../provider.ts';
import { planRepairs } from './plans.ts';
import type { Situation } from './situation.ts';
import { reverse } from './undo.ts';
import { unrepairableIn } from './unrepairable.ts';

export type Read = Omit<Situation, 'report'>;

export const REPAIR: RepairPlanner<Read> = {
  plans: (read, report, selection) => planRepairs({ ...read, report }, selection),
  unrepairable: (read, report) => unrepairableIn({ ...read, report }),
  undo: (read, report, repair) => undoPlan(repair, () => reverse(repair, { ...read, report })),
};
