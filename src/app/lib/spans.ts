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

/** From an instant to its distance along a track. */
export type Scale = (instant: number) => number;

export interface Placed<T> {
  span: T;
  x: number;
  width: number;
}

interface Track {
  width: number;
  leastWidth: number;
  /** Linear unless given. */
  scale?: Scale;
}

/**
 * Places spans, oldest first, on a track. One that lasted seconds would be thinner than a pixel, so each gets a
 * least width, taken from older ones: the newest change is always visible, and the order is always true.
 */
export function placeSpans<T extends Span>(spans: readonly T[], range: Span, track: Track): Placed<T>[] {
  const visible = spans.filter((span) => overlaps(span, range));
  const least = Math.min(track.leastWidth, track.width / (2 * visible.length));
  const scale = track.scale ?? scaleThrough([], range, track.width);
  let limit = track.width;
  return visible
    .map((span, index) => ({ span, roomForOlder: index * least }))
    .toReversed()
    .map(({ span, roomForOlder }) => {
      const right = Math.min(Math.max(scale(span.to), roomForOlder + least), limit);
      limit = Math.max(Math.min(scale(span.from), right - least), roomForOlder);
      return { span, x: limit, width: right - limit };
    })
    .toReversed();
}

/** A scale that is stretched wherever these spans were, so that other tracks line up with them. */
export function scaleThrough(placed: readonly Placed<Span>[], range: Span, trackWidth: number): Scale {
  const edges = placed.flatMap(({ span, x, width }) => [
    { at: span.from, x },
    { at: span.to, x: x + width },
  ]);
  return (instant) => {
    if (instant <= range.from) return 0;
    if (instant >= range.to) return trackWidth;
    const left = edges.findLast(({ at }) => at > range.from && at < instant) ?? { at: range.from, x: 0 };
    const right = edges.find(({ at }) => at >= instant) ?? { at: range.to, x: trackWidth };
    return left.x + ((right.x - left.x) * (instant - left.at)) / (right.at - left.at);
  };
}

/** The instant that a scale puts at a distance along its track. */
export function instantAt(x: number, scale: Scale, { from, to }: Span): number {
  let [early, late] = [from, to];
  while (late - early > 1) {
    const middle = Math.floor((early + late) / 2);
    if (scale(middle) < x) early = middle;
    else late = middle;
  }
  return late;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.from <= b.to && a.to >= b.from;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
