import type { ServiceView } from '../../../../api/views.ts';
import { unique } from '../../../../core/collections.ts';
import type { Episode, Observation } from '../../../../core/episode/episode.ts';
import { MINUTE } from '../../../../core/time/clock.ts';
import { gapsIn } from '../../../../core/time/ranges.ts';
import type { Texture } from '../../../components/chart/textures.tsx';
import { instantIn, mergeSpans, type Placed, placeSpans, type Span, untilNow } from '../../../lib/spans.ts';
import type { Tone } from '../../../lib/status.ts';

export interface Phase extends Span {
  texture: Texture;
}

export interface Band extends Span {
  label: string;
  tone: Tone;
  /** More lines for its tooltip. */
  facts?: string[];
  /** They cover it, oldest first. */
  phases: Phase[];
}

const SHORTEST_RANGE = 5 * MINUTE;
const LEAST_WIDTH = 8;
const ALARMING: readonly Tone[] = ['danger', 'warning', 'caution'];

/** In the order of painting. Where short bands crowd, the worst stays in sight. */
export function placeBands(bands: readonly Band[], range: Span, width: number): Placed<Band>[] {
  const rankOf = ({ tone }: Band): number => (ALARMING.includes(tone) ? ALARMING.indexOf(tone) : ALARMING.length);
  return placeSpans(bands, range, { width, leastWidth: LEAST_WIDTH, rankOf });
}

/** Unless it is zoomed, the range leaves out the time before anything is known, so that a young history is not a sliver. */
export function rangeOf({ from, to, now, observations, episodes, events }: ServiceView, isZoomed: boolean): Span {
  const end = Math.min(to, now);
  if (isZoomed) return { from, to: end };
  const first = episodes.reduce(
    (earliest, { openedAt }) => Math.min(earliest, openedAt),
    Math.min(observations[0]?.from ?? end, events[0]?.at ?? end),
  );
  return { from: Math.max(from, Math.min(first, end - SHORTEST_RANGE)), to: end };
}

/** They go on past the end of the range, so that what is still so does not seem to have ended there. */
export function observedIn({ observations, laterObservations, verdicts, now }: ServiceView): Observation[] {
  return untilNow([...observations, ...laterObservations], verdicts.health, now);
}

/** The latest instant that has a good read. Bands are drawn on from there to now. */
export function latestRead({ observations, laterObservations, checkedAt }: ServiceView): number {
  const all = [...observations, ...laterObservations];
  const latest = all.findLast(isGood);
  if (!latest) return checkedAt;
  return latest === all.at(-1) ? latest.to : instantIn(latest, latest.to);
}

export function isGood({ health }: Observation): boolean {
  return health !== 'unknown';
}

export function spanOf({ openedAt, endedAt }: Episode, now: number): Span {
  return { from: openedAt, to: endedAt ?? now };
}

/** Cuts an episode wherever it came to stand differently. Time without a good read stays a gap inside it. */
export function phasesOf(
  episode: Episode,
  observed: readonly Observation[],
  { now, holds }: Pick<ServiceView, 'now' | 'holds'>,
): Phase[] {
  const span = spanOf(episode, now);
  if (episode.isReconstructed) return [{ ...span, texture: 'reconstructed' }];
  const { provisionalUntil = span.from, absorbedAt } = episode;
  const heldAt = holds.find(({ id }) => id === episode.hold)?.placedAt;
  const good = observed.filter(isGood);
  const as = (texture: Texture, spans: readonly Span[]): Phase[] =>
    spans.map(({ from, to }) => ({ from, to, texture }));
  const since = (from: number | undefined): Span[] =>
    from === undefined ? [] : [{ from, to: Number.POSITIVE_INFINITY }];
  // Where several apply, the first wins.
  const layers = [
    ...as('gap', gapsIn(span, good)),
    ...as(
      'reconstructed',
      good.filter(({ isReconstructed }) => isReconstructed),
    ),
    ...as('held', since(heldAt)),
    ...as('absorbed', since(absorbedAt)),
    ...as('provisional', [{ from: span.from, to: provisionalUntil }]),
  ];
  const cuts = layers.flatMap(({ from, to }) => [from, to]).filter((at) => at > span.from && at < span.to);
  const phases = unique([span.from, ...cuts])
    .sort((a, b) => a - b)
    .map((from, index, starts): Phase => {
      const texture = layers.find((layer) => layer.from <= from && from < layer.to)?.texture ?? 'solid';
      return { from, to: starts[index + 1] ?? span.to, texture };
    });
  return mergeSpans(phases, (a, b) => a.texture === b.texture);
}
