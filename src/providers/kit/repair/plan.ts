import { unique } from '../../../core/collections.ts';
import { Offer } from '../../../core/diff/report.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import type { Compiled } from './driver.ts';

/** The plan that keeps an offer's promise. */
export function planFrom(offer: Offer, { fromState, ...compiled }: Compiled): RepairPlan {
  const secrets = unique((fromState ?? compiled.changes).flatMap(({ to }) => digestsIn(to)));
  const plan = {
    confirmLabel: offer.label,
    needsTypedName: false,
    aheadOfState: [],
    basis: [],
    ...compiled,
    ...Offer.parse(offer),
    warnings: unique(compiled.warnings ?? []),
    irreversible: compiled.irreversible?.length ? unique(compiled.irreversible) : undefined,
    secretsFromState: secrets.length > 0 ? secrets : undefined,
    alternatives: [],
  };
  return blocked(plan, plan.obstacle);
}

export function blocked(plan: RepairPlan, obstacle: string | undefined): RepairPlan {
  return obstacle ? { ...plan, steps: [], obstacle } : plan;
}

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
