// Shares a report out among its changes, once for each report.
import type { ServiceView } from '../../../../api/views.ts';
import type { OpenChange } from '../../../../core/change/open-changes.ts';
import type { OpenProblem } from '../../../../core/change/problems.ts';
import { unique } from '../../../../core/collections.ts';
import type { Difference } from '../../../../core/diff/difference.ts';
import { subjectOf } from '../../../../core/diff/keys.ts';
import type { ResourceReport } from '../../../../core/diff/report.ts';
import { isAtLeast } from '../../../../core/diff/severity.ts';
import { APPLY_INCOMPLETE, driftTest } from '../../../../core/diff/unapplied.ts';

/** A resource, with only the differences that one change brought. */
export interface ChangedResource extends ResourceReport {
  /** Its other differences are in other changes. */
  isPartial: boolean;
}

export interface Contents {
  /** Worst first. */
  problems: OpenProblem[];
  /** By their worst difference. */
  resources: ChangedResource[];
  /** The problems that are told in words. Those that are milder than the diff's worst go below it. */
  aboveDiff: OpenProblem[];
  belowDiff: OpenProblem[];
}

export function contentsOf(
  { subjects }: OpenChange,
  { resources }: ServiceView['report'],
  open: ReadonlyMap<string, OpenProblem>,
): Contents {
  const own = new Set(subjects);
  const problems = [...own].flatMap((subject) => open.get(subject) ?? []);
  const keys = new Set(problems.map(({ resource }) => resource));
  const changed = resources
    .filter(({ key }) => keys.has(key))
    .map((resource) => partIn(own, resource))
    .filter((one) => one.differences.length + one.absorbed.length > 0);
  const differences = problems.filter(({ problem }) => problem.type === 'difference');
  const ranks = new Map(
    unique([...differences, ...problems].map(({ resource }) => resource)).map((key, rank) => [key, rank]),
  );
  const rankOf = ({ key }: ChangedResource): number => ranks.get(key) ?? 0;
  const inWords = problems.filter(({ problem, isLastKnown }) => isLastKnown || problem.type === 'finding');
  const worstInDiff = differences.find(({ isLastKnown }) => !isLastKnown);
  const leads = ({ severity }: OpenProblem): boolean => !worstInDiff || isAtLeast(severity, worstInDiff.severity);
  return {
    problems,
    resources: changed.sort((a, b) => rankOf(a) - rankOf(b)),
    aboveDiff: inWords.filter(leads),
    belowDiff: inWords.filter((one) => !leads(one)),
  };
}

function partIn(subjects: ReadonlySet<string>, resource: ResourceReport): ChangedResource {
  const isOwn = (difference: Difference): boolean => subjects.has(subjectOf(resource.key, difference));
  // What never served is no problem by itself. It goes with the finding that an apply did not finish.
  const hasUnapplied = subjects.has(subjectOf(resource.key, { rule: APPLY_INCOMPLETE, path: [] }));
  const isDrift = hasUnapplied ? driftTest(resource) : undefined;
  const differences = resource.differences.filter((one) => isOwn(one) || (isDrift && !isDrift(one)));
  const isPartial = differences.length < resource.differences.length;
  return { ...resource, differences, absorbed: resource.absorbed.filter(isOwn), isPartial };
}
