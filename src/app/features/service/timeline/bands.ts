import type { ServiceView } from '../../../../api/views.ts';
import { MINUTE } from '../../../../core/clock.ts';
import { unique } from '../../../../core/collections.ts';
import type { Episode, Observation } from '../../../../core/episode.ts';
import { gapsIn } from '../../../../core/ranges.ts';
import type { Texture } from '../../../components/chart/textures.tsx';
import { mergeSpans, type Span, untilNow } from '../../../lib/spans.ts';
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

export function observedIn({ observations, verdicts, now, to, checkedAt }: ServiceView): Observation[] {
  // A range that ended before the last scan may not hold the newest observation.
  return to < checkedAt ? observations : untilNow(observations, verdicts.health, now);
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
