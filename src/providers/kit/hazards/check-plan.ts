// Runs a CDN's hazard rules over a plan, and says what they could not judge.
import { blocker, CHECK_IT, isHazard, type RuleResult } from '../../../core/review/hazard.ts';
import { destroys, type PlannedChange } from '../../../core/review/plan.ts';
import { howToForget } from '../../../core/text/advice.ts';
import { quoted } from '../../../core/text/words.ts';
import { own } from '../../../core/value/json.ts';
import { type Path, textAt } from '../../../core/value/value.ts';
import type { PlanContext, PlanRules } from '../../provider.ts';
import type { Deletion, Kinds } from '../kinds.ts';
import { destroyedOrReplaced, type HazardRule } from './rules.ts';
import { obscuredValues } from './unknown-values.ts';

const PLAIN_DELETION: Deletion = { severity: 'high', effect: 'Whatever relies on it may stop working.' };

/** What a CDN's hazards folder supplies. */
export interface Hazards extends Omit<PlanRules, 'checkPlan'> {
  rules: readonly HazardRule[];
}

export function planRules(kinds: Kinds, { rules, ...others }: Hazards): PlanRules {
  const pathsOf = ({ kind }: PlannedChange): Path[] => rules.flatMap(({ reads }) => own(reads, kind) ?? []);
  return {
    ...others,
    checkPlan: (plan) => [
      ...plan.changes.flatMap((change) => checkDeletion(change, kinds)),
      ...plan.changes.flatMap((change) => obscuredValues(change, pathsOf(change))),
      ...runRules(rules, plan),
    ],
  };
}

/** Makes one rule of several that share a view of the plan, so that the view is made once. */
export function withView<View>(viewOf: (plan: PlanContext) => View, rules: readonly HazardRule<View>[]): HazardRule {
  const reads: Record<string, Path[]> = {};
  for (const [kind, paths] of rules.flatMap((rule) => Object.entries(rule.reads)))
    reads[kind] = [...(reads[kind] ?? []), ...paths];
  return { reads, check: (plan) => runRules(rules, viewOf(plan)) };
}

function runRules<Plan>(rules: readonly HazardRule<Plan>[], plan: Plan): RuleResult[] {
  return rules.reduce<RuleResult[]>((results, rule) => results.concat(rule.check(plan, results.filter(isHazard))), []);
}

/** What the kind's row says of destroying it, unless it leaves that to the CDN's rules. */
function checkDeletion(change: PlannedChange, kinds: Kinds): RuleResult[] {
  if (!destroys(change)) return [];
  const { provider, kind, type, address, action, before } = change;
  const { noun, plain, deletion = plain && PLAIN_DELETION } = kinds.of(change) ?? {};
  if (!deletion)
    return [blocker(`The deletion of ${address}`, `No rule judges what destroying a ${type} does.`, CHECK_IT)];
  if (!('effect' in deletion)) return [];
  const name = `${noun} ${quoted(textAt(before?.fields, 'name') || before?.id || address)}`;
  return [
    {
      rule: `${provider}/${kind}-destroyed`,
      severity: deletion.severity,
      address,
      path: [],
      title: `The ${name} is ${destroyedOrReplaced(change)}`,
      message: `The apply deletes ${name}${action === 'replace' ? ', and makes another' : ''}. ${deletion.effect}`,
      advice:
        action === 'replace'
          ? 'Find what forces the replacement, and change it in place instead.'
          : howToForget(change),
    },
  ];
}
