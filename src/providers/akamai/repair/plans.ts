import type { RepairPlan } from '../../../core/repair/repair.ts';
import { RULES_LOST } from '../findings/index.ts';
import { isUnderWay, on } from '../read/activations.ts';
import { goBack, reactivate } from './going-back.ts';
import { choicesAmong, restoration } from './restorations.ts';
import type { Active, Situation } from './situation.ts';
import { mendsIn } from './sources.ts';

/** The quickest way back comes first. Akamai takes one activation per network at a time. */
export function planRepairs(situation: Situation): RepairPlan[] {
  const { live, standing, served } = situation;
  if (on(standing.network, live.activations).some(isUnderWay)) return [];
  if (standing.active === undefined) return reactivate(situation);
  return served ? planWhileActive({ ...situation, served, active: standing.active }) : [];
}

function planWhileActive(situation: Active): RepairPlan[] {
  const { report, selection } = situation;
  const judged = mendsIn(situation);
  const mends = judged.filter((one) => 'source' in one);
  const hasLoss = report.findings.some(({ rule }) => rule === RULES_LOST);
  // Going back to a whole version also undoes hotfixes, so it is proposed only when much of the tree is gone, or
  // when nothing else can bring a value back.
  const isProposed =
    hasLoss || mends.length < judged.length || report.differences.some(({ path }) => path[0] === 'rule_format');
  const whole = goBack(
    situation,
    judged.map(({ difference }) => difference),
  ).map((plan) => ({ ...plan, isAlternative: !isProposed }));
  const restorations = choicesAmong(mends, situation).map((choice) => restoration(situation, choice, mends));

  // With a selection, the restorations are one plan under several ids.
  const distinct = [...whole, ...restorations.slice(0, selection && 1).map(({ served }) => served)];
  const instead = ({ id, label }: RepairPlan): RepairPlan['alternatives'][number] => ({
    id,
    label: `${label} instead`,
  });
  const others = (plan: RepairPlan): RepairPlan[] => distinct.filter(({ label }) => label !== plan.label);
  return [
    ...whole.map((plan) => ({ ...plan, alternatives: others(plan).map(instead) })),
    ...restorations.flatMap(({ served, draft }) => [
      { ...served, alternatives: [...others(served), draft].map(instead) },
      { ...draft, alternatives: [instead(served)] },
    ]),
  ];
}
