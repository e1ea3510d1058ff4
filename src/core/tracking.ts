// Turns one scan's report into episodes. An unknown resource neither opens nor closes one.
import { MINUTE } from './clock.ts';
import type { Difference } from './difference.ts';
import type { Episode, Outcome, Problem } from './episode.ts';
import type { Repair } from './repair.ts';
import { type ResourceReport, type ServiceReport, subjectOf } from './report.ts';
import { type Group, isSameValue, isWithin, valueAt } from './value.ts';

/** How long a new difference may be an apply that has not written its state yet. */
const SETTLE_TIME_MS = 10 * MINUTE;

export interface Tracking {
  now: number;
  newId(): string;
  previous?: ServiceReport;
  open: readonly Episode[];
  /** The repairs, and the subjects that someone accepted, since the service was last read whole. */
  repairs: readonly Repair[];
  accepted: ReadonlySet<string>;
  /** Each resource's fields in state, by its key. */
  states: ReadonlyMap<string, Group>;
  /** A state lock is held, or locks cannot be read. */
  mayBeApplying: boolean;
}

export interface Tracked {
  /** The report, with what is ahead of state, absorbed or accepted set apart. */
  report: ServiceReport;
  /** Those that opened, went on or ended. */
  episodes: Episode[];
}

export function track(report: ServiceReport, tracking: Tracking): Tracked {
  const results = report.resources.map((resource) => trackResource(setApart(resource, tracking), tracking));
  const resources = results.map(({ resource }) => resource);
  const departed = tracking.open.filter((episode) => !resources.some(({ key }) => key === episode.resource));
  const unsettled = new Set(resources.flatMap((resource) => [...problemsOf(resource).keys()]));
  const offers = report.offers.filter(({ resolves }) => resolves.some((subject) => unsettled.has(subject)));
  return {
    report: { ...report, resources, offers },
    episodes: [
      ...results.flatMap(({ episodes }) => episodes),
      ...departed.map((episode) => end(episode, 'retired', tracking.now)),
    ],
  };
}

export function end(episode: Episode, outcome: Outcome, now: number): Episode {
  return { ...episode, endedAt: now, outcome };
}

/** Moves out of the way what a repair did on purpose and what a person accepted, for as long as it stays the same. */
function setApart(resource: ResourceReport, { previous, repairs, accepted }: Tracking): ResourceReport {
  const before = previous?.resources.find(({ key }) => key === resource.key);
  if (resource.status === 'unknown')
    return { ...resource, aheadOfState: before?.aheadOfState ?? [], accepted: before?.accepted ?? [] };

  const subject = (problem: Parameters<typeof subjectOf>[1]): string => subjectOf(resource.key, problem);
  const planned = repairs.flatMap(({ plan }) => plan.aheadOfState);
  const codeChangeFor = (difference: Difference): string | undefined =>
    planned.find((ahead) => ahead.subject === subject(difference))?.codeChange ??
    before?.aheadOfState.find((ahead) => subject(ahead) === subject(difference) && hasSameValues(ahead, difference))
      ?.codeChange;
  const judged = resource.differences.map((difference) => ({ difference, codeChange: codeChangeFor(difference) }));
  const differences = judged.filter(({ codeChange }) => codeChange === undefined).map(({ difference }) => difference);

  const acceptedSubjects = new Set([...accepted, ...(before?.accepted ?? []).map(subject)]);
  return {
    ...resource,
    status: resource.status === 'drifted' && differences.length === 0 ? 'in-sync' : resource.status,
    differences,
    aheadOfState: judged.flatMap(({ difference, codeChange }) =>
      codeChange === undefined ? [] : [{ ...difference, codeChange }],
    ),
    findings: resource.findings.filter((finding) => !acceptedSubjects.has(subject(finding))),
    accepted: resource.findings.filter((finding) => acceptedSubjects.has(subject(finding))),
  };
}

function hasSameValues(a: Difference, b: Difference): boolean {
  return isSameValue(a.state, b.state) && isSameValue(a.live, b.live);
}

function problemsOf({ key, differences, findings }: ResourceReport): Map<string, Problem> {
  const problems: Problem[] = [
    ...findings
      .filter(({ severity }) => severity !== 'info')
      .map((finding) => ({ ...finding, type: 'finding' as const })),
    ...differences.map((difference) => ({ ...difference, type: 'difference' as const })),
  ];
  return new Map(problems.map((problem) => [subjectOf(key, problem), problem]));
}

function trackResource(
  resource: ResourceReport,
  tracking: Tracking,
): { resource: ResourceReport; episodes: Episode[] } {
  const { now, newId, mayBeApplying } = tracking;
  const open = new Map(
    tracking.open.filter((episode) => episode.resource === resource.key).map((episode) => [episode.subject, episode]),
  );
  const problems = problemsOf(resource);

  const seen = [...problems].map(([subject, problem]): Episode => {
    const provisionalUntil = mayBeApplying && problem.type === 'difference' ? now + SETTLE_TIME_MS : undefined;
    const episode = open.get(subject) ?? {
      id: newId(),
      subject,
      resource: resource.key,
      openedAt: now,
      provisionalUntil,
    };
    return {
      ...episode,
      address: resource.address,
      problem,
      severity: problem.severity,
      lastSeenAt: now,
      absorbedAt: undefined,
    };
  });
  const unseen = [...open.values()]
    .filter(({ subject }) => !problems.has(subject))
    .map((episode) => settle(episode, resource, tracking));
  const absorbed = unseen.flatMap(({ problem, absorbedAt, endedAt }) => {
    if (problem.type !== 'difference' || absorbedAt === undefined || endedAt !== undefined) return [];
    const { type: _, ...difference } = problem;
    return [difference];
  });
  return { resource: { ...resource, absorbed }, episodes: [...seen, ...unseen] };
}

/** Decides what became of an episode whose problem this scan did not report. */
function settle(episode: Episode, resource: ResourceReport, { now, repairs, states }: Tracking): Episode {
  const { problem } = episode;
  if (resource.status === 'unknown' || resource.status === 'missing') return episode;
  // A larger difference can hide it, as when its whole backend is gone.
  if (problem.type === 'difference' && resource.differences.some(({ path }) => isWithin(problem.path, path)))
    return episode;
  if (resource.status === 'not-compared' || resource.notCompared.some(({ path }) => isWithin(problem.path, path))) {
    return end(episode, 'retired', now);
  }
  const isRepaired = repairs.some(
    ({ plan, confirmedAt = 0 }) => confirmedAt >= episode.openedAt && plan.resolves.includes(episode.subject),
  );
  if (isRepaired) return end(episode, 'repaired', now);
  if (problem.type === 'finding') return end(episode, 'reverted', now);

  const side = sideThatStateIsOn(problem, states.get(resource.key));
  if (side === 'unmoved') return end(episode, 'reverted', now);
  const isApply = side === 'elsewhere' || (episode.absorbedAt === undefined && now <= (episode.provisionalUntil ?? 0));
  // A refresh copies drift into state, and that must not make the drift disappear.
  return isApply
    ? end(episode, 'applied', now)
    : { ...episode, lastSeenAt: now, absorbedAt: episode.absorbedAt ?? now };
}

function sideThatStateIsOn(difference: Difference, state: Group | undefined): 'unmoved' | 'drifted' | 'elsewhere' {
  const value = valueAt(state, ...difference.path);
  if (difference.kind !== 'changed')
    return (value === undefined) === (difference.kind === 'added') ? 'unmoved' : 'drifted';
  if (isSameValue(value, difference.state)) return 'unmoved';
  return isSameValue(value, difference.live) ? 'drifted' : 'elsewhere';
}
