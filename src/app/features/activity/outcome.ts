import type { AuditLine } from '../../../api/audit.ts';
import { dismissalOf } from '../../../core/repair/acts.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { lookOfAction } from '../../lib/audit-actions.ts';
import { REPAIR_STATUS } from '../../lib/repair-status.ts';
import type { Look } from '../../lib/status.ts';

interface Outcome {
  look: Look;
  note?: string;
}

/** How a story stands. A filter may have left out a repair's latest entry, so the repair itself says. */
export function outcomeOf(lead: AuditLine, repair: Repair | undefined): Outcome {
  if (!repair) return { look: lookOfAction(lead) };
  const { status, undoes, blocker, message } = repair;
  const [action, dismissal] = [`repair.${status}`, dismissalOf(repair)];
  const look =
    status === 'running' ? { ...REPAIR_STATUS.running, label: 'Repair running' } : lookOfAction({ action, dismissal });
  const named = undoes ? { ...look, label: look.label.replace(/^Repair/, 'Undo') } : look;
  if (dismissal === 'refused') return { look: named, note: blocker };
  if (dismissal === 'previewed') return { look: named, note: 'Not confirmed, so nothing was written.' };
  return { look: named, note: lead.action === action || status === 'abandoned' ? undefined : message };
}

/** Each reason that was given, oldest first, with who gave it. */
export function reasonsOf(entries: readonly AuditLine[], repair: Repair | undefined): { by: string; reason: string }[] {
  const given = repair?.acts ?? entries.map(({ actor, reason }) => ({ by: actor, reason }));
  const once = new Map(
    given.flatMap(({ by, reason }) => (reason ? [[`${by} ${reason}`, { by, reason }] as const] : [])),
  );
  return [...once.values()];
}
