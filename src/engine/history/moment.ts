import type { MomentView } from '../../api/history.ts';
import type { Difference } from '../../core/diff/difference.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import { reportOn, unknownService } from '../../core/diff/new-report.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import { isAboutVersions } from '../../core/episode/cause.ts';
import { chained, overlaps, reversed } from '../../core/episode/changes.ts';
import type { Episode, Observation } from '../../core/episode/episode.ts';
import type { ServiceEvent } from '../../core/episode/event.ts';
import { includes } from '../../core/time/ranges.ts';
import { Refusal } from '../refusal.ts';
import { type TimelineDeps, timelineSince } from './timeline.ts';

const UNSCANNED = 'It was changed after the scan before, so only what the records show is known.';

/** A service as it was at one instant. Nothing is said about time that no read covers. */
export async function momentOf(deps: TimelineDeps, service: ServiceRef, at: number): Promise<MomentView> {
  const { store } = deps;
  const key = serviceKey(service);
  const { observations, events, ...timeline } = await timelineSince(deps, service, at);
  const episodes = timeline.episodes.filter(({ openedAt, endedAt }) => openedAt <= at && at < (endedAt ?? at + 1));
  const stored = await store.observations.at(key, at);
  const observation = observations.findLast((one) => includes(one, at));
  const found = stored &&
    observation && {
      observation,
      report: observation.isBetweenScans
        ? unscannedReport(stored.report, observation, { at, episodes, events })
        : stored.report,
    };
  if (found && found.observation.health !== 'unknown') return { at, ...found, episodes };

  const around = await store.observations.goodReadsAround(key, at);
  if (!found && (around.readBefore ?? around.readAfter) === undefined && !(await store.services.get(key)))
    throw new Refusal('not-found', 'Driftline has no history of such a service.');
  const good = observations.filter(({ health }) => health !== 'unknown');
  const before = good.findLast(({ to }) => to <= at);
  const readBefore = before ? Math.max(before.from, before.to - 1) : around.readBefore;
  return { at, ...found, readBefore, readAfter: good.find(({ from }) => from >= at)?.from, episodes };
}

interface MomentRecords {
  at: number;
  /** Those that were open then. */
  episodes: readonly Episode[];
  events: readonly ServiceEvent[];
}

/** The report of a moment between two scans. `scanned` is that of the earlier scan, which no longer held. */
function unscannedReport(
  scanned: ServiceReport,
  { served, health }: Observation,
  records: MomentRecords,
): ServiceReport {
  const resources = scanned.resources.map((resource) => {
    const unseen = records.episodes.filter((one) => one.isReconstructed && one.resource === resource.key);
    if (unseen.length === 0) return reportOn(resource, { status: 'unknown', reason: UNSCANNED });
    const differences = unseen.flatMap((episode) => differencesThen(episode, records));
    const findings = unseen.flatMap(({ problem }) => (problem.type === 'finding' ? [problem] : []));
    return reportOn(resource, {
      differences,
      findings: findings.map(({ type: _, ...finding }) => finding),
      ...(differences.length === 0 && { status: 'unknown', reason: UNSCANNED }),
    });
  });
  return {
    ...unknownService(scanned, [], UNSCANNED),
    isStandby: scanned.isStandby,
    serving: served ? 'yes' : health === 'down' ? 'no' : 'unknown',
    versions: { served },
    resources,
  };
}

/** An episode has the value that it ended with, so the activations since the moment are taken back. */
function differencesThen(
  { problem, resource, address, lastSeenAt }: Episode,
  { at, events }: MomentRecords,
): Difference[] {
  if (problem.type !== 'difference') return [];
  const { type: _, ...last } = problem;
  const later = events
    .filter((event) => isAboutVersions(event) && event.at > at && event.at < lastSeenAt)
    .flatMap(({ changes = [] }) => changes.filter((change) => change.resource === resource));
  if (later.length === 0) return [last];
  return chained([{ resource, address, differences: [last] }, ...reversed(later).reverse()])
    .flatMap(({ differences }) => differences)
    .filter(({ path }) => overlaps(path, last.path));
}
