import type { FleetTimeline } from '../../api/views.ts';
import type { Range } from '../../core/clock.ts';
import type { Episode, Observation } from '../../core/episode.ts';
import type { Severity } from '../../core/severity.ts';

const SLICES = 96;

type Sighting = Observation & { service: string };

export function fleetTimeline(
  { from, to }: Range,
  episodes: readonly Episode[],
  observations: readonly Sighting[],
): FleetTimeline {
  const width = (to - from) / SLICES;
  const edge = (index: number): number => Math.round(from + index * width);
  const slices = Array.from({ length: SLICES }, (_, index) => ({
    from: edge(index),
    to: edge(index + 1),
    seen: [] as Sighting[],
    open: [] as Episode[],
  }));
  const indexOf = (at: number): number => Math.max(0, Math.floor((at - from) / width));
  // One more on each side, since edges are rounded and belong to both of their slices.
  const near = (start: number, end: number): typeof slices =>
    slices.slice(Math.max(0, indexOf(start) - 1), indexOf(end) + 2);

  for (const observation of observations) {
    for (const slice of near(observation.from, observation.to))
      if (observation.from <= slice.to && observation.to >= slice.from) slice.seen.push(observation);
  }
  for (const episode of episodes) {
    const { openedAt, endedAt = Number.POSITIVE_INFINITY } = episode;
    for (const slice of near(openedAt, endedAt))
      if (openedAt <= slice.to && endedAt > slice.from) slice.open.push(episode);
  }
  return { from, to, slices: slices.map(({ seen, open, ...range }) => summarise(range, seen, open)) };
}

function summarise(range: Range, seen: readonly Sighting[], open: readonly Episode[]): FleetTimeline['slices'][number] {
  const read = new Set(seen.filter(({ health }) => health !== 'unknown').map(({ service }) => service));
  const count = (severity: Severity): number => open.filter((episode) => episode.severity === severity).length;
  return {
    ...range,
    critical: count('critical'),
    high: count('high'),
    medium: count('medium'),
    low: count('low'),
    read: read.size,
    unknown: new Set(seen.map(({ service }) => service)).size - read.size,
    ...(seen.length > 0 && seen.every(({ isReconstructed }) => isReconstructed) && { isReconstructed: true }),
  };
}
