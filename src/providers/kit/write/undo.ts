// What every undo has in common. A CDN says only how to reverse its own steps.

import { explain } from '../../../core/failure.ts';
import type { Repair, RepairPlan } from '../../../core/repair/repair.ts';

/** With neither steps nor an obstacle, nothing that the repair wrote is in force any more. */
export type Reversal = Partial<Omit<RepairPlan, keyof UndoNames>>;

type UndoNames = Pick<RepairPlan, 'id' | 'label' | 'problem' | 'title'>;

const NOTHING_LEFT = 'Nothing that this repair wrote is in force now, so there is nothing to undo.';

export function undoNames({ plan: { title } }: Repair): UndoNames {
  return { id: 'undo', label: 'Undo', problem: title, title: `Undo: ${title}` };
}

/** What is held or ignored is the engine's to refuse, as it is for any plan. */
export async function undoPlan(repair: Repair, reverse: () => Promise<Reversal>): Promise<RepairPlan> {
  const reversal = await reverse().catch(
    (error): Reversal => ({ obstacle: `What the repair changed could not be read. ${explain(error)}` }),
  );
  const { changes = [], steps = [], obstacle = steps.length > 0 ? undefined : NOTHING_LEFT } = reversal;
  return {
    resolves: [],
    undo: 'It can be undone in turn, with the same checks.',
    warnings: [],
    aheadOfState: [],
    basis: [],
    alternatives: [],
    ...reversal,
    ...undoNames(repair),
    confirmLabel: reversal.confirmLabel ?? 'Undo',
    changes,
    steps: obstacle ? [] : steps,
    effect: (!obstacle && reversal.effect) || 'Nothing is written.',
    needsTypedName: reversal.needsTypedName || changes.some(({ to }) => to === undefined),
    obstacle,
  };
}

/** The parts are given in the order in which the repair wrote them, and are taken back in reverse. */
export function combined(...parts: Reversal[]): Reversal {
  return {
    ...parts.reduce((all, part) => Object.assign(all, part), {}),
    changes: parts.flatMap(({ changes = [] }) => changes),
    steps: parts.toReversed().flatMap(({ steps = [] }) => steps),
    obstacle: parts.find(({ obstacle }) => obstacle)?.obstacle,
    effect: [...parts.flatMap(({ effect }) => effect || []), 'Everything else stays as it is.'].join(' '),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
    needsTypedName: parts.some(({ needsTypedName }) => needsTypedName),
    secretsFromState: parts.flatMap(({ secretsFromState = [] }) => secretsFromState),
  };
}

/** Why an undo is refused where it would write over a later change. */
export function changedSince(what: string, verb: 'changed' | 'deleted' = 'changed'): string {
  return `Someone ${verb} ${what} since the repair, and undoing it would wipe that out. Set the values by hand instead.`;
}
