// Hazards in what a version holds: its rules and its hostnames.

import { comparePlanned } from '../../../core/diff/compare.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ServiceReport } from '../../../core/diff/report.ts';
import { failedRead, type Skipped, type UnplacedHazard } from '../../../core/review/hazard.ts';
import { refersTo } from '../../../core/review/plan.ts';
import { applyOnly } from '../../../core/text/advice.ts';
import { count, quoted } from '../../../core/text/words.ts';
import { isBlank, isGroup, isUnknown, valueAt } from '../../../core/value/value.ts';
import { type Edited, onEdit, withLive } from '../../kit/hazards/rules.ts';
import type { PlanContext } from '../../provider.ts';
import { LATEST_DRAFT, UNREAD_STAGE } from '../compare/stages.ts';
import { CONTENT, HOSTNAME_BUCKET } from '../fields/tables.ts';
import { RULES_LOST } from '../findings/index.ts';
import { isBucket } from '../kinds/index.ts';
import { lostShareIn } from '../settings.ts';
import { behaviorsIn } from '../tree/nodes.ts';
import { describeTally, ruleCount, tally } from '../tree/outline.ts';
import { nameOf, type Production, productionOf } from './production.ts';
import { weakenedTree } from './protection.ts';

export const HOSTNAME_REMOVED = 'akamai/hostname-removed';
const DRAFT_CHECK = "Whether someone's Akamai draft is overwritten";

export interface Edit extends Edited, Production {
  differences: readonly Difference[];
}

/** One rule makes all of these checks, since comparing two trees is slow. */
export const CONTENT_RULE = onEdit(
  { property: [['hostnames']], include: [], 'hostname-bucket': [['hostnames']] },
  (change, plan) => {
    const { action, before, after } = change;
    const { differences } = comparePlanned(isBucket(change) ? HOSTNAME_BUCKET : CONTENT, before.fields, after.fields);
    const edit = { ...change, ...productionOf(change, plan.all), differences };
    if (isBucket(change)) return removedHostnames(edit);
    const lost = lostRules(edit, plan);
    const writesDraft = action === 'update' && differences.length > 0;
    return [
      ...lost,
      ...removedHostnames(edit),
      ...(writesDraft ? withLive(plan.liveOf(before), DRAFT_CHECK, (report) => overwrittenDraft(edit, report)) : []),
      // A tree that is lost is one hazard, whatever it held.
      ...(lost.some(({ rule }) => rule === RULES_LOST) ? [] : weakenedTree(edit)),
    ];
  },
);

/** Terraform prints a tree that is unknown as if it were deleted, so unknown is looked for first. */
function lostRules(edit: Edit, { changing, environment }: PlanContext): UnplacedHazard[] {
  const tree = valueAt(edit.before.fields, 'rules');
  if (!isGroup(tree) || isBlank(tree)) return [];
  if (isUnknown(valueAt(edit.after.fields, 'rules'))) return [rulesUnknown(edit, changing)];

  const lost = tally(edit.differences, 'removed');
  const [rules, behaviors] = [ruleCount(tree), behaviorsIn(tree).length];
  const isMuch = (part: number, whole: number): boolean => part > 0 && part >= whole * lostShareIn(environment);
  if (!isMuch(lost.rules, rules) && !isMuch(lost.behaviors, behaviors)) return [];
  const when = edit.goesLive ? 'The same apply activates that on production' : 'Once that version is activated';
  return [
    {
      rule: RULES_LOST,
      severity: edit.goesLive ? 'critical' : 'high',
      path: ['rules'],
      title: `The ${nameOf(edit.before)} loses ${describeTally(lost)}`,
      message: `The new tree of ${nameOf(edit.before)} lacks ${lost.rules} of its ${count(rules, 'rule')} and ${lost.behaviors} of its ${count(behaviors, 'behavior')}. ${when}, ${edit.goesLive ? 'so ' : ''}requests that they handled get the default behaviors.`,
      advice: 'Check what builds `rules`: a template, an include or a variable may have come out empty.',
      order: edit.goesLive
        ? [
            `If the loss is meant, make the version alone: ${applyOnly([edit.address])}.`,
            'Activate it on staging, and test it there.',
            'Apply the rest, which activates it on production.',
          ]
        : undefined,
    },
  ];
}

function rulesUnknown({ references, before, goesLive }: Edit, changing: readonly string[]): UnplacedHazard {
  const used = references.rules ?? [];
  const inputs = changing.filter((address) => used.some((reference) => refersTo(reference, address)));
  const how = inputs.length > 0 ? `: ${applyOnly(inputs)}` : ', as a targeted apply';
  return {
    rule: 'akamai/rules-unknown',
    severity: 'medium',
    path: ['rules'],
    title: `The rules of ${nameOf(before)} cannot be reviewed yet`,
    message: `The rules of ${nameOf(before)} are not being deleted, although the plan's text looks that way. They are built from values that are known only after the apply${goesLive ? ', and would be activated on production unseen' : ''}.`,
    advice: `Apply what the rules are built from first${how}. Then plan again, review the tree, and apply the rest.`,
  };
}

function removedHostnames({ before, differences, isServed, goesLive }: Edit): UnplacedHazard[] {
  const removed = differences.flatMap(({ kind, path: [field, name, setting] }) =>
    kind === 'removed' && field === 'hostnames' && name && !setting ? [name] : [],
  );
  if (!isServed) return [];
  return removed.map((hostname) => ({
    rule: HOSTNAME_REMOVED,
    severity: 'high',
    path: ['hostnames', hostname],
    title: `Hostname ${quoted(hostname)} is removed`,
    message: `The ${nameOf(before)} serves ${quoted(hostname)} on production. ${goesLive ? 'After this apply' : 'Once the new version is activated'}, requests for it fail, unless another property has it.`,
    advice: 'Take its traffic away first, and remove it afterwards.',
    order: [
      'Point its DNS record elsewhere, or activate it on the property that takes it over.',
      "Wait for the record's TTL.",
      'Remove it here, and apply.',
    ],
  }));
}

/** The provider writes over the latest version if that was never activated, whoever made it. */
function overwrittenDraft({ before }: Edit, { stages }: ServiceReport): (UnplacedHazard | Skipped)[] {
  const draft = stages?.find(({ name }) => name === LATEST_DRAFT);
  if (draft?.summary === UNREAD_STAGE)
    return [failedRead(DRAFT_CHECK, `Draft ${draft.version} of ${nameOf(before)} could not be read.`)];
  // One that matches state is Terraform's own.
  if (!draft?.version || draft.differences.length === 0) return [];
  const whose = draft.editedBy ? `${draft.editedBy}'s draft` : 'the draft';
  return [
    {
      rule: 'akamai/draft-overwritten',
      severity: 'high',
      path: [],
      title: `Draft ${draft.version} is overwritten`,
      message: `The apply writes over ${whose} ${draft.version} of ${nameOf(before)}, which has ${count(draft.differences.length, 'change')} that state lacks. No copy is kept.`,
      advice: `Bring its changes into the code, or make a new version from ${draft.version} in Control Center, so that the apply writes over the copy.`,
    },
  ];
}
