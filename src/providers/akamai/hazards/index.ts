// What a plan would break on Akamai.

import { comparePlanned } from '../../../core/compare.ts';
import type { Difference } from '../../../core/difference.ts';
import type { Judgement } from '../../../core/hazard.ts';
import { destroys } from '../../../core/plan.ts';
import type { Resource } from '../../../core/resource.ts';
import type { PlanContext } from '../../provider.ts';
import { CONTENT, HOSTNAME_BUCKET } from '../fields.ts';
import { overwrittenDraft, removedHostnames, ruleHarms } from './content.ts';
import { destruction } from './destruction.ts';
import { productionOf } from './production.ts';

export const JUDGED_BY = {
  property: [['hostnames']],
  'hostname-bucket': [['hostnames'], ['network']],
  activation: [['network']],
};

export function judge(context: PlanContext): Judgement {
  const judgement: Judgement = { hazards: [], skipped: [] };
  const all = [...context.changes, ...context.neighbours];
  for (const change of context.changes) {
    const { address, action, before, after } = change;
    if (!before || action === 'none' || action === 'forget') continue;
    const production = productionOf(change, all);
    const harms = destroys(change) ? destruction(change, production, all) : [];
    if (after && !before.fault && !after.fault) {
      const edit = { ...production, change, before, after, differences: contentChanges(before, after) };
      harms.push(...ruleHarms(edit, context), ...removedHostnames(edit));
      if (action === 'update' && change.kind !== 'hostname-bucket' && edit.differences.length > 0) {
        const { report, unavailable } = context.liveOf(before);
        if (report) harms.push(...overwrittenDraft(edit, report));
        else judgement.skipped.push({ check: "Whether someone's Akamai draft is overwritten", reason: unavailable });
      }
    }
    judgement.hazards.push(...harms.map((harm) => ({ ...harm, address })));
  }
  return judgement;
}

function contentChanges(before: Resource, after: Resource): Difference[] {
  const table = before.kind === 'hostname-bucket' ? HOSTNAME_BUCKET : CONTENT;
  return comparePlanned(table, before.fields, after.fields).differences;
}
