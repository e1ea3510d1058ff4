import type { Difference } from './difference.ts';
import type { Repair } from './repair.ts';
import { type ResourceReport, subjectOf } from './report.ts';
import { isSameValue, type Path } from './value.ts';

export interface Past {
  before?: ResourceReport;
  /** The repairs that took effect, and the subjects that someone accepted, since the last good read. */
  repairs: readonly Repair[];
  accepted: ReadonlySet<string>;
}

/** Moves out of the way what a repair did on purpose and what a person accepted, for as long as it stays the same. */
export function setApart(resource: ResourceReport, { before, repairs, accepted }: Past): ResourceReport {
  const subject = (problem: { rule?: string; path: Path }): string => subjectOf(resource.key, problem);
  const planned = repairs.flatMap(({ plan }) => plan.aheadOfState);
  const codeChangeFor = (difference: Difference): string | undefined =>
    planned.find((ahead) => ahead.subject === subject(difference))?.codeChange ??
    before?.aheadOfState.find((ahead) => subject(ahead) === subject(difference) && hasSameValues(ahead, difference))
      ?.codeChange;
  const judged = resource.differences.map((difference) => ({ difference, codeChange: codeChangeFor(difference) }));
  const differences = judged.filter(({ codeChange }) => codeChange === undefined).map(({ difference }) => difference);
  const acceptedSubjects = new Set([...accepted, ...(before?.accepted ?? []).map(subject)]);

  // A failed read does not show that anything has stopped being so.
  const remembered = resource.status === 'unknown' ? before : undefined;
  return {
    ...resource,
    status: resource.status === 'drifted' && differences.length === 0 ? 'in-sync' : resource.status,
    differences,
    findings: resource.findings.filter((finding) => !acceptedSubjects.has(subject(finding))),
    aheadOfState:
      remembered?.aheadOfState ??
      judged.flatMap(({ difference, codeChange }) => (codeChange === undefined ? [] : [{ ...difference, codeChange }])),
    accepted: remembered?.accepted ?? resource.findings.filter((finding) => acceptedSubjects.has(subject(finding))),
  };
}

function hasSameValues(a: Difference, b: Difference): boolean {
  return isSameValue(a.state, b.state) && isSameValue(a.live, b.live);
}
