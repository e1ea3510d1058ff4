import { dismissalOf, withAct } from '../../core/repair/acts.ts';
import type { Repair, RepairAct } from '../../core/repair/repair.ts';
import type { RepairEntry } from './repair-log.ts';

/** What changes, and what is logged, when someone ends a repair that waits for a person. */
export function closing(repair: Repair, who: Omit<RepairAct, 'act'>): [Partial<Repair>, RepairEntry] {
  const act = actOf(repair, who.by);
  const status = act === 'abandoned' ? 'abandoned' : 'cancelled';
  const changes = { status, ...(act && withAct(repair, { ...who, act })) } as const;
  const dismissal = dismissalOf({ ...repair, ...changes });
  return [
    changes,
    { actor: who.by, action: `repair.${status}`, summary: repair.plan.title, reason: who.reason, dismissal },
  ];
}

/** Closing a preview decides nothing. */
function actOf({ status, request }: Repair, by: string): RepairAct['act'] | undefined {
  if (status === 'prepared') return undefined;
  if (status !== 'requested') return 'abandoned';
  return request?.by === by ? 'withdrew' : 'declined';
}
