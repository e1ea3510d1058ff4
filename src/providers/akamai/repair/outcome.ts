import { groupBy } from '../../../core/collections.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { Finding } from '../../../core/diff/finding.ts';
import { subjectOf } from '../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { RepairPlan } from '../../../core/repair/repair.ts';
import { count } from '../../../core/text/words.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { PathIndex } from '../../../core/value/path-index.ts';
import { isGroup, type Path, type Value } from '../../../core/value/value.ts';
import { codeChanges } from '../codegen/index.ts';
import { RULES_LOST } from '../findings/index.ts';
import { isRuleValue } from '../tree/outline.ts';
import type { ActiveAsset } from './settled.ts';
import type { SourcedDifference } from './sources.ts';

function lossIn({ findings }: ResourceReport, sourced: readonly SourcedDifference[]): Finding | undefined {
  const restoresRules = sourced.some(
    ({ difference: { kind, state } }) => kind === 'removed' && isGroup(state) && isRuleValue(state),
  );
  return restoresRules ? findings.find(({ rule }) => rule === RULES_LOST) : undefined;
}

export function problemOf(report: ResourceReport, sourced: readonly SourcedDifference[]): string {
  return lossIn(report, sourced)?.title ?? `${count(sourced.length, 'difference')} in what is served`;
}

export function lossEndedBy(report: ResourceReport, sourced: readonly SourcedDifference[]): string[] {
  const loss = lossIn(report, sourced);
  return loss ? [subjectOf(report.key, loss)] : [];
}

/** What undoing these sets against a state that has recorded the drift. */
export function aheadOfState(
  { served, between, report, service }: ActiveAsset,
  sourced: readonly SourcedDifference[],
): RepairPlan['aheadOfState'] {
  const fromPast = sourced.filter(({ source }) => source.isPast);
  return [...groupBy(fromPast, ({ source }) => String(source.version)).values()].flatMap((taken) => {
    const source = taken[0]?.source;
    if (!source) return [];
    const undone = taken.map(({ difference }) => difference);
    const places = new PathIndex(undone);
    // Seen from state, a rule that was renamed or moved has another path, and only the values show that it is the same.
    const moves = new Set(undone.map(({ path, state, live }) => moveOf(path, live, state)));
    const isTaken = ({ path, state, live }: Difference): boolean =>
      taken.length === source.differences().length ||
      Boolean(places.holding(path)) ||
      moves.has(moveOf(path, state, live));
    return codeChanges(service.resources, report, between(served, source.content).filter(isTaken));
  });
}

function moveOf(path: Path, from: Value | undefined, to: Value | undefined): string {
  return canonicalJson([path.at(-1), from ?? null, to ?? null]);
}
