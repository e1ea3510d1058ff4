// Turns one scan's report into episodes. What could not be read neither opens nor closes one.
import { once } from './collections.ts';
import { isPlanned, withDeclared } from './declared.ts';
import type { Difference } from './difference.ts';
import { type Episode, liveValueOf, type Outcome, type Problem } from './episode.ts';
import { isUnder } from './glob.ts';
import { contentHash } from './json.ts';
import { type Applying, provisionalEnd } from './provisional.ts';
import { type ResourceReport, type ServiceReport, subjectOf } from './report.ts';
import type { Resource } from './resource.ts';
import { type Past, setApart } from './set-apart.ts';
import { isSameValue, isWithin, type Value, valueAt } from './value.ts';

export interface Tracking extends Omit<Past, 'before'>, Applying {
  newId(): string;
  previous?: ServiceReport;
  /** When the whole service was last read. */
  lastGoodAt?: number;
  /** When the service's states were last written, if their backends say. */
  stateWrittenAt?: number;
  open: readonly Episode[];
  /** Each resource as state has it, by its key. */
  states: ReadonlyMap<string, Resource>;
}

export interface Tracked {
  /** The report, with what is ahead of state, absorbed or accepted set apart. */
  report: ServiceReport;
  /** Those that opened, went on or ended. */
  episodes: Episode[];
}

export function track(report: ServiceReport, tracking: Tracking): Tracked {
  const results = report.resources.map((resource) => {
    const before = tracking.previous?.resources.find(({ key }) => key === resource.key);
    const state = tracking.states.get(resource.key);
    const differences = resource.differences.map((difference) => withDeclared(difference, state));
    return trackResource(setApart({ ...resource, differences }, { ...tracking, before }, state?.fields), tracking);
  });
  const departed = tracking.open.filter((episode) => !report.resources.some(({ key }) => key === episode.resource));
  return {
    report: { ...report, resources: results.map(({ resource }) => resource) },
    episodes: [
      ...results.flatMap(({ episodes }) => episodes),
      ...departed.map((episode) => end(episode, 'retired', tracking.now)),
    ],
  };
}

export function end(episode: Episode, outcome: Outcome, now: number, endedBy?: string): Episode {
  return { ...episode, endedAt: now, outcome, endedBy };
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
  const open = tracking.open.filter((episode) => episode.resource === resource.key);
  const bySubject = new Map(open.map((episode) => [episode.subject, episode]));
  const problems = problemsOf(resource);

  const stateHash = once(() => contentHash(tracking.states.get(resource.key)?.fields ?? null));

  const seen = [...problems].map(([subject, problem]): Episode => {
    const known = bySubject.get(subject);
    const episode = known ?? { id: tracking.newId(), subject, resource: resource.key, openedAt: tracking.now };
    const provisionalUntil = provisionalEnd(problem, known, tracking);
    const sighting = { address: resource.address, problem, severity: problem.severity, lastSeenAt: tracking.now };
    const isAsBefore = known && (problem.type === 'finding' || isSameValue(liveValueOf(known), problem.live));
    const change = isAsBefore ? {} : { cameBetween: { from: tracking.lastGoodAt, to: tracking.now }, cause: undefined };
    return { ...episode, ...sighting, ...change, stateHash: stateHash(), provisionalUntil, absorbedAt: undefined };
  });
  const unseen = open
    .filter(({ subject }) => !problems.has(subject))
    .map((episode) => settle(episode, resource, episode.stateHash !== stateHash(), tracking));
  const absorbed = unseen.flatMap(({ absorbed, absorbedAt, endedAt }) =>
    absorbed && absorbedAt !== undefined && endedAt === undefined ? [absorbed] : [],
  );
  return { resource: { ...resource, absorbed }, episodes: [...seen, ...unseen] };
}

/** Decides what became of an episode whose problem this scan did not report. */
function settle(
  episode: Episode,
  resource: ResourceReport,
  hasStateMoved: boolean,
  { now, repairs, states, stateWrittenAt = now }: Tracking,
): Episode {
  const { problem, subject, openedAt } = episode;
  const covers = ({ path }: Pick<Difference, 'path'>): boolean => isWithin(problem.path, path);
  if (resource.status === 'unknown' || resource.status === 'missing') return episode;
  const repair = repairs.find(
    ({ plan, confirmedAt = 0 }) => confirmedAt >= openedAt && plan.resolves.includes(subject),
  );
  if (repair) return end(episode, 'repaired', now, repair.confirmedBy);
  const state = states.get(resource.key);
  const isIgnored = [...resource.ignored, ...(state?.ignores ?? [])].some(({ path }) => isUnder(problem.path, path));
  if (resource.status === 'not-compared' || resource.notCompared.some(covers) || isIgnored)
    return end(episode, 'retired', now);
  if (problem.type === 'finding') {
    // One that still holds has dropped to `info`, as when its service was made standby.
    const stillHolds = resource.findings.some((finding) => subjectOf(resource.key, finding) === subject);
    return end(episode, stillHolds ? 'retired' : 'reverted', now);
  }
  // A larger difference can hide it, as when its whole backend is gone.
  if (resource.differences.some(covers)) return episode;

  // State and live agree again. Whether that is good depends on the value that they agree on.
  const { type: _, ...lastSeen } = problem;
  const original = episode.absorbed ?? lastSeen;
  const agreed = valueAt(state?.fields, ...problem.path);
  if ((!hasStateMoved && !episode.absorbed) || isAsItWas(original, agreed)) return end(episode, 'reverted', now);
  // An apply can end in good time while the CDN cannot be read, or Driftline is stopped.
  const followedAt = stateWrittenAt >= openedAt ? Math.min(stateWrittenAt, now) : now;
  if (!episode.absorbed && followedAt <= (episode.provisionalUntil ?? 0)) return end(episode, 'applied', now);
  if (isPlanned(problem.path, state, openedAt)) return end(episode, 'applied', now);
  // A refresh copies drift into state, and that must not make the drift disappear.
  const isFieldValue = original.kind === 'changed' && agreed !== undefined;
  const moved = isFieldValue ? { ...original, live: agreed } : original;
  const absorbed = state?.declared?.source === 'inputs' ? moved : withDeclared(moved, state, agreed);
  return { ...episode, lastSeenAt: now, absorbed, absorbedAt: episode.absorbedAt ?? now };
}

function isAsItWas({ state }: Difference, agreed: Value | undefined): boolean {
  // An element that is back counts as back, although a refresh may have filled in its blank fields.
  return typeof state === 'object' && state.kind === 'group' ? agreed !== undefined : isSameValue(state, agreed);
}
