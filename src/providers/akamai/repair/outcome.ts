import { groupBy } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import { subjectOf } from '../../../core/diff/report.ts';
import { takingBack } from '../../../core/repair/change.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { count } from '../../../core/text/words.ts';
import { isGroup, isSameValue, isWithin } from '../../../core/value/value.ts';
import { codeChanges } from '../codegen/index.ts';
import { RULES_LOST } from '../findings/index.ts';
import { isRuleValue } from '../tree/outline.ts';
import type { Situation } from './situation.ts';
import type { Mend } from './sources.ts';

/** What these mends end, and what they set against a state that has recorded the drift. */
export function outcomeOf(
  situation: Situation,
  mends: readonly Mend[],
): Pick<RepairPlan, 'problem' | 'resolves' | 'changes' | 'aheadOfState'> {
  const { key, findings } = situation.report;
  const undone = mends.map(({ difference }) => difference);
  const restoresRules = undone.some(({ kind, state }) => kind === 'removed' && isGroup(state) && isRuleValue(state));
  const loss = restoresRules ? findings.find(({ rule }) => rule === RULES_LOST) : undefined;
  return {
    problem: loss?.title ?? `${count(undone.length, 'difference')} in what is served`,
    resolves: [...(loss ? [loss] : []), ...undone].map((problem) => subjectOf(key, problem)),
    changes: mends.map(({ difference, neededBecause }) => ({ ...takingBack(key, difference), neededBecause })),
    aheadOfState: aheadOfState(situation, mends),
  };
}

function aheadOfState(
  { served, between, report, resources }: Situation,
  mends: readonly Mend[],
): RepairPlan['aheadOfState'] {
  const fromPast = mends.filter(({ source }) => source.isPast);
  return [...groupBy(fromPast, ({ source }) => String(source.version)).values()].flatMap((taken) => {
    const source = taken[0]?.source;
    if (!source || !served) return [];
    // Seen from state, a rule that was renamed or moved has another path, and only the values show that it is the same.
    const isTaken = ({ path, state, live }: Difference): boolean =>
      taken.length === source.differences().length ||
      taken.some(
        ({ difference }) =>
          isWithin(path, difference.path) ||
          (path.at(-1) === difference.path.at(-1) &&
            isSameValue(state, difference.live) &&
            isSameValue(live, difference.state)),
      );
    return codeChanges(resources, report, between(served, source.content).filter(isTaken));
  });
}
