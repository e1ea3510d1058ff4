// A service's open problems in one list, each tied to its episode and to the finding that it is behind.
import type { Difference } from '../diff/difference.ts';
import { RESOURCE_MISSING } from '../diff/finding.ts';
import { subjectOf } from '../diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../diff/report.ts';
import { type Severity, worstFirst } from '../diff/severity.ts';
import { driftIn } from '../diff/unapplied.ts';
import { type Episode, lastKnownProblems, type Problem } from '../episode/episode.ts';
import { inWords } from '../text/sentence.ts';
import { quoted } from '../text/words.ts';
import { PathIndex } from '../value/path-index.ts';

export interface OpenProblem {
  subject: string;
  /** Its resource's key and address. */
  resource: string;
  address: string;
  /** Such as `route “api”`, where the path alone does not say which part of the service it is in. */
  owner?: string;
  problem: Problem;
  severity: Severity;
  episode?: Episode;
  isHeld?: boolean;
  isAbsorbed?: boolean;
  /** Its resource cannot be read now. */
  isLastKnown?: boolean;
  /** The subjects of the findings that it makes so, worst first. */
  behind: string[];
}

/** Worst first. Without episodes, as in `driftline check`, it has all that the report shows. */
export function openProblemsOf(report: ServiceReport, episodes: readonly Episode[] = []): OpenProblem[] {
  const open = new Map(episodes.filter(({ endedAt }) => endedAt === undefined).map((one) => [one.subject, one]));
  const owners = ownersIn(report);
  const opened = ({ key, address }: ResourceReport, problem: Problem, isAbsorbed?: boolean): OpenProblem => {
    const subject = subjectOf(key, problem);
    const episode = open.get(subject);
    const about = { subject, resource: key, address, owner: owners.get(key), problem, severity: problem.severity };
    return { ...about, episode, isHeld: episode?.hold !== undefined, isAbsorbed, behind: [] };
  };
  const reported = report.resources.flatMap((resource) => [
    ...resource.findings
      .filter(({ severity }) => severity !== 'info')
      .map((finding) => opened(resource, { ...finding, type: 'finding' })),
    ...driftIn(resource).map((one) => opened(resource, asProblem(one))),
    ...resource.absorbed.map((one) => opened(resource, asProblem(one), true)),
  ]);
  const unread = lastKnownProblems(report, episodes).map((one) => ({ ...problemOf(one, owners), isLastKnown: true }));
  return tiedToFindings([...reported, ...unread].sort(mostTellingFirst));
}

/** The same for some episodes alone, open or ended, as they were last seen. */
export function problemsOfEpisodes(
  episodes: readonly Episode[],
  report?: Pick<ServiceReport, 'id' | 'resources'>,
): OpenProblem[] {
  const owners = report && ownersIn(report);
  return tiedToFindings(episodes.map((one) => problemOf(one, owners)).sort(mostTellingFirst));
}

function problemOf(episode: Episode, owners?: ReadonlyMap<string, string | undefined>): OpenProblem {
  const { subject, resource, address, problem, severity, absorbedAt } = episode;
  const about = { subject, resource, address, owner: owners?.get(resource), problem, severity };
  return { ...about, episode, isAbsorbed: absorbedAt !== undefined, behind: [] };
}

export function asProblem(difference: Difference): Problem {
  return { ...difference, type: 'difference' };
}

const KINDS = ['finding', 'removed', 'added', 'changed', 'moved'];

/** Among equals, a finding says most, and a loss more than an edit. */
export function mostTellingFirst(a: OpenProblem, b: OpenProblem): number {
  const rank = ({ problem }: OpenProblem): number =>
    KINDS.indexOf(problem.type === 'finding' ? 'finding' : problem.kind);
  return worstFirst(a, b) || rank(a) - rank(b);
}

/** By the keys of the resources. */
export function ownersIn({ id, resources }: Pick<ServiceReport, 'id' | 'resources'>): Map<string, string | undefined> {
  return new Map(resources.map((one) => [one.key, one.container ?? (one.id === id ? undefined : ownerOf(one))]));
}

/** An id that is a path ends in a name. Other ids mean nothing to a reader. */
function ownerOf({ id, kind }: ResourceReport): string | undefined {
  return id.startsWith('/') ? `${inWords(kind)} ${quoted(id.slice(id.lastIndexOf('/') + 1))}` : undefined;
}

function tiedToFindings(problems: OpenProblem[]): OpenProblem[] {
  const index = new PathIndex(
    problems
      .filter(({ problem }) => problem.type === 'difference' || problem.rule === RESOURCE_MISSING)
      .map((one) => ({ path: [one.resource, ...one.problem.path], one })),
  );
  for (const { problem, resource: own, subject } of problems) {
    if (problem.type !== 'finding') continue;
    // A finding about a whole resource, such as its being off, does not explain what else differs in it.
    const places = problem.covers ?? (problem.path.length > 0 ? [{ path: problem.path, resource: own }] : []);
    for (const { path, resource = own } of places)
      for (const { one } of index.overlapping([resource, ...path]))
        if (one.subject !== subject && one.behind.at(-1) !== subject) one.behind.push(subject);
  }
  return problems;
}
