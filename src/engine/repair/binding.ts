// A confirmation is bound to the steps, the live values and the state revisions that its dialog showed.

import {
  type Fact,
  isHalted,
  isUndoable,
  type Moved,
  movedFacts,
  type Repair,
  type RepairPlan,
} from '../../core/repair/repair.ts';
import { contentHash } from '../../core/value/json.ts';
import { Refusal } from '../refusal.ts';
import type { FreshService } from '../scan/scanner.ts';
import { revisionOf } from '../states/state-set.ts';
import { movedSince } from './moved.ts';
import type { RepairLog } from './repair-log.ts';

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

function requireRead({ report }: FreshService): void {
  const unknown = report.resources.find(({ status }) => status === 'unknown');
  if (unknown)
    throw new Refusal('conflict', `The service could not be read, so nothing was written. ${unknown.reason}`);
}

/** Why a repair that waited can no longer run. */
export type Lapse = { message: string; moved?: Moved[] };

/** What has moved since a repair was prepared, if anything has. */
export function lapseOf(repair: Repair, fresh: FreshService, plan: RepairPlan | undefined): Lapse | undefined {
  const revisions = revisionsOf(fresh);
  if (plan && fingerprintOf(plan, revisions) === repair.fingerprint) {
    const isGraver = plan.needsTypedName && !repair.plan.needsTypedName;
    return isGraver ? { message: "This repair now needs the service's name typed." } : undefined;
  }

  const isRelevant = ({ label }: Fact): boolean => repair.plan.basis.some((fact) => fact.label === label);
  const basis = plan?.basis ?? fresh.facts?.filter(isRelevant) ?? [];
  const facts = movedFacts([...repair.plan.basis, ...repair.revisions], [...basis, ...revisions]);
  const moved = movedSince(repair.plan, fresh.report, { anew: plan, facts });
  if (!plan) return { message: 'The service changed after this repair was prepared, and it no longer applies.', moved };
  if (plan.obstacle) return { message: plan.obstacle, moved };
  const what = moved.length > 0 ? 'The service or its state changed' : "The service's history changed";
  return { message: `${what} after this repair was prepared.`, moved };
}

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
