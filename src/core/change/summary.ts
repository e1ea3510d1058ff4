// The one count and the one summary. The fleet, the service page, alerts and `driftline check` all say these.
import { z } from 'zod';
import { type ServiceReport, subjectOf } from '../diff/report.ts';
import { Severity } from '../diff/severity.ts';
import type { ResourceChange } from '../episode/event.ts';
import { sentenceOf, sentenceOfMany, sizeOfElement } from '../text/sentence.ts';
import { count } from '../text/words.ts';
import { asProblem, mostTellingFirst, type OpenProblem, ownersIn } from './problems.ts';

export const Summary = z.object({
  severity: Severity,
  /** The worst thing, such as "12 rules lost". */
  title: z.string(),
  /** The title and how much it leaves unsaid, such as "12 rules lost, and 2 more problems". */
  summary: z.string(),
  /** A finding and the differences behind it count once. */
  problemCount: z.number(),
});
export type Summary = z.infer<typeof Summary>;

/** Of problems that are worst first. `say` words the worst alone, for a reader who may not see values. */
export function summaryOf(problems: readonly OpenProblem[], say?: (one: OpenProblem) => string): Summary | undefined {
  const counted = countedIn(problems);
  const [lead] = counted;
  if (!lead) return undefined;
  const named = say ? [lead] : counted.filter((one) => one === lead || isAlike(lead, one));
  const title = say?.(lead) ?? titleOf(lead, named);
  const more = counted.length - named.length;
  return {
    severity: problems[0]?.severity ?? lead.severity,
    title,
    summary: more > 0 ? `${title}, and ${count(more, 'more problem')}` : title,
    problemCount: counted.length,
  };
}

/** What a past event did, in the same words. The report names the parts of its service. */
export function summaryOfChanges(
  changes: readonly ResourceChange[],
  report?: Pick<ServiceReport, 'id' | 'resources'>,
): Omit<Summary, 'problemCount'> | undefined {
  const owners = report && ownersIn(report);
  const problems = changes.flatMap(({ resource, differences }) =>
    differences.map((one): OpenProblem => {
      const about = { subject: subjectOf(resource, one), resource, owner: owners?.get(resource) };
      return { ...about, problem: asProblem(one), severity: one.severity, behind: [] };
    }),
  );
  const found = summaryOf(problems.sort(mostTellingFirst));
  if (!found) return undefined;
  // An apply or a repair brings edits, which need not be problems.
  const rest = found.summary.slice(found.title.length).replace('problem', 'edit');
  return { severity: found.severity, title: found.title, summary: found.title + rest };
}

/** Those that none of the others speaks for. */
export function countedIn(problems: readonly OpenProblem[]): OpenProblem[] {
  const subjects = new Set(problems.map(({ subject }) => subject));
  return problems.filter(({ behind }) => !behind.some((finding) => subjects.has(finding)));
}

/** Whole elements that one list lost, or gained. */
function isAlike(a: OpenProblem, b: OpenProblem): boolean {
  if (a.problem.type === 'finding' || b.problem.type === 'finding') return false;
  const isSameList = a.resource === b.resource && a.problem.path[0] === b.problem.path[0];
  const isSameAct = a.problem.kind === b.problem.kind && a.isAbsorbed === b.isAbsorbed;
  return isSameList && isSameAct && sizeOfElement(a.problem) > 0 && sizeOfElement(b.problem) > 0;
}

function titleOf({ problem, owner, isAbsorbed, isLastKnown }: OpenProblem, named: readonly OpenProblem[]): string {
  const marks = (isAbsorbed ? ' (hidden by a refresh)' : '') + (isLastKnown ? ' (when last read)' : '');
  if (problem.type === 'finding') return problem.title + marks;
  const differences = named.flatMap(({ problem }) => (problem.type === 'difference' ? [problem] : []));
  const isMany = differences.length > 1 || sizeOfElement(problem) > 1;
  return (isMany ? sentenceOfMany(differences, owner) : sentenceOf(problem, owner)) + marks;
}
