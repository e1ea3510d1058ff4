import type { Change } from '../repair/change.ts';
import type { Repair, RepairPlan } from '../repair/repair.ts';
import { type Group, isGroup, isSameValue, isWithin, type Path, valueAt } from '../value/value.ts';
import { isHiddenByDeletion } from './ahead.ts';
import { type Difference, uncheckedRules } from './difference.ts';
import type { Finding } from './finding.ts';
import { subjectOf } from './keys.ts';
import type { ResourceReport } from './report.ts';

export interface Past {
  before?: ResourceReport;
  /** The repairs that took effect, and the subjects that someone accepted, since the last good read. */
  repairs: readonly Repair[];
  accepted: ReadonlySet<string>;
}

/** Moves out of the way what a repair did on purpose and what a person accepted, for as long as it stays the same. */
export function setApart(resource: ResourceReport, { before, repairs, accepted }: Past, state?: Group): ResourceReport {
  const subject = (problem: { rule?: string; path: Path }): string => subjectOf(resource.key, problem);
  const planned = repairs.flatMap(({ plan }) => plan.aheadOfState);
  const deletion = deletedOnPurpose(resource, planned, before);
  if (deletion) return { ...resource, status: 'in-sync', findings: [], aheadOfState: [deletion] };

  const codeChangeFor = (difference: Difference): string | undefined =>
    repairs
      .filter(({ plan }) => isAsWritten(difference, resource.key, plan.changes))
      .flatMap(({ plan }) => plan.aheadOfState)
      .find((ahead) => ahead.subject === subject(difference))?.codeChange ??
    before?.aheadOfState.find((ahead) => subject(ahead) === subject(difference) && hasSameValues(ahead, difference))
      ?.codeChange;
  const judged = resource.differences.map((difference) => ({ difference, codeChange: codeChangeFor(difference) }));
  const differences = judged.filter(({ codeChange }) => codeChange === undefined).map(({ difference }) => difference);
  // A finding that only restates such a difference is as deliberate as the difference is.
  const ahead = new Set(
    judged.filter(({ codeChange }) => codeChange !== undefined).map(({ difference }) => subject(difference)),
  );
  const isRestated = ({ path, severity }: Finding): boolean => severity !== 'critical' && ahead.has(subject({ path }));
  const acceptedSubjects = new Set([...accepted, ...(before?.accepted ?? []).map(subject)]);

  const hidden = (before?.aheadOfState ?? []).filter(
    (one) => !ahead.has(subject(one)) && isHiddenByDeletion(one, { ...resource, differences }, state),
  );

  // A failed read does not show that anything has stopped being so.
  const remembered = resource.status === 'unknown' ? before : undefined;
  const [unchecked, found] = [uncheckedRules(resource), new Set(resource.findings.map(subject))];
  const stillAccepted = [
    ...resource.findings.filter((finding) => acceptedSubjects.has(subject(finding))),
    ...[...(before?.accepted ?? []), ...(before?.findings ?? []).filter((one) => accepted.has(subject(one)))].filter(
      (finding) => unchecked.has(finding.rule) && !found.has(subject(finding)),
    ),
  ];
  return {
    ...resource,
    status: resource.status === 'drifted' && differences.length === 0 ? 'in-sync' : resource.status,
    differences,
    findings: resource.findings.filter((finding) => !acceptedSubjects.has(subject(finding)) && !isRestated(finding)),
    aheadOfState: remembered?.aheadOfState ?? [
      ...judged.flatMap(({ difference, codeChange }) =>
        codeChange === undefined ? [] : [{ ...difference, codeChange }],
      ),
      ...hidden,
    ],
    accepted: remembered?.accepted ?? stillAccepted,
  };
}

/** A resource that a repair deleted is ahead of state as a whole, which an empty path stands for. */
function deletedOnPurpose(
  { key, status, findings }: ResourceReport,
  planned: RepairPlan['aheadOfState'],
  before: ResourceReport | undefined,
): ResourceReport['aheadOfState'][number] | undefined {
  if (status !== 'missing') return undefined;
  const codeChange = planned.find(({ subject }) =>
    findings.some((finding) => subjectOf(key, finding) === subject),
  )?.codeChange;
  return codeChange === undefined
    ? before?.aheadOfState.find(({ path }) => path.length === 0)
    : { path: [], kind: 'removed', state: 'exists', severity: 'high', codeChange };
}

/** Someone may change a value again before any scan has seen what the repair made of it. */
function isAsWritten({ path, kind, live }: Difference, key: string, changes: readonly Change[]): boolean {
  const change = changes.find((one) => (one.resource ?? key) === key && isWithin(path, one.path));
  const written = change && valueAt(change.to, ...path.slice(change.path.length));
  // A whole element is not compared, since the CDN fills in what was left blank.
  return kind !== 'changed' || written === undefined || isGroup(written) || isSameValue(written, live);
}

function hasSameValues(a: Difference, b: Difference): boolean {
  return isSameValue(a.state, b.state) && isSameValue(a.live, b.live);
}
