import { offersUndo } from '../../core/repair/effect.ts';
import type { Repair } from '../../core/repair/repair.ts';
import { useFleetRow } from './queries.ts';
import { useRepairRecord } from './repair-record.ts';
import { isUnderWay } from './repair-status.ts';

interface Undoing {
  canUndo: boolean;
  /** The latest repair that set out to take it back, and what that means for this one. */
  undo?: { repair: Repair; label: string };
}

/** A repair names its undo as soon as that is confirmed, so only the undo itself knows whether it worked. */
export function useUndoing(repair: Repair): Undoing {
  const undo = useRepairRecord(repair.undoneBy);
  const isReadOnly = Boolean(useFleetRow(repair.service)?.readOnlyReason);
  const isPossible = offersUndo(repair) && !isReadOnly;
  if (!undo) return { canUndo: isPossible && repair.undoneBy === undefined };
  if (isUnderWay(undo)) return { canUndo: false, undo: { repair: undo, label: 'Being undone' } };
  if (undo.status !== 'succeeded') return { canUndo: isPossible, undo: { repair: undo, label: 'Undo did not finish' } };
  return { canUndo: false, undo: { repair: undo, label: repair.status === 'abandoned' ? 'Rolled back' : 'Undone' } };
}
