import type { Observation } from '../../core/episode.ts';
import type { Health } from '../../core/verdict.ts';

export interface Span {
  from: number;
  to: number;
}

/** Joins neighbours that touch and are alike. Time between two spans stays a gap. */
export function mergeSpans<T extends Span>(spans: readonly T[], isAlike: (a: T, b: T) => boolean): T[] {
  const merged: T[] = [];
  for (const span of spans) {
    const last = merged.at(-1);
    if (last && span.from <= last.to && isAlike(last, span)) last.to = Math.max(last.to, span.to);
    else merged.push({ ...span });
  }
  return merged;
}

/** The newest observation reaches the present only while the current verdict still vouches for it. */
export function untilNow(observations: readonly Observation[], health: Health, now: number): Observation[] {
  const last = observations.at(-1);
  return last?.health === health ? observations.with(-1, { ...last, to: now }) : [...observations];
}

/**
 * Places spans, oldest first, on a track. One that lasted seconds would be thinner than a pixel, so each gets a
 * least width, taken from older ones: the newest change is always visible, and the order is always true.
 */
export function placeSpans<T extends Span>(
  spans: readonly T[],
  range: Span,
  track: { width: number; leastWidth: number },
): { span: T; x: number; width: number }[] {
  const visible = spans.filter(({ to }) => to >= range.from);
  const least = Math.min(track.leastWidth, track.width / (2 * visible.length));
  const xOf = (instant: number): number => (Math.max(instant - range.from, 0) / (range.to - range.from)) * track.width;
  let limit = track.width;
  return visible
    .map((span, index) => ({ span, roomForOlder: index * least }))
    .toReversed()
    .map(({ span, roomForOlder }) => {
      const right = Math.min(Math.max(xOf(span.to), roomForOlder + least), limit);
      limit = Math.max(Math.min(xOf(span.from), right - least), roomForOlder);
      return { span, x: limit, width: right - limit };
    })
    .toReversed();
}
