import { HOUR } from '../../core/time/clock.ts';
import type { Span } from './spans.ts';

export type ZoomStep = 'earlier' | 'zoom-in' | 'zoom-out' | 'later';

/** The present moves on while a range stands still, so one that ends within this share of its length still counts. */
const NEARLY_NOW = 0.05;

function reachesNow({ from, to }: Span, now: number): boolean {
  return now - to <= NEARLY_NOW * (to - from);
}

/** Halves or doubles a range, or moves it by half. It stays within the last `mostHours`. */
export function stepped(range: Span, step: ZoomStep, now: number, mostHours: number): Span {
  const length = range.to - range.from;
  const wanted: Record<ZoomStep, { length: number; to: number }> = {
    earlier: { length, to: range.to - length / 2 },
    later: { length, to: range.to + length / 2 },
    // Whoever looks at the present wants to keep it in view.
    'zoom-in': { length: length / 2, to: reachesNow(range, now) ? now : range.to - length / 4 },
    'zoom-out': { length: length * 2, to: range.to + length / 2 },
  };
  const longest = mostHours * HOUR;
  const kept = Math.min(wanted[step].length, longest);
  const to = Math.min(now, Math.max(wanted[step].to, now - longest + kept));
  return { from: Math.round(to - kept), to: Math.round(to) };
}
