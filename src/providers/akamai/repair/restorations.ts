// Repairs that make a new version, with chosen differences undone.

import { unique } from '../../../core/collections.ts';
import { aheadInside } from '../../../core/diff/ahead.ts';
import { formatPath } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { digestsIn } from '../../../core/secrets/secrets.ts';
import { count } from '../../../core/text/words.ts';
import { RULES_LOST } from '../findings/index.ts';
import { outcomeOf } from './outcome.ts';
import { withPrerequisites } from './prerequisites.ts';
import { type Active, common, isDrastic, stagingWarnings, takeovers } from './situation.ts';
import type { Mend } from './sources.ts';
import { draftSteps, rolloutSteps } from './steps.ts';

const FIELDS = ['rules', 'hostnames'] as const;

export interface Choice {
  id: string;
  label: string;
  chosen: Mend[];
  isAlternative?: boolean;
}

/** What there is a button for, or with a selection, just that under each button's id. */
export function choicesAmong(mends: Mend[], { report, selection, good }: Active): Choice[] {
  if (selection) {
    const chosen = mends.filter(({ difference }) => selection.includes(subjectOf(report.key, difference)));
    const isWhole = chosen.length > 0 && chosen.length === new Set(selection).size;
    return isWhole ? FIELDS.map((field) => ({ id: `restore-${field}`, label: 'Restore selected', chosen })) : [];
  }
  // Where an apply lost the rules, its other changes were meant.
  const isFromApply = good?.againstState !== undefined && report.findings.some(({ rule }) => rule === RULES_LOST);
  const isWanted = ({ difference: { kind } }: Mend): boolean => (isFromApply ? kind === 'removed' : kind !== 'added');
  const choices = FIELDS.flatMap((field): Choice[] => {
    const all = mends.filter(({ difference }) => difference.path[0] === field);
    // What only live has is never preselected. Where there is nothing else, the button says that it removes.
    const chosen = all.some(isWanted) || isFromApply ? all.filter(isWanted) : all;
    const label = chosen.some(isWanted) ? `Restore ${field}` : `Remove added ${field}`;
    return chosen.length > 0 ? [{ id: `restore-${field}`, label, chosen }] : [];
  });
  return mends.length === (choices[0]?.chosen.length ?? 0)
    ? choices
    : [...choices, { id: 'restore-all', label: 'Restore everything', chosen: mends, isAlternative: true }];
}

/** The repair for a choice, and the same one left as a draft. */
export function restoration(
  situation: Active,
  { id, label, chosen, isAlternative }: Choice,
  available: Mend[],
): { served: RepairPlan; draft: RepairPlan } {
  const { name, active, report, standing } = situation;
  const { mends, obstacle } = withPrerequisites(chosen, available);
  const outcome = outcomeOf(situation, mends);
  const listed = new Set([...report.differences, ...report.absorbed].map((one) => subjectOf(report.key, one)));
  const selectable = available
    .map(({ difference }) => subjectOf(report.key, difference))
    .filter((one) => listed.has(one));
  const secrets = mends.flatMap(({ difference, source }) => (source.version ? [] : digestsIn(difference.state)));
  const copying = `Driftline copies v${active} to a new version and undoes these changes there.`;
  const served: RepairPlan = {
    ...common(situation),
    ...outcome,
    id,
    label,
    isAlternative,
    obstacle,
    selectable: selectable.length > 0 ? selectable : undefined,
    secretsFromState: secrets.length > 0 ? unique(secrets) : undefined,
    title: `${label} on ${name}: ${count(mends.length, 'change')}`,
    confirmLabel: 'Activate on staging',
    steps: obstacle ? [] : [...draftSteps(situation, mends), ...rolloutSteps(situation, mends)],
    effect: `${copying} That goes to staging${standing.network === 'PRODUCTION' ? ' first, and to production only after a second confirmation' : ''}. Each activation takes minutes.`,
    warnings: [
      ...takeovers(outcome.changes),
      ...mends
        .filter(({ difference, source }) => difference.kind === 'removed' && !source.isPast)
        .flatMap(({ difference }) => aheadInside(report, difference.path))
        .map(
          ({ path }) => `${formatPath(path)} was ahead of state when it was deleted, and comes back as state has it.`,
        ),
      ...stagingWarnings(situation),
      "Afterwards state's version numbers are behind. Run a refresh-only apply; code that pins the activation's version would activate that number again.",
    ],
    needsTypedName: isDrastic(outcome.changes),
  };
  const draft: RepairPlan = {
    ...served,
    id: `${id}-draft`,
    label: 'Leave as draft',
    isAlternative: true,
    isDraftOnly: true,
    resolves: [],
    aheadOfState: [],
    title: `Draft ${count(mends.length, 'change')} for ${name}`,
    confirmLabel: 'Create the draft',
    steps: obstacle ? [] : draftSteps(situation, mends),
    effect: `${copying} Nothing is activated, so traffic is not affected and the differences remain.`,
    undo: 'There is nothing to undo. Akamai keeps every version, and this one serves nothing until someone activates it.',
    warnings: ['The draft becomes the latest version. Terraform reads that one, and its next apply may overwrite it.'],
    needsTypedName: false,
  };
  return { served, draft };
}
