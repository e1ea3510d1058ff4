// What has become of the values that a plan was made from. Where no version holds them, nothing else shows a move.

import { formatPath } from '../../core/diff/difference.ts';
import { subjectOf } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { type Change, isOfPart } from '../../core/repair/change.ts';
import type { Moved, RepairPlan } from '../../core/repair/repair.ts';
import { isSameValue, toPlain, type Value } from '../../core/value/value.ts';

const MOST_MOVED = 20;
const LONGEST_VALUE = 200;

interface Since {
  /** The same repair planned from the report, if it still applies. */
  anew?: RepairPlan;
  /** The facts of its basis that have moved. */
  facts?: readonly Moved[];
}

const NOT_PLANNED = 'not in this repair';

/** The facts, and then the values. Where a CDN makes a fact of a value, it is listed once, under the CDN's label. */
export function movedSince(plan: RepairPlan, report: ServiceReport, { anew, facts = [] }: Since = {}): Moved[] {
  const others = new Set(facts);
  const values = movedValues(plan, report, anew).map(({ change, before, after }) => {
    const fact = [...others].find(
      (one) => one.label.endsWith(formatPath(change.path)) && one.before === (before === NOT_PLANNED ? 'none' : before),
    );
    if (fact) others.delete(fact);
    return { label: fact?.label ?? labelOf(change, report), before, after };
  });
  return [...others, ...values];
}

function labelOf(change: Change, report: ServiceReport): string {
  const part = isOfPart(change, report) ? report.resources.find(({ key }) => key === change.resource) : undefined;
  return formatPath([...(part ? [part.address] : []), ...change.path]);
}

type MovedValue = Omit<Moved, 'label'> & { change: Change };

function movedValues(plan: RepairPlan, report: ServiceReport, anew: RepairPlan | undefined): MovedValue[] {
  const read = new Map(report.resources.filter(({ status }) => status !== 'unknown').map((one) => [one.key, one]));
  const live = new Map([
    ...[...read.values()].flatMap(({ key, differences, absorbed }) =>
      [...differences, ...absorbed].map(({ path, live }) => [subjectOf(key, { path }), live] as const),
    ),
    ...(anew?.changes ?? []).map((change) => [subjectIn(change), change.from] as const),
  ]);
  const [mended, planned] = [new Set(plan.resolves), new Set(plan.changes.map(subjectIn))];

  const changed = plan.changes.flatMap((change): MovedValue[] => {
    const [subject, before] = [subjectIn(change), shown(change.from)];
    if (!live.has(subject))
      return mended.has(subject) && read.has(change.resource ?? '')
        ? [{ change, before, after: 'no longer differs' }]
        : [];
    if (isSameValue(live.get(subject), change.from)) return [];
    const after = shown(live.get(subject));
    return [{ change, before, after: after === before ? 'another value' : after }];
  });
  // Without its value: only those that the plan has are masked again if they turn out to be secret.
  const added = (anew?.changes ?? [])
    .filter((change) => !planned.has(subjectIn(change)))
    .map((change) => ({ change, before: NOT_PLANNED, after: 'would change too' }));
  return [...changed, ...added].slice(0, MOST_MOVED);
}

function subjectIn({ resource = '', path }: Change): string {
  return subjectOf(resource, { path });
}

function shown(value: Value | undefined): string {
  const text = value === undefined ? 'none' : JSON.stringify(toPlain(value));
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}
