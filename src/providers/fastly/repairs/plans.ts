import type { RepairPlan } from '../../../core/repair.ts';
import { planActivation } from './activate.ts';
import { planMembership } from './membership.ts';
import { planRename } from './rename.ts';
import type { Situation } from './situation.ts';

/** Every repair that a service's situation allows, most urgent first. */
export function planRepairs(situation: Situation): RepairPlan[] {
  return [planActivation, planMembership, planRename].flatMap((plan) => plan(situation));
}
