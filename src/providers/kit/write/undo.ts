// What every undo has in common. A CDN says only how to reverse its own steps.

import { explain } from '../../../core/failure.ts';
import type { Repair, RepairPlan } from '../../../core/repair/repair.ts';
import type { Reversal } from '../repair/driver.ts';
import { planFrom, sentences } from '../repair/plan.ts';

const NOTHING_LEFT = 'Nothing that this repair wrote is in force now, so there is nothing to undo.';

export async function undoPlan(
  { plan }: Repair,
  reversing: Promise<Reversal | undefined>,
): Promise<RepairPlan | undefined> {
  const reversal = await reversing.catch(
    (error): Reversal => ({ obstacle: `What the repair changed could not be read. ${explain(error)}` }),
  );
  if (!reversal) return undefined;
  const { resolves = [], changes = [], steps = [], obstacle = steps.length > 0 ? undefined : NOTHING_LEFT } = reversal;
  return planFrom(
    { id: 'undo', label: 'Undo', problem: plan.title, resolves },
    {
      undo: 'It can be undone in turn, with the same checks.',
      ...reversal,
      title: `Undo: ${plan.title}`,
      changes,
      steps,
      effect: (!obstacle && reversal.effect) || 'Nothing is written.',
      needsTypedName: reversal.needsTypedName || changes.some(({ to }) => to === undefined),
      obstacle,
    },
  );
}

/** The repair wrote `later` last, so that is taken back first. */
export function combined(earlier: Reversal, later: Reversal): Reversal {
  const parts = [earlier, later];
  return {
    ...earlier,
    changes: parts.flatMap(({ changes = [] }) => changes),
    fromState: parts.flatMap(({ changes = [], fromState = changes }) => fromState),
    steps: [...(later.steps ?? []), ...(earlier.steps ?? [])],
    obstacle: earlier.obstacle ?? later.obstacle,
    effect: sentences(later.effect, earlier.effect),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
    needsTypedName: earlier.needsTypedName || later.needsTypedName,
  };
}

/** Why an undo is refused where it would write over a later change. */
export function changedSince(what: string, verb: 'changed' | 'deleted' = 'changed'): string {
  return `Someone ${verb} ${what} since the repair, and undoing it would wipe that out. Set the values by hand instead.`;
}
