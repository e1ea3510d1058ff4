// The rules of repairs that hold on every CDN: what is offered, what a dialog leads to, and what may not run.

import { hostnamesFirst } from '../../../core/diff/hostnames.ts';
import { Offer, type ServiceReport } from '../../../core/diff/report.ts';
import { ENDS_HELD, guardOf } from '../../../core/repair/off-limits.ts';
import type { Repair, RepairPlan } from '../../../core/repair/repair.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import type { RepairPlanner, Settled } from '../../provider.ts';
import { undoPlan } from '../write/undo.ts';
import type { Action, Repairable, RepairDriver } from './driver.ts';
import {
  doubtfulIn,
  heldIn,
  ignoredCausesIn,
  offLimitsIn,
  withoutDifferences,
  withoutHeldFindings,
} from './off-limits.ts';
import { blocked, planFrom } from './plan.ts';
import { type Preparing, type RestoreAction, restoreActions } from './restore.ts';
import { unrepairableIn, withSecretsChecked } from './unrepairable.ts';

type Driver = RepairDriver<unknown>;

export function plannerOf<Live>(driver: RepairDriver<Live>): RepairPlanner {
  return {
    offers: (settled) => offersFor(driver, settled),
    plan: (settled, id, selection) => planFor(driver, settled, id, { selection }),
    undo: (settled, repair) => undoFor(driver, settled, repair),
  };
}

function offersFor(driver: Driver, settled: Settled): ReturnType<RepairPlanner['offers']> {
  const doubtful = doubtfulIn(settled);
  const trusted = withoutDifferences(settled.report, doubtful);
  const free = withoutHeldFindings(withoutDifferences(trusted, heldIn(settled.report)));
  const repairable = list(driver, settled, trusted);
  const subjects = new Set(doubtful.map(({ subject }) => subject));
  const reasons = [...doubtful, ...unrepairableIn(repairable, trusted).filter(({ subject }) => !subjects.has(subject))];
  const actions = actionsIn(free === trusted ? repairable : list(driver, settled, free), settled, free);
  reasons.push(...ignoredCausesIn(settled.report, new Set(actions.flatMap(({ resolves }) => resolves))));
  return {
    offers: unheld(actions, free)
      .filter(({ isAlternative }) => !isAlternative)
      .map((action) => Offer.parse(action)),
    unrepairable: reasons.length > 0 ? reasons : undefined,
  };
}

function planFor(driver: Driver, settled: Settled, id: string, preparing: Preparing): RepairPlan | undefined {
  const { report, resources } = settled;
  const actionsFor = (shown: ServiceReport): RestoreAction[] =>
    actionsIn(list(driver, settled, shown), settled, shown, preparing);
  const withFindings = withoutDifferences(report, [...doubtfulIn(settled), ...heldIn(report)]);
  const free = withoutHeldFindings(withFindings);
  const all = actionsFor(free);
  const actions = unheld(all, free);
  const served = actions.find((one) => one.id === id || one.draft?.id === id);
  const action = served?.id === id ? served : served?.draft;
  if (!served || !action) return undefined;

  const plan = planFrom(action, action.compile());
  // Only a CDN knows which steps would end a finding, and it says so only of those that it is shown.
  const held = new Set(report.held);
  const endsHeld = (): boolean =>
    (free === withFindings ? all : actionsFor(withFindings))
      .filter(({ resolves }) => resolves.some((subject) => held.has(subject)))
      .some((one) => canonicalJson(one.compile().steps) === canonicalJson(plan.steps));
  const obstacle = plan.obstacle ?? guardOf(report, resources)(plan.changes) ?? (endsHeld() ? ENDS_HELD : undefined);
  const others = action === served ? alternativesTo(served, actions, obstacle) : [served];
  return {
    ...blocked(plan, obstacle),
    needsTypedName: plan.needsTypedName || Boolean(plan.switchesOn && report.isStandby && report.serving === 'no'),
    alternatives: others.map(({ id, label, groupLabel = label }) => ({ id, label: groupLabel })),
  };
}

async function undoFor(
  driver: Driver,
  { live, report, resources }: Settled,
  repair: Repair,
): Promise<RepairPlan | undefined> {
  const plan = live === undefined ? undefined : await undoPlan(repair, driver.reverse(live, report, repair));
  return plan && blocked(plan, plan.obstacle ?? guardOf(report, resources)(plan.changes));
}

function list(driver: Driver, { live, resources }: Settled, shown: ServiceReport): Repairable {
  return live === undefined ? { restores: [] } : withSecretsChecked(driver.list(live, shown), resources);
}

/** What mends something comes before what an operator may only ask for. */
function actionsIn(
  { actions = [], restores }: Repairable,
  { resources }: Settled,
  shown: ServiceReport,
  preparing?: Preparing,
): RestoreAction[] {
  const whyOffLimits = offLimitsIn(shown, resources);
  const restoring = restores.flatMap((restore) => restoreActions(restore, shown, whyOffLimits, preparing));
  const mends = ({ node, resolves }: Action): boolean => !node || resolves.length > 0;
  const named = actions.filter(mends);
  return hostnamesFirst([...withStandIn(named, restoring), ...actions.filter((one) => !mends(one))], shown);
}

/** One problem gets one button. */
function withStandIn(named: readonly Action[], restoring: readonly RestoreAction[]): RestoreAction[] {
  const [restore, ...rest] = restoring;
  const [only = '', ...others] = restore?.selectable ?? [];
  const standIn = others.length === 0 && named.find(({ standsIn, resolves }) => standsIn && resolves.includes(only));
  if (!restore || !standIn) return [...named, ...restoring];
  const standing = { ...standIn, selectable: [only], draft: restore.draft };
  return [...named.map((one) => (one === standIn ? standing : one)), { ...restore, isAlternative: true }, ...rest];
}

function unheld(actions: readonly RestoreAction[], { held = [] }: ServiceReport): RestoreAction[] {
  const subjects = new Set(held);
  return actions.filter(({ resolves }) => resolves.length === 0 || !resolves.every((one) => subjects.has(one)));
}

function alternativesTo(action: RestoreAction, all: readonly Action[], obstacle: string | undefined): Action[] {
  const { id, label, group, draft } = action;
  const isSameRestore = (other: Action): boolean => Boolean(other.selectable) && other.label === label;
  return [
    ...all.filter((other) => group && other.group === group && other.id !== id && !isSameRestore(other)),
    ...(draft && !obstacle ? [draft] : []),
  ].filter((other) => other.isPossible?.() ?? true);
}
