import { isHalted, isUndoable, type Repair, type RepairPlan } from '../../core/repair/repair.ts';
import { Refusal } from '../refusal.ts';
import type { FreshService } from '../scan/scanner.ts';
import { requireRead } from './binding.ts';
import type { RepairLog } from './repair-log.ts';

/** The plan that takes a repair back, from a fresh read. Where that cannot be done, its obstacle says why. */
export async function planUndo(
  original: Repair,
  fresh: FreshService,
  repairLog: Pick<RepairLog, 'get'>,
): Promise<RepairPlan> {
  if (original.status === 'running') throw new Refusal('conflict', 'The repair is still running. Wait for it to end.');
  if (!isUndoable(original)) {
    const advice = isHalted(original) ? ' Abandon it instead.' : '';
    throw new Refusal('conflict', `This repair changed nothing that is served, so there is nothing to undo.${advice}`);
  }
  const earlier = original.undoneBy === undefined ? undefined : await repairLog.get(original.undoneBy);
  if (earlier?.status === 'succeeded') {
    const advice = earlier.undoneBy ? ' That was undone in turn, so undo the latest of these repairs instead.' : '';
    throw new Refusal('conflict', `${earlier.confirmedBy} has undone this repair already.${advice}`);
  }
  requireRead(fresh);
  const plan = await fresh.connection.provider.repair?.undo(fresh, original);
  if (!plan) throw new Refusal('conflict', 'The CDN no longer has the service, so this repair cannot be undone.');
  return plan;
}
