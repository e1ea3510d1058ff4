// The repairs of a property or include. Akamai takes one activation per network at a time.

import { aheadInside } from '../../../core/diff/ahead.ts';
import { formatPath } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { Repairable, Restore, Restoring } from '../../kit/repair/driver.ts';
import { RULES_LOST } from '../findings/index.ts';
import { inWords } from '../ids.ts';
import { underWayOn } from '../read/activations.ts';
import { goBack, reactivate } from './going-back.ts';
import { aheadOfState, lossEndedBy, problemOf } from './outcome.ts';
import { needsOf, whyStillUsed } from './prerequisites.ts';
import { type ActiveAsset, basisAndUndo, type SettledAsset, stagingWarnings, takeovers } from './settled.ts';
import { type Item, isInVersion, itemOf, withSources } from './sources.ts';
import { draftSteps, rolloutSteps } from './steps.ts';
import { whyNotWritten } from './unwritten.ts';

/** The quickest way back comes first. */
export function assetRepairs(settled: SettledAsset): Repairable {
  const { live, roles, compared, report } = settled;
  const { network, active } = roles;
  const judged = withSources(settled);
  const sourced = judged.filter((one) => 'source' in one);
  const underWay = underWayOn(network, live);
  const serving =
    !underWay && compared && active !== undefined ? { ...settled, served: compared.served, active } : undefined;
  const hasLoss = report.findings.some(({ rule }) => rule === RULES_LOST);
  // Going back to a whole version also undoes hotfixes, so it is proposed only when much of the tree is gone, or
  // when nothing else can bring a value back.
  const isProposed =
    hasLoss || sourced.length < judged.length || report.differences.some(({ path }) => path[0] === 'rule_format');
  const open = judged.map(({ difference }) => difference);
  const whole = serving ? goBack(serving, open).map((action) => ({ ...action, isAlternative: !isProposed })) : [];
  // Where an apply lost the rules, its other changes were meant.
  const isFromApply = hasLoss && compared?.good?.changedSince !== undefined;
  const items = sourced.map((entry) => ({
    ...itemOf(report.key, entry),
    needsChoosing: isFromApply && entry.difference.kind !== 'removed',
  }));

  const reasons = new Map(
    judged.flatMap((one) => ('reason' in one ? [[subjectOf(report.key, one.difference), one.reason]] : [])),
  );
  const inWhole = new Set(whole.at(-1)?.resolves);
  return {
    actions: active === undefined && !underWay ? reactivate(settled) : whole,
    restores: serving ? [restoreOf(serving, items)] : [],
    whyNoItem(resource, path): string | undefined {
      const subject = subjectOf(resource.key, { path });
      const reason = whyNotWritten(resource, path) ?? reasons.get(subject);
      if (reason && inWhole.has(subject))
        return `${reason} Or choose ${whole.at(-1)?.label}, which goes back to that version as a whole.`;
      if (reason || !isInVersion({ path })) return reason;
      if (underWay)
        return `A change to v${underWay.version} is under way on ${inWords(network)}, and Akamai takes one at a time. Wait for it to end.`;
      if (active !== undefined) return undefined;
      return roles.served === undefined
        ? 'It has never been activated, and a repair starts from what is served. Run an apply.'
        : `It is off on ${inWords(network)}, and a repair starts from what is served. Activate it first.`;
    },
  };
}

/** Makes a new version, with the chosen differences undone. */
function restoreOf(settled: ActiveAsset, all: Item[]): Restore<Item> {
  const { active, report, roles, reach } = settled;
  const copying = `Driftline copies v${active} to a new version and undoes these changes there.`;
  const inDraft = (items: readonly Item[]): Restoring => ({
    ...basisAndUndo(settled),
    confirmLabel: 'Create the draft',
    changes: items.map(({ change }) => change),
    steps: draftSteps(settled, items),
    effect: `${copying} Nothing is activated, so traffic is not affected and the differences remain.`,
    undo: 'There is nothing to undo. Akamai keeps every version, and this one serves nothing until someone activates it.',
    warnings: ['The draft becomes the latest version. Terraform reads that one, and its next apply may overwrite it.'],
    obstacle: whyStillUsed(items),
  });
  return {
    buttons: ['rules', 'hostnames'].map((field) => ({
      id: `restore-${field}`,
      label: `Restore ${field}`,
      has: ({ change }) => change.path[0] === field,
    })),
    items: all,
    needs: (items) => needsOf(report.key, items),
    problem: (items) => problemOf(report, items),
    ends: (items) => lossEndedBy(report, items),
    compile(items): Restoring {
      const draft = inDraft(items);
      const taken = takeovers(draft.changes);
      const lostAhead = items
        .filter(({ difference, source }) => difference.kind === 'removed' && !source.isPast)
        .flatMap(({ difference }) => aheadInside(report, difference.path));
      return {
        ...draft,
        ...basisAndUndo(settled),
        confirmLabel: 'Activate on staging',
        steps: [...draft.steps, ...rolloutSteps(settled, items)],
        effect: `${copying} That goes to staging${roles.network === 'PRODUCTION' ? ' first, and to production only after a second confirmation' : ''}. Each activation takes minutes.`,
        warnings: [
          ...reach,
          ...taken,
          ...lostAhead.map(
            ({ path }) =>
              `${formatPath(path)} had been fixed live and not yet in code when it was deleted. It comes back as state has it.`,
          ),
          ...stagingWarnings(settled),
          "Afterwards state's version numbers are behind. Run a refresh-only apply; code that pins the activation's version would activate that number again.",
        ],
        needsTypedName: taken.length > 0,
        aheadOfState: aheadOfState(settled, items),
      };
    },
    draft: { holds: () => true, compile: inDraft },
  };
}
