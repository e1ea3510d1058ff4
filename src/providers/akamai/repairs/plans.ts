import type { Difference } from '../../../core/difference.ts';
import type { RepairPlan } from '../../../core/repair.ts';
import { isSameValue } from '../../../core/value.ts';
import { isUnderWay, on } from '../activations.ts';
import { RULES_LOST } from '../findings.ts';
import { goBack, reactivate } from './going-back.ts';
import { restorations } from './restorations.ts';
import type { Situation } from './situation.ts';

/** The quickest way back comes first. Akamai takes one activation per network at a time. */
export function planRepairs(situation: Situation): RepairPlan[] {
  const { live, standing, good, report } = situation;
  if (on(standing.network, live.activations).some(isUnderWay)) return [];
  if (standing.active === undefined) return reactivate(situation);

  const hasLoss = report.findings.some(({ rule }) => rule === RULES_LOST);
  if (!good) return [];
  const isAbsorbed = ({ path, state }: Difference): boolean =>
    report.absorbed.some((one) => String(one.path) === String(path) && isSameValue(one.state, state));
  const inHistory = hasLoss ? good.differences : good.differences.filter(isAbsorbed);
  const differences = (good.againstState ? inHistory : report.differences).filter(
    ({ path }) => path[0] === 'rules' || path[0] === 'hostnames',
  );
  if (differences.length === 0) return [];
  const restorable = { ...situation, good, active: standing.active, differences };
  // Going back to a whole version also undoes hotfixes, so it is proposed only when much of the tree is gone.
  const isWholeStory = hasLoss || differences.length === good.differences.length || !good.againstState;
  const wholeVersion = (isWholeStory ? goBack(restorable) : []).map((plan) => ({ ...plan, isAlternative: !hasLoss }));
  const plans = [...wholeVersion, ...restorations(restorable)];
  return plans.map((plan) => ({
    ...plan,
    alternatives: plans.filter(({ id }) => id !== plan.id).map(({ id, label }) => ({ id, label: `${label} instead` })),
  }));
}
