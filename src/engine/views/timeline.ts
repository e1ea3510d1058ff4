import type { FleetTimeline } from '../../api/views.ts';
import type { Episode, Observation } from '../../core/episode.ts';
import type { Severity } from '../../core/severity.ts';

const SLICES = 96;

type Slice = FleetTimeline['slices'][number];

export function fleetTimeline(
  { from, to }: { from: number; to: number },
  episodes: readonly Episode[],
  observations: readonly (Observation & { service: string })[],
): FleetTimeline {
  const width = (to - from) / SLICES;
  const slices = Array.from({ length: SLICES }, (_, index): Slice => {
    const [start, end] = [Math.round(from + index * width), Math.round(from + (index + 1) * width)];
    const seen = observations.filter((observation) => observation.from <= end && observation.to >= start);
    const read = new Set(seen.filter(({ health }) => health !== 'unknown').map(({ service }) => service));
    const unknown = new Set(seen.map(({ service }) => service)).size - read.size;
    const open = episodes.filter(
      ({ openedAt, endedAt = Number.POSITIVE_INFINITY }) => openedAt <= end && endedAt > start,
    );
    const count = (severity: Severity): number => open.filter((episode) => episode.severity === severity).length;
    return {
      from: start,
      to: end,
      critical: count('critical'),
      high: count('high'),
      medium: count('medium'),
      low: count('low'),
      read: read.size,
      unknown,
    };
  });
  return { from, to, slices };
}
