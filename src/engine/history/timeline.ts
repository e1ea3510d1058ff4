import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceRef, ServiceReport } from '../../core/diff/report.ts';
import { withUnseen } from '../../core/diff/unseen.ts';
import { withUnscanned } from '../../core/episode/between-scans.ts';
import { overlaps } from '../../core/episode/changes.ts';
import { Episode, Observation } from '../../core/episode/episode.ts';
import type { ServiceEvent } from '../../core/episode/event.ts';
import type { Deps } from '../runtime/deps.ts';
import { connectionOf } from '../scan/connections.ts';

export type TimelineDeps = Deps<'store' | 'connections'>;

/** Each list is oldest first, runs to the present, and may begin earlier than was asked. */
export interface Timeline {
  observations: Observation[];
  episodes: Episode[];
  events: ServiceEvent[];
}

/** What scans saw, corrected by the records. The chart, the tables, moments and comparisons all go by this. */
export async function timelineSince(
  { store, connections }: TimelineDeps,
  service: ServiceRef,
  from: number,
): Promise<Timeline> {
  const key = serviceKey(service);
  const report = (await store.services.get(key))?.report;
  const longestGapMs = (report && connectionOf(connections, report)?.scanStatus.staleAfterMs) ?? 0;
  const stored = withLastInstants(await store.observations.since(from - 1, key));
  const start = Math.min(from, stored[0]?.from ?? from);
  const episodes = await store.episodes.since(start, key);
  const events = await store.events.since(key, start - longestGapMs);
  const relevant = events.filter((event) => event.kind !== 'edit' || mayBeCompared(event, report));
  return {
    observations: Observation.array().parse(withUnseen(withUnscanned(stored, relevant, longestGapMs), episodes)),
    episodes: Episode.array().parse(episodes),
    events,
  };
}

/** Where a reconstruction follows a scan, the instant at which they meet is the scan's, which may have no other. */
function withLastInstants(observations: readonly Observation[]): Observation[] {
  const meet = (scan?: Observation, next?: Observation): boolean =>
    scan !== undefined && !scan.isReconstructed && next?.isReconstructed === true && next.from === scan.to;
  return observations.map((one, index) => {
    if (meet(one, observations[index + 1])) return { ...one, to: one.to + 1 };
    return meet(observations[index - 1], one) ? { ...one, from: one.from + 1 } : one;
  });
}

/** Whatever owns an ignored path may write to it all day. */
function mayBeCompared({ resource, path = [] }: ServiceEvent, report: ServiceReport | undefined): boolean {
  const ignored = report?.resources.find(({ key }) => key === resource)?.ignored ?? [];
  return resource !== undefined && !ignored.some((ignore) => overlaps(ignore.path, path));
}
