// Turns one scan's report into episodes. What could not be read neither opens nor closes one.

import type { InCode } from '../code/asked.ts';
import { groupBy, once } from '../collections.ts';
import { isPlanned, withAsked, withDeclared } from '../diff/declared.ts';
import { type Difference, skippedFields } from '../diff/difference.ts';
import { isIgnoredBy } from '../diff/ignores.ts';
import { subjectOf } from '../diff/keys.ts';
import type { ResourceReport, ServiceReport } from '../diff/report.ts';
import { unreadIn } from '../diff/report-queries.ts';
import { type Past, setApart } from '../diff/set-apart.ts';
import { APPLY_INCOMPLETE, driftIn, unappliedSince, type VersionCheck, withUnapplied } from '../diff/unapplied.ts';
import { isAsPlanned } from '../review/planned.ts';
import { contentHash } from '../value/json.ts';
import type { Resource } from '../value/resource.ts';
import { isSameValue, isWithin, type Value, valueAt } from '../value/value.ts';
import { type Episode, liveValueOf, type Outcome, type Problem } from './episode.ts';
import { withPageWaits } from './page-wait.ts';
import { type Applying, provisionalEnd } from './provisional.ts';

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
  /** How each has moved in state since the CDN was last read for it. */
  stateMoves?: ReadonlyMap<string, readonly Difference[]>;
  versionCheck?: VersionCheck;
  inCode?: InCode;
}

export interface Tracked {
  /** The report, with what is ahead of state, absorbed or accepted set apart. */
  report: ServiceReport;
  /** Those that opened, went on or ended. */
  episodes: Episode[];
}

export function track(report: ServiceReport, tracking: Tracking): Tracked {
  const earlier = new Map(tracking.previous?.resources.map((resource) => [resource.key, resource]));
  const openBy = groupBy(tracking.open, ({ resource }) => resource);
  const results = report.resources.map((resource) => {
    const before = earlier.get(resource.key);
    const open = openBy.get(resource.key) ?? [];
    const state = tracking.states.get(resource.key);
    const differences = resource.differences.map((one) => withAsked(withDeclared(one, state), state, tracking.inCode));
    const settled = setApart({ ...resource, differences }, { ...tracking, before }, state?.fields);
    return trackResource(withUnappliedSince(before, settled, open, tracking), { ...tracking, open, before });
  });
  const present = new Set(report.resources.map(({ key }) => key));
  const departed = tracking.open.filter((episode) => !present.has(episode.resource));
  const episodes = [
    ...results.flatMap(({ episodes }) => episodes),
    ...departed.map((episode) => end(episode, 'retired', tracking.now)),
  ];
  return {
    report: { ...report, resources: results.map(({ resource }) => resource) },
    episodes: withPageWaits(episodes, tracking.open, unreadIn(report), tracking),
  };
}

export function end(episode: Episode, outcome: Outcome, now: number, endedBy?: string): Episode {
  return { ...episode, endedAt: now, outcome, endedBy, planned: undefined };
}

/** Adds what history shows to what a frozen version has shown. */
function withUnappliedSince(
  before: ResourceReport | undefined,
  resource: ResourceReport,
  open: readonly Episode[],
  { stateMoves, versionCheck }: Tracking,
): ResourceReport {
  const { unapplied = [] } = before ?? {};
  if (resource.status === 'unknown') return { ...resource, unapplied: resource.unapplied ?? before?.unapplied };
  const moves = stateMoves?.get(resource.key) ?? [];
  if (moves.length + unapplied.length === 0) return resource;
  const drift = open.flatMap(({ problem, absorbedAt }) =>
    problem.type === 'difference' && !absorbedAt ? [problem] : [],
  );
  const { differences = [], aheadOfState = [] } = before ?? {};
  const inferred = unappliedSince(resource, {
    moves,
    unapplied,
    differences: [...differences, ...aheadOfState, ...drift, ...unapplied],
    absorbed: open.flatMap(({ absorbed }) => absorbed ?? []),
  });
  // A version is the better witness: it also knows of an apply that was rolled back between two scans.
  const checked = versionCheck?.resource === resource.key && !versionCheck.fault ? versionCheck.fields : [];
  const unchecked = inferred.filter(({ path: [field = ''] }) => !checked.includes(field));
  return withUnapplied(resource, [...(resource.unapplied ?? []), ...unchecked]);
}

function problemsOf(resource: ResourceReport): Map<string, Problem> {
  const { key, findings } = resource;
  const problems: Problem[] = [
    ...findings
      .filter(({ severity }) => severity !== 'info')
      .map((finding) => ({ ...finding, type: 'finding' as const })),
    ...driftIn(resource).map((difference) => ({ ...difference, type: 'difference' as const })),
  ];
  return new Map(problems.map((problem) => [subjectOf(key, problem), problem]));
}

function trackResource(
  resource: ResourceReport,
  tracking: Tracking & Past,
): { resource: ResourceReport; episodes: Episode[] } {
  const { open } = tracking;
  const bySubject = new Map(open.map((episode) => [episode.subject, episode]));
  const problems = problemsOf(resource);

  const stateHash = once(() => contentHash(tracking.states.get(resource.key)?.fields ?? null));

  const seen = [...problems].map(([subject, problem]): Episode => {
    const known = bySubject.get(subject);
    const episode = known ?? { id: tracking.newId(), subject, resource: resource.key, openedAt: tracking.now };
    const provisionalUntil = provisionalEnd(problem, known, tracking);
    const latest = { address: resource.address, problem, severity: problem.severity, lastSeenAt: tracking.now };
    const isAsBefore = known && (problem.type === 'finding' || isSameValue(liveValueOf(known), problem.live));
    const change = isAsBefore ? {} : { cameBetween: { from: tracking.lastGoodAt, to: tracking.now }, cause: undefined };
    return { ...episode, ...latest, ...change, stateHash: stateHash(), provisionalUntil, absorbedAt: undefined };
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
  { now, repairs, states, before, inCode, stateWrittenAt = now }: Tracking & Past,
): Episode {
  const { problem, subject, openedAt } = episode;
  const covers = ({ path }: Pick<Difference, 'path'>): boolean => isWithin(problem.path, path);
  if (resource.status === 'unknown' || resource.status === 'missing') return episode;
  if (
    problem.type === 'finding' &&
    resource.notCompared.some((one) => one.rules?.includes(problem.rule) && covers(one))
  )
    return episode;
  const repair = repairs.find(
    ({ plan, confirmedAt = 0 }) => confirmedAt >= openedAt && plan.resolves.includes(subject),
  );
  if (repair) return end(episode, 'repaired', now, repair.confirmedBy);
  const state = states.get(resource.key);
  const isIgnored = [...resource.ignored, ...(state?.ignores ?? [])].some(
    (ignore) => isIgnoredBy(ignore, problem.path) && !(ignore.isFromCode && problem.type === 'finding'),
  );
  if (resource.status === 'not-compared' || skippedFields(resource).some(covers) || isIgnored)
    return end(episode, 'retired', now);
  if (problem.type === 'finding') {
    // One that still holds has dropped to `info`, as when its service was made standby.
    const stillHolds = resource.findings.some((finding) => subjectOf(resource.key, finding) === subject);
    const hasLanded =
      problem.rule === APPLY_INCOMPLETE &&
      before?.unapplied?.some(
        (one) => one.path.length === 0 || !isAsItWas({ ...one, state: one.live }, valueAt(state?.fields, ...one.path)),
      );
    return end(episode, stillHolds ? 'retired' : hasLanded ? 'applied' : 'reverted', now);
  }
  // It was taken for drift before the version that state names could be read.
  if (!hasStateMoved && !episode.absorbed && resource.unapplied?.some(covers)) return end(episode, 'retired', now);
  // A larger difference can hide it, as when its whole backend is gone.
  if (resource.differences.some(covers)) return episode;

  if (problem.isPending || resource.isAdopted) return end(episode, 'applied', now);

  // State and live agree again. Whether that is good depends on the value that they agree on.
  const { type: _, ...lastSeen } = problem;
  const original = episode.absorbed ?? lastSeen;
  const agreed = valueAt(state?.fields, ...problem.path);
  if ((!hasStateMoved && !episode.absorbed) || isAsItWas(original, agreed)) return end(episode, 'reverted', now);
  // An apply can end in good time while the CDN cannot be read, or Driftline is stopped.
  const followedAt = stateWrittenAt >= openedAt ? Math.min(stateWrittenAt, now) : now;
  if (!episode.absorbed && followedAt <= (episode.provisionalUntil ?? 0)) return end(episode, 'applied', now);
  if (isAsPlanned(episode, state?.fields) || isPlanned(problem.path, state, openedAt))
    return end(episode, 'applied', now);
  // A refresh copies drift into state, and that must not make the drift disappear.
  const isFieldValue = original.kind === 'changed' && agreed !== undefined;
  const moved = isFieldValue ? { ...original, live: agreed } : original;
  if (state && inCode?.asksFor(state, moved, resource)) return end(episode, 'applied', now);
  // What the code asked for earlier stands only while nothing says what it asks for now.
  const { declared: earlier, ...bare } = moved;
  const planned = state?.declared?.source === 'inputs' ? bare : withDeclared(bare, state, agreed);
  const { declared = earlier } = withAsked(planned, state, inCode);
  const absorbed = declared ? { ...bare, declared } : bare;
  return { ...episode, lastSeenAt: now, absorbed, absorbedAt: episode.absorbedAt ?? now };
}

function isAsItWas({ state }: Difference, agreed: Value | undefined): boolean {
  // An element that is back counts as back, although a refresh may have filled in its blank fields.
  return typeof state === 'object' && state.kind === 'group' ? agreed !== undefined : isSameValue(state, agreed);
}
