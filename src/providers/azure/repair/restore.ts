import type { RepairPlan } from '../../../core/repair/repair.ts';
import { count } from '../../../core/text/words.ts';
import { type Item, itemsIn } from './items.ts';
import { withPrerequisites } from './prerequisites.ts';
import { planOf, withChoices } from './proposal.ts';
import type { Situation } from './situation.ts';

export function planRestore(situation: Situation, selection: readonly string[] | undefined): RepairPlan[] {
  const items = itemsIn(situation);
  const possible = items.filter(({ blockedReason }) => !blockedReason);
  const blockedReasons = items.flatMap(({ blockedReason }) => blockedReason ?? []);
  if (possible.length === 0 && blockedReasons.length === 0) return [];

  const restoring = (id: string, chosen: readonly Item[], title: string): RepairPlan => {
    const { items: included, target, obstacle } = withPrerequisites(chosen, items, situation);
    const left = possible.length - included.length;
    const [first, ...more] = chosen.length > 0 ? chosen : items;
    const nothing =
      possible.length > 0
        ? 'Nothing is chosen. Removing what only live has, or switching a default domain on, takes ticking it.'
        : blockedReasons[0];
    return planOf(situation, {
      id,
      label: 'Restore',
      problem: `${first?.summary}${more.length > 0 ? `, and ${more.length} more` : ''}`,
      title,
      selectable: possible.map(({ subject }) => subject),
      target,
      needed: included.filter(({ neededBecause }) => neededBecause),
      obstacle: chosen.length === 0 ? nothing : obstacle,
      effect:
        left > 0
          ? `Only these values go back to what state says. That leaves ${count(left, 'difference')} in force beside them.`
          : 'These values go back to what state says, and everything else stays as it is.',
      warnings: [...blockedReasons, ...included.flatMap(({ warning }) => warning ?? [])],
      needsTypedName: chosen.some(({ isRemoval }) => isRemoval),
    });
  };
  const { name } = situation.report;
  const chosen = possible.filter((item) => selection?.includes(item.subject) ?? !item.needsChoosing);
  const proposed = restoring(
    'restore',
    chosen,
    chosen.length > 0 ? `Restore ${count(chosen.length, 'difference')} on ${name}` : `Restore ${name}`,
  );
  if (chosen.length === possible.length) return [proposed];
  return withChoices(proposed, [
    restoring('restore-all', possible, `Restore every difference on ${name}, removals included`),
  ]);
}
