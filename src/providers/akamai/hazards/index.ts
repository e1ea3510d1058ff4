// What a plan would break on Akamai.

import { comparePlanned } from '../../../core/diff/compare.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { driftIn } from '../../../core/diff/unapplied.ts';
import { atAddress, type Judgement, joined } from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange } from '../../../core/review/plan.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { KindRules, PlanContext, PlanRules } from '../../provider.ts';
import { CONTENT, HOSTNAME_BUCKET } from '../fields/tables.ts';
import { HOSTNAME_REMOVED, overwrittenDraft, removedHostnames, ruleHarms } from './content.ts';
import { ACTIVATION_DESTROYED, destruction, EDGE_HOSTNAME_IN_USE, PROPERTY_DESTROYED } from './destruction.ts';
import { productionOf } from './production.ts';
import { weakenedHostnames, weakenedTree } from './protection.ts';

const KINDS: Record<string, KindRules> = {
  property: { deletion: { rules: [PROPERTY_DESTROYED] }, judgedBy: [['hostnames']] },
  include: { deletion: { rules: [PROPERTY_DESTROYED] } },
  activation: { deletion: { rules: [ACTIVATION_DESTROYED] }, judgedBy: [['network']] },
  'hostname-bucket': { deletion: { rules: [HOSTNAME_REMOVED] }, judgedBy: [['hostnames'], ['network']] },
  'edge-hostname': { deletion: { rules: [EDGE_HOSTNAME_IN_USE] } },
  'cp-code': { deletion: { harmless: 'Akamai cannot delete a CP code, so it only leaves state.' } },
};

export const PLAN_RULES: PlanRules = {
  judge,
  kinds: KINDS,
  owns: ({ type }) => /^akamai[_:]/.test(type),
  noCredentials: /^There are no Akamai credentials/,
  unappliedFields,
};

function judge(context: PlanContext): Judgement {
  const all = [...context.changes, ...context.neighbours];
  const judgements = context.changes.flatMap((change): Partial<Judgement>[] => {
    const { address, action, before, after } = change;
    if (!before || action === 'none' || action === 'forget') return [];
    const production = productionOf(change, all);
    const destroyed = atAddress(address, destroys(change) ? destruction(change, production, all) : []);
    if (!after || before.fault || after.fault) return [destroyed];
    const edit = { ...production, change, before, after, differences: contentChanges(before, after) };
    const ofRules = ruleHarms(edit, context);
    const writesVersion = action === 'update' && change.kind !== 'hostname-bucket' && edit.differences.length > 0;
    return [
      destroyed,
      atAddress(address, [...ofRules, ...removedHostnames(edit)]),
      // A tree that is lost is one hazard, whatever it held.
      ofRules.length === 0 ? weakenedTree(edit) : {},
      ...weakenedHostnames(change),
      writesVersion ? overwrittenDraft(edit, context.liveOf(before)) : {},
    ];
  });
  return joined(judgements);
}

/** An activation that failed leaves its number in state. A scan tells that from a rollback, on the property. */
function unappliedFields({ kind }: PlannedChange, live: ServiceReport | undefined): string[] {
  const hasFailed = live?.resources.some((one) => one.unapplied && driftIn(one).length === 0);
  return kind === 'activation' && hasFailed ? ['version'] : [];
}

function contentChanges(before: Resource, after: Resource): Difference[] {
  const table = before.kind === 'hostname-bucket' ? HOSTNAME_BUCKET : CONTENT;
  return comparePlanned(table, before.fields, after.fields).differences;
}
