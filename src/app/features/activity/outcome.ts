import { Ban, Eye } from 'lucide-react';
import type { AuditLine } from '../../../api/audit.ts';
import type { Repair } from '../../../core/repair/repair.ts';
import { lookOfAction } from '../../lib/audit-actions.ts';
import { isDismissed } from '../../lib/repair-status.ts';
import type { Look } from '../../lib/status.ts';

interface Outcome {
  look: Look;
  note?: string;
}

/**
 * How a story ended. The log says "cancelled" of every repair that was closed unconfirmed, but a dry run, a look at
 * the plan and a plan that could not run are not the calling off of something under way.
 */
export function outcomeOf(lead: AuditLine, repair: Repair | undefined): Outcome {
  const look = lookOfAction(lead);
  if (!repair) return { look };
  const noun = repair.undoes ? 'Undo' : 'Repair';
  if (lead.action !== 'repair.cancelled' || !isDismissed(repair) || repair.request)
    return { look: { ...look, label: look.label.replace(/^Repair/, noun) } };
  if (repair.blocker) return { look: { label: `${noun} refused`, tone: 'warning', icon: Ban }, note: repair.blocker };
  return {
    look: { label: `${noun} previewed`, tone: 'neutral', icon: Eye },
    note: 'Not confirmed, so nothing was written.',
  };
}
