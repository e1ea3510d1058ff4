// What a hazard rule is, and the ways in which one goes through a plan's changes.
import type { ServiceReport } from '../../../core/diff/report.ts';
import {
  type Hazard,
  isHazard,
  type RuleResult,
  type Skipped,
  type UnplacedHazard,
} from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange, writes } from '../../../core/review/plan.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Path } from '../../../core/value/value.ts';
import type { Liveness, PlanContext } from '../../provider.ts';

/** Paths by kind. `*` stands for each element. */
export type Reads = Readonly<Record<string, readonly Path[]>>;

export interface HazardRule<Plan = PlanContext> {
  /** What it cannot do without. A plan that hides one of these, or does not know it yet, is not `clear`. */
  reads: Reads;
  /** `found` has the hazards of the rules before it. */
  check(plan: Plan, found: readonly Hazard[]): readonly RuleResult[];
}

/** About one change, whose address its hazards are given. */
export type ChangeResults = readonly (UnplacedHazard | Skipped)[];

export type ChangeCheck<Change> = (change: Change, plan: PlanContext, found: readonly Hazard[]) => ChangeResults;

export type Existing = PlannedChange & { before: Resource };

/** Both sides are there, and could be read. */
export type Edited = Existing & { after: Resource };

/** The rule is run for each change that `isWanted`, of the kinds in its `reads`. */
function ruleOn<Change extends PlannedChange>(isWanted: (change: PlannedChange) => change is Change) {
  return (reads: Reads, check: ChangeCheck<Change>): HazardRule => ({
    reads,
    check: (plan, found) =>
      [...plan.changes, ...plan.extras]
        .filter(({ kind }) => Object.hasOwn(reads, kind))
        .filter(isWanted)
        .flatMap((change) =>
          check(change, plan, found).map((one) => (isHazard(one) ? { ...one, address: change.address } : one)),
        ),
  });
}

function isEdited(change: PlannedChange): change is Edited {
  const { action, before, after } = change;
  return action !== 'none' && action !== 'forget' && [before, after].every((side) => side && !side.fault);
}

/** It includes what stays as it is. */
export const onExisting = ruleOn((change): change is Existing => change.before !== undefined);

/** A deletion or a replacement. */
export const onDestroy = ruleOn((change): change is Existing => change.before !== undefined && destroys(change));

/** An update or a replacement. */
export const onEdit = ruleOn(isEdited);

export const onUpdate = ruleOn((change): change is Edited => change.action === 'update' && isEdited(change));

/** A creation, an update or a replacement, of which no side is unreadable. */
export const onWrite = ruleOn((change): change is PlannedChange & { after: Resource } => {
  const { before, after } = change;
  return writes(change) && after !== undefined && !after.fault && !before?.fault;
});

/** Makes a check that needs the CDN, or says why it could not be made. */
export function withLive<Result>(
  live: Liveness,
  check: string,
  run: (report: ServiceReport) => Result[],
): (Result | Skipped)[] {
  return live.report ? run(live.report) : [{ check, reason: live.unavailable }];
}

export function destroyedOrReplaced({ action }: PlannedChange): string {
  return action === 'replace' ? 'replaced' : 'destroyed';
}
