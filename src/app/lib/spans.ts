import type { Health } from '../../core/diff/verdict.ts';
import type { Observation } from '../../core/episode/episode.ts';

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

/** Between instants and distances along a track. It is linear, and serves both drawing and the pointer. */
export interface Scale {
  xOf(instant: number): number;
  instantAt(x: number): number;
}

export function scaleOf({ from, to }: Span, width: number): Scale {
  return {
    xOf: (instant) => clamp((width * (instant - from)) / (to - from), 0, width),
    instantAt: (x) => clamp(Math.round(from + ((to - from) * x) / width), from, to),
  };
}

export interface Placed<T> {
  span: T;
  x: number;
  width: number;
  /** It is too short to be seen, and is drawn wider than its time. */
  isWidened: boolean;
}

interface Track<T> {
  width: number;
  leastWidth: number;
  /** Where spans are too crowded for all to be seen, the lowest rank lies on top. */
  rankOf?(span: T): number;
}

/** How many widened spans may stand side by side before they overlap. */
const MOST_ABREAST = 3;

/**
 * Places spans, given oldest first, and answers in the order of painting. One that would be too thin to see or click
 * gets a least width at the cost of its neighbours' ends, and never strays more than a few such widths from its time.
 */
export function placeSpans<T extends Span>(spans: readonly T[], range: Span, track: Track<T>): Placed<T>[] {
  const { leastWidth, rankOf = () => 0 } = track;
  const { xOf } = scaleOf(range, track.width);
  const mostShift = (MOST_ABREAST - 1) * leastWidth;
  let limit = track.width;
  const placed = spans
    .filter((span) => overlaps(span, range) && (span.to > range.from || span.from === span.to))
    .map((span, index) => ({ span, roomForOlder: Math.min(index * leastWidth, mostShift) }))
    .toReversed()
    .map(({ span, roomForOlder }) => {
      const [start, end] = [xOf(span.from), xOf(span.to)];
      const right = Math.max(Math.min(end, limit), end - mostShift, roomForOlder + leastWidth);
      const x = Math.max(Math.min(start, right - leastWidth), roomForOlder);
      limit = x;
      return { span, x, width: right - x, isWidened: x < start || right > end };
    })
    .toReversed();
  const widened = placed.filter(({ isWidened }) => isWidened).sort((a, b) => rankOf(b.span) - rankOf(a.span));
  return [...placed.filter(({ isWidened }) => !isWidened), ...widened];
}

/** The instant of a span that is nearest to `at`. Its end already belongs to whatever follows. */
export function instantIn({ from, to }: Span, at: number): number {
  return clamp(at, from, to - 1);
}

export function overlaps(a: Span, b: Span): boolean {
  return a.from <= b.to && a.to >= b.from;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
