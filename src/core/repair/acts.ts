// Who did what about a repair, and why.

import { z } from 'zod';
import type { Repair, RepairAct } from './repair.ts';

/** A repair from a store of format 5 has only its latest reason, and who last confirmed it. */
export function actsOf({ acts, request, approval, confirmedAt, confirmedBy = '', reason }: Repair): RepairAct[] {
  if (acts) return acts;
  const known: RepairAct[] = request ? [{ act: 'requested', by: request.by, at: request.at }] : [];
  if (confirmedAt !== undefined) {
    const act = approval ? (approval.isOverride ? 'overrode' : 'approved') : 'confirmed';
    known.push({ act, by: approval?.by ?? confirmedBy, at: confirmedAt });
  }
  return known.map((one, index) => (index === 0 ? { ...one, reason } : one));
}

/** What changes in a repair when someone acts on it. No reason replaces an earlier one. */
export function withAct(repair: Repair, act: RepairAct): Pick<Repair, 'acts' | 'reason'> {
  return { acts: [...actsOf(repair), act], reason: repair.reason ?? act.reason };
}

/** `cancelled` is the status of every repair that was closed before it ran, and these are the ways. */
export const Dismissal = z.enum(['previewed', 'refused', 'declined', 'withdrawn']);
export type Dismissal = z.infer<typeof Dismissal>;

export function dismissalOf({ status, confirmedAt, request, blocker, acts }: Repair): Dismissal | undefined {
  if (status !== 'cancelled' || confirmedAt !== undefined) return undefined;
  if (!request) return blocker ? 'refused' : 'previewed';
  const last = acts?.at(-1)?.act;
  return last === 'declined' ? 'declined' : last === 'withdrew' ? 'withdrawn' : undefined;
}
