// Finds drift in time that no scan saw, from what was served and what state held. Whatever is in doubt is left out.

import { subjectOf } from '../diff/keys.ts';
import { HOUR, type Range } from '../time/clock.ts';
import type { Resource } from '../value/resource.ts';
import { brought } from './cause.ts';
import type { Episode, Problem } from './episode.ts';
import type { ResourceChange, ServiceEvent } from './event.ts';

/** State that follows an activation within this time is taken as the end of the same apply. */
const LONGEST_APPLY_MS = HOUR;

const SWITCHED_OFF: Problem = {
  type: 'finding',
  rule: 'switched-off',
  severity: 'critical',
  path: [],
  title: 'Not serving',
  message: 'The CDN recorded that it was deactivated, so it served no traffic.',
};

/** Time in which neither what was served nor what state held changed. */
export interface ServedInterval extends Range {
  /** The activation or deactivation in force. */
  event: ServiceEvent;
  /** Each is absent where it is not known. */
  resources?: readonly Resource[];
  differences?: ResourceChange[];
}

/** One problem through consecutive stretches. */
export interface Run extends Range, Pick<Episode, 'subject' | 'resource' | 'address'> {
  problems: Map<ServedInterval, Problem>;
  /** `deliberate`: an apply that had not yet written its state, or a repair. */
  verdict: 'drift' | 'deliberate' | 'doubtful';
  /** The first stretch without it, if that is known. */
  next?: ServedInterval;
}

type ScanResult = Pick<Run, 'resource' | 'address'> & { problem: Problem };

/** `mustServe` is the resource that stands for the service, unless the service may be off. */
export function runsIn(stretches: readonly ServedInterval[], mustServe?: Pick<Resource, 'key' | 'address'>): Run[] {
  const runs: Omit<Run, 'verdict'>[] = [];
  let open = new Map<string, (typeof runs)[number]>();
  for (const stretch of stretches) {
    const before = open;
    open = new Map();
    for (const { problem, ...about } of resultsIn(stretch, mustServe)) {
      const subject = subjectOf(about.resource, problem);
      const run = before.get(subject) ??
        open.get(subject) ?? { ...about, subject, from: stretch.from, to: stretch.to, problems: new Map() };
      if (run.problems.size === 0) runs.push(run);
      run.problems.set(stretch, problem);
      run.to = stretch.to;
      open.set(subject, run);
    }
    for (const [subject, run] of before) if (!open.has(subject) && stretch.differences) run.next = stretch;
  }
  return runs.map((run) => ({ ...run, verdict: verdictOn(run) }));
}

/** Only drift whose beginning and end are both known is an episode. */
export function episodeOf({ verdict, next, problems, from, to, ...about }: Run, id: string): Episode | undefined {
  const [last, problem] = [...problems].at(-1) ?? [];
  if (verdict !== 'drift' || !next || !last || !problem) return undefined;
  const { repair, by } = next.event;
  const ending: Pick<Episode, 'outcome' | 'endedBy'> =
    next.event === last.event
      ? { outcome: 'applied' }
      : repair
        ? { outcome: 'repaired', endedBy: by }
        : { outcome: 'reverted' };
  const times = {
    openedAt: from,
    lastSeenAt: to,
    endedAt: to,
    cameBetween: { from, to: Math.max(from, last.event.at) },
  };
  return { id, ...about, problem, severity: problem.severity, ...times, ...ending, isReconstructed: true };
}

function resultsIn(
  { event, differences }: ServedInterval,
  mustServe?: Pick<Resource, 'key' | 'address'>,
): ScanResult[] {
  if (!differences) return [];
  const sightings = differences.flatMap(({ differences, ...about }) =>
    differences.map((difference): ScanResult => ({ ...about, problem: { ...difference, type: 'difference' } })),
  );
  return event.kind === 'deactivation' && mustServe
    ? [...sightings, { resource: mustServe.key, address: mustServe.address, problem: SWITCHED_OFF }]
    : sightings;
}

function verdictOn({ resource, problems, from, to, next }: Omit<Run, 'verdict'>): Run['verdict'] {
  const stretches = [...problems.keys()];
  const [first, problem] = [...problems][0] ?? [];
  if (!first || !problem) return 'doubtful';
  const isBrief = to - from <= LONGEST_APPLY_MS;
  if (isBrief && !next) return 'doubtful';
  if (problem.type === 'finding') {
    // State that moved while the service was off may have asked for that.
    const isUnasked = stretches.every(({ resources }) => resources === first.resources);
    return isUnasked && first.event.at === from ? 'drift' : 'doubtful';
  }
  // It may have begun with state, which can describe a version that is yet to be activated.
  if (first.event.at !== from || !brought(first.event, resource, problem)) return 'doubtful';
  const hasStateFollowed = next?.event === stretches.at(-1)?.event;
  return first.event.repair || (isBrief && hasStateFollowed) ? 'deliberate' : 'drift';
}
