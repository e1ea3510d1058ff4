import type { RepairPlanner } from '../../provider.ts';
import { planRepairs } from './plans.ts';
import type { Situation } from './situation.ts';
import { planUndo } from './undo.ts';
import { unrepairableIn } from './unrepairable.ts';

export type Read = Omit<Situation, 'report'>;

export const REPAIR: RepairPlanner<Read> = {
  plans: (read, report, selection) => planRepairs({ ...read, report }, selection),
  unrepairable: (read, report) => unrepairableIn({ ...read, report }),
  undo: async (read, report, repair) => planUndo({ ...read, report }, repair),
};
