// What has become of the values that a plan was made from. Where no version holds them, nothing else shows a move.

import { formatPath } from '../../core/diff/difference.ts';
import { type ServiceReport, subjectOf } from '../../core/diff/report.ts';
import { type Change, isOfPart } from '../../core/repair/change.ts';
import type { Moved, RepairPlan } from '../../core/repair/repair.ts';
import { isSameValue, toPlain, type Value } from '../../core/value/value.ts';

const MOST_MOVED = 20;
const LONGEST_VALUE = 200;

/** `anew` is the same repair planned from `report`, if it still applies. */
export function movedValues(plan: RepairPlan, report: ServiceReport, anew?: RepairPlan): Moved[] {
  const read = new Map(report.resources.filter(({ status }) => status !== 'unknown').map((one) => [one.key, one]));
  const live = new Map([
    ...[...read.values()].flatMap(({ key, differences, absorbed }) =>
      [...differences, ...absorbed].map(({ path, live }) => [subjectOf(key, { path }), live] as const),
    ),
    ...(anew?.changes ?? []).map((change) => [subjectIn(change), change.from] as const),
  ]);
  const [mended, planned] = [new Set(plan.resolves), new Set(plan.changes.map(subjectIn))];
  const facts = new Set([...plan.basis, ...(anew?.basis ?? [])].map(({ label }) => label));
  const labelOf = (change: Change): string => {
    const isNamed = facts.has(formatPath(change.path)) || !isOfPart(change, report);
    const address = isNamed ? undefined : read.get(change.resource ?? '')?.address;
    return formatPath([...(address ? [address] : []), ...change.path]);
  };

  const changed = plan.changes.flatMap((change): Moved[] => {
    const [subject, label, before] = [subjectIn(change), labelOf(change), shown(change.from)];
    if (!live.has(subject))
      return mended.has(subject) && read.has(change.resource ?? '')
        ? [{ label, before, after: 'no longer differs' }]
        : [];
    if (isSameValue(live.get(subject), change.from)) return [];
    const after = shown(live.get(subject));
    return [{ label, before, after: after === before ? 'another value' : after }];
  });
  // Without its value: only those that the plan has are masked again if they turn out to be secret.
  const added = (anew?.changes ?? [])
    .filter((change) => !planned.has(subjectIn(change)))
    .map((change) => ({ label: labelOf(change), before: 'not in this repair', after: 'would change too' }));
  return [...changed, ...added].slice(0, MOST_MOVED);
}

function subjectIn({ resource = '', path }: Change): string {
  return subjectOf(resource, { path });
}

function shown(value: Value | undefined): string {
  const text = value === undefined ? 'none' : JSON.stringify(toPlain(value));
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}
