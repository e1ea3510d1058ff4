// The one count and the one summary. The fleet, the service page, alerts and `driftline check` all say these.
import { z } from 'zod';
import { groupBy } from '../collections.ts';
import { subjectOf } from '../diff/keys.ts';
import type { ServiceReport } from '../diff/report.ts';
import { Severity } from '../diff/severity.ts';
import type { ResourceChange } from '../episode/event.ts';
import { sentenceOf, sentenceOfMany, sizeOfElement } from '../text/sentence.ts';
import { termInSentence } from '../text/terms.ts';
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

/** One sentence, and the problems that it speaks for. The first is the worst. */
export interface Statement {
  title: string;
  problems: [OpenProblem, ...OpenProblem[]];
}

/** Of problems that are worst first. What is behind a finding is left to it, and what one list lost or gained is said once. */
export function statementsOf(problems: readonly OpenProblem[]): Statement[] {
  return [...groupBy(countedIn(problems), statementKey).values()].flatMap(([lead, ...rest]): Statement[] =>
    lead ? [{ title: titleOf(lead, rest), problems: [lead, ...rest] }] : [],
  );
}

/** Of problems that are worst first. */
export function summaryOf(problems: readonly OpenProblem[], noun = 'problem'): Summary | undefined {
  const [first, ...others] = statementsOf(problems);
  if (!first) return undefined;
  const { title } = first;
  const more = others.reduce((sum, one) => sum + one.problems.length, 0);
  return {
    severity: (problems[0] ?? first.problems[0]).severity,
    title,
    summary: more > 0 ? `${title}, and ${count(more, `more ${noun}`)}` : title,
    problemCount: first.problems.length + more,
  };
}

/** What a past event did, in the same words. The report names the parts of its service. */
export function summaryOfChanges(
  changes: readonly ResourceChange[],
  report?: Pick<ServiceReport, 'id' | 'resources'>,
): Omit<Summary, 'problemCount'> | undefined {
  const owners = report && ownersIn(report);
  const problems = changes.flatMap(({ resource, address, container, differences }) =>
    differences.map((one): OpenProblem => {
      const about = { subject: subjectOf(resource, one), resource, address, owner: container ?? owners?.get(resource) };
      return { ...about, problem: asProblem(one), severity: one.severity, behind: [] };
    }),
  );
  // An apply or a repair brings edits, which need not be problems.
  const found = summaryOf(problems.sort(mostTellingFirst), 'edit');
  return found && { severity: found.severity, title: found.title, summary: found.summary };
}

/** Those that none of the others speaks for. */
export function countedIn(problems: readonly OpenProblem[]): OpenProblem[] {
  const subjects = new Set(problems.map(({ subject }) => subject));
  return problems.filter(({ behind }) => !behind.some((finding) => subjects.has(finding)));
}

function statementKey({ subject, resource, problem, isAbsorbed }: OpenProblem): string {
  const isElement = problem.type === 'difference' && sizeOfElement(problem) > 0;
  return isElement ? [resource, problem.path[0], problem.kind, Boolean(isAbsorbed)].join(' ') : subject;
}

function titleOf(lead: OpenProblem, rest: readonly OpenProblem[]): string {
  const { problem, owner, isAbsorbed, isLastKnown } = lead;
  const marks = (isAbsorbed ? ` (${termInSentence('absorbed')})` : '') + (isLastKnown ? ' (when last read)' : '');
  if (problem.type === 'finding') return problem.title + marks;
  const differences = [lead, ...rest].flatMap(({ problem }) => (problem.type === 'difference' ? [problem] : []));
  const isMany = rest.length > 0 || sizeOfElement(problem) > 1;
  return (isMany ? sentenceOfMany(differences, owner) : sentenceOf(problem, owner)) + marks;
}
