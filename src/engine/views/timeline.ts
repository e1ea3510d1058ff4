import type { FleetTimeline } from '../../api/views.ts';
import { groupBy, once } from '../../core/collections.ts';
import type { Observation } from '../../core/episode/episode.ts';
import type { Range } from '../../core/time/clock.ts';
import type { EpisodeSpan } from '../../store/episodes.ts';
import type { Store } from '../../store/store.ts';

const SLICES = 96;

/** A slice while it is being counted. Services come one after another, so it only has to remember the latest. */
interface Tally extends Range {
  open: Record<EpisodeSpan['severity'], number>;
  seen: number;
  read: number;
  wasScanned: boolean;
  lastSeen?: string;
  lastRead?: string;
}

/** Given the keys of the services that the reader may see, where that is not all. */
export type DrawTimeline = (visible?: ReadonlySet<string>) => FleetTimeline;

/** Reads the store once, for any number of readers. */
export async function readTimeline(store: Store, range: Range): Promise<DrawTimeline> {
  const episodes = await store.episodes.spansSince(range.from);
  const observations = await store.observations.since(range.from);
  const whole = once(() => fleetTimeline(range, episodes, observations));
  return (visible) => {
    if (!visible) return whole();
    const isVisible = ({ service }: { service: string }): boolean => visible.has(service);
    return fleetTimeline(range, episodes.filter(isVisible), observations.filter(isVisible));
  };
}

function fleetTimeline(
  { from, to }: Range,
  episodes: readonly EpisodeSpan[],
  observations: readonly (Observation & { service: string })[],
): FleetTimeline {
  const width = (to - from) / SLICES;
  const edge = (index: number): number => Math.round(from + index * width);
  const tallies = Array.from({ length: SLICES }, (_, index) => emptyTally(edge(index), edge(index + 1)));
  const indexOf = (at: number): number => Math.max(0, Math.floor((at - from) / width));
  // One more on each side, since edges are rounded and belong to both of their slices.
  const near = (start: number, end: number): Tally[] =>
    tallies.slice(Math.max(0, indexOf(start) - 1), indexOf(end) + 2);

  for (const [service, own] of groupBy(observations, (observation) => observation.service)) {
    for (const observation of own) {
      for (const tally of near(observation.from, observation.to))
        if (observation.from <= tally.to && observation.to >= tally.from) count(tally, service, observation);
    }
  }
  for (const { openedAt, endedAt = Number.POSITIVE_INFINITY, severity } of episodes) {
    for (const tally of near(openedAt, endedAt))
      if (openedAt <= tally.to && endedAt > tally.from) tally.open[severity]++;
  }
  return { from, to, slices: tallies.map(sliceOf) };
}

function emptyTally(from: number, to: number): Tally {
  return { from, to, open: { critical: 0, high: 0, medium: 0, low: 0, info: 0 }, seen: 0, read: 0, wasScanned: false };
}

function count(tally: Tally, service: string, { health, isReconstructed }: Observation): void {
  tally.wasScanned ||= !isReconstructed;
  if (tally.lastSeen !== service) tally.seen++;
  tally.lastSeen = service;
  if (health === 'unknown') return;
  if (tally.lastRead !== service) tally.read++;
  tally.lastRead = service;
}

function sliceOf({
  from,
  to,
  open: { info: _, ...open },
  seen,
  read,
  wasScanned,
}: Tally): FleetTimeline['slices'][number] {
  return { from, to, ...open, read, unknown: seen - read, ...(seen > 0 && !wasScanned && { isReconstructed: true }) };
}
