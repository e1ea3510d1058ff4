// Stores what the records show about time that no scan saw. Doing it twice changes nothing.

import { serviceKey } from '../../core/diff/keys.ts';
import { reportOn, unknownService } from '../../core/diff/new-report.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { verdictsOf } from '../../core/diff/verdict.ts';
import { CLOCK_SLACK_MS, servedAfter } from '../../core/episode/cause.ts';
import type { Episode, Observation } from '../../core/episode/episode.ts';
import { episodeOf, type Run, runsIn, type ServedInterval } from '../../core/episode/reconstruction.ts';
import type { Mask } from '../../core/secrets/mask.ts';
import { type SecretPaths, scrubEpisode, scrubReport } from '../../core/secrets/scrub.ts';
import type { Range } from '../../core/time/clock.ts';
import { shared } from '../../core/time/ranges.ts';
import { contentHash } from '../../core/value/json.ts';
import type { Store } from '../../store/store.ts';

const NO_STATE = 'No scan saw this time, and the records do not show both what was served and what state held.';
const IN_DOUBT = 'No scan saw this time, and the records do not show whether it was drift or part of an apply.';
const NO_VERSIONS = 'It has no versions, so its past is not known.';
const RECONSTRUCTED =
  'Driftline was not watching then. This compares only what the version held, and looks for no other problems.';

interface Rebuilding {
  /** The service's latest report. */
  present: ServiceReport;
  intervals: readonly ServedInterval[];
  gaps: readonly Range[];
  /** The observations of scans that had a good read. */
  watched: readonly Observation[];
  secrets: SecretPaths;
  mask: Mask;
}

export async function rebuild(
  store: Store,
  { present, intervals, gaps, watched, secrets, mask }: Rebuilding,
): Promise<void> {
  const key = serviceKey(present);
  const main = present.resources.find(({ id }) => id === present.id) ?? present.resources[0];
  const runs = runsIn(intervals, present.isStandby ? undefined : main);

  for (const gap of gaps) {
    await store.observations.removeReconstructed(key, gap);
    for (const interval of intervals) {
      const range = shared(interval, gap);
      if (!range) continue;
      const report = scrubReport(reportOf(interval, runs, present, main?.key), secrets, mask);
      const { health } = verdictsOf(report);
      const observation = { ...range, health, served: report.versions.served, isReconstructed: true };
      await store.observations.add(crypto.randomUUID(), key, await store.services.saveSnapshot(report), observation);
    }
  }

  const known = await store.episodes.since(intervals[0]?.from ?? Number.MAX_SAFE_INTEGER, key);
  const episodes = runs
    .filter((run) => ![...run.problems.keys()].some((interval) => wasSeen(interval, watched)))
    .flatMap((run) => episodeOf(run, contentHash([key, run.subject, run.from])) ?? [])
    .filter((episode) => !known.some((other) => isSame(episode, other)))
    .map((episode) => scrubEpisode(episode, secrets, mask));
  await store.episodes.save(key, episodes);
}

/** A scan that finds another version served begins an observation. */
export function wasSeen(
  { from, to, event }: Pick<ServedInterval, 'from' | 'to' | 'event'>,
  watched: readonly Observation[],
): boolean {
  const served = servedAfter(event);
  return watched.some(
    (one) => one.served === served && one.from >= from - CLOCK_SLACK_MS && one.from <= to + CLOCK_SLACK_MS,
  );
}

function isSame({ id, subject, openedAt, lastSeenAt }: Episode, other: Episode): boolean {
  return id === other.id || (subject === other.subject && other.openedAt <= lastSeenAt && other.lastSeenAt > openedAt);
}

function reportOf(
  interval: ServedInterval,
  runs: readonly Run[],
  present: ServiceReport,
  mainKey?: string,
): ServiceReport {
  const { event, resources, differences } = interval;
  const under = runs.filter(({ problems }) => problems.has(interval));
  const blank: ServiceReport = {
    ...unknownService(present, resources ?? present.resources, NO_STATE),
    isStandby: present.isStandby,
    serving: event.kind === 'deactivation' ? 'no' : 'yes',
    versions: { served: servedAfter(event), compared: differences && event.version },
    notes: [RECONSTRUCTED],
  };
  if (!resources || !differences) return blank;

  const reports = resources.map((resource) => {
    const own = under.filter((run) => run.resource === resource.key);
    const problems = own.flatMap(({ verdict, problems }) => (verdict === 'drift' && problems.get(interval)) || []);
    if (problems.length === 0 && own.some(({ verdict }) => verdict === 'doubtful'))
      return reportOn(resource, { status: 'unknown', reason: IN_DOUBT });
    const isVersioned = resource.key === mainKey || differences.some((change) => change.resource === resource.key);
    if (!isVersioned) return reportOn(resource, { status: 'not-compared', reason: NO_VERSIONS });
    return reportOn(resource, {
      differences: problems.filter((problem) => problem.type === 'difference').map(({ type: _, ...rest }) => rest),
      findings: problems.filter((problem) => problem.type === 'finding').map(({ type: _, ...rest }) => rest),
    });
  });
  return { ...blank, resources: reports };
}
