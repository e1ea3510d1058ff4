// A confirmation is bound to the steps, the live values and the state revisions that its dialog showed.

import { type Fact, type Moved, movedFacts, type Repair, type RepairPlan } from '../../core/repair/repair.ts';
import { contentHash } from '../../core/value/json.ts';
import { Refusal } from '../refusal.ts';
import type { FreshService } from '../scan/scanner.ts';
import { revisionOf } from '../states/state-set.ts';

export function revisionsOf({ states }: FreshService): Fact[] {
  return states.map((state) => ({ label: `State ${state.name}`, value: revisionOf(state) }));
}

export function lockOf({ states }: FreshService): string | undefined {
  const held = states.flatMap(({ name, lock }) =>
    lock.status === 'held' ? [`${name} is locked: ${lock.description}`] : [],
  );
  return held.length > 0 ? held.join('; ') : undefined;
}

export function fingerprintOf({ steps, changes, basis }: RepairPlan, revisions: readonly Fact[]): string {
  return contentHash({ steps, changes, basis, revisions });
}

/** Undefined when the service needs no such repair. A service that could not be read does not say so. */
export function planIn(fresh: FreshService, offer: string, selection?: readonly string[]): RepairPlan | undefined {
  const plan = fresh.connection.provider.repair?.plan(fresh, offer, selection);
  if (!plan) requireRead(fresh);
  return plan;
}

export function requireRead({ report }: FreshService): void {
  const unknown = report.resources.find(({ status }) => status === 'unknown');
  if (unknown)
    throw new Refusal('conflict', `The service could not be read, so nothing was written. ${unknown.reason}`);
}

/** What has moved since a repair was prepared, if anything has. */
export function lapseOf(
  repair: Repair,
  fresh: FreshService | undefined,
  plan: RepairPlan | undefined,
): { message: string; moved: Moved[] } | undefined {
  if (!fresh) return { message: 'No state holds this service any more.', moved: [] };
  const revisions = revisionsOf(fresh);
  if (plan && fingerprintOf(plan, revisions) === repair.fingerprint) {
    const isGraver = plan.needsTypedName && !repair.plan.needsTypedName;
    return isGraver ? { message: "This repair now needs the service's name typed.", moved: [] } : undefined;
  }

  const isRelevant = ({ label }: Fact): boolean => repair.plan.basis.some((fact) => fact.label === label);
  const basis = plan?.basis ?? fresh.facts?.filter(isRelevant) ?? [];
  const moved = movedFacts([...repair.plan.basis, ...repair.revisions], [...basis, ...revisions]);
  if (!plan) return { message: 'The service changed after this repair was prepared, and it no longer applies.', moved };
  if (plan.obstacle) return { message: plan.obstacle, moved };
  const what = moved.length > 0 ? 'The service or its state changed' : "The service's history changed";
  return { message: `${what} after this repair was prepared.`, moved };
}
