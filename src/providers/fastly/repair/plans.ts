import type { RepairPlan } from '../../../core/repair/repair.ts';
import { planActivation } from './activate.ts';
import { planMembership } from './membership.ts';
import { planRename } from './rename.ts';
import { planRestore, type Unit } from './restore.ts';

/** Every repair that a unit's situation allows, most urgent first. */
export function planRepairs(unit: Unit, selection: readonly string[] | undefined): RepairPlan[] {
  const { situation, service } = unit;
  const named = situation
    ? [...planActivation(situation), ...planMembership(situation, service), ...planRename(situation, service)]
    : [];
  const [restore, ...alternatives] = planRestore(unit, selection);
  if (!restore) return named;

  // One problem gets one button. Where a named repair mends the only difference, it stands in for the restore.
  const [only = '', ...others] = restore.selectable ?? [];
  const twin = others.length === 0 && named.find(({ resolves }) => resolves.includes(only));
  if (!twin) return [...named, restore, ...alternatives];
  const standIn = {
    ...twin,
    selectable: [only],
    alternatives: restore.alternatives.filter(({ id }) => id === 'restore-draft'),
  };
  return [
    ...named.map((plan) => (plan === twin ? standIn : plan)),
    { ...restore, isAlternative: true },
    ...alternatives,
  ];
}
