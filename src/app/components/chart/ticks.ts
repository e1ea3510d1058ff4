import { DAY, HOUR, MINUTE, SECOND } from '../../../core/clock.ts';
import { formatDate, formatTick, zoneOffset } from '../../lib/format.ts';
import type { Span } from '../../lib/spans.ts';

const STEPS = [
  ...[2, 5, 10, 15, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR),
  ...[1, 2, 7, 14, 30, 60, 90].map((days) => days * DAY),
];

/** Ticks fall on round times of the chosen zone, and keep clear of the ends, where their labels would be cut. */
export function ticksIn({ from, to }: Span, most: number): Map<number, string> {
  const least = (to - from) / most;
  const step = STEPS.find((candidate) => candidate >= least) ?? Math.ceil(least / DAY) * DAY;
  const [first, last] = [from + least / 3, to - least / 3];
  const ticks = new Map<number, string>();
  for (let wall = Math.ceil((first + zoneOffset(first)) / step) * step; wall < last + zoneOffset(last); wall += step) {
    // The offset changes with summer time, so each tick has its own.
    const tick = wall - zoneOffset(wall - zoneOffset(wall));
    const seconds = step < MINUTE ? `:${String((wall % MINUTE) / SECOND).padStart(2, '0')}` : '';
    ticks.set(tick, wall % DAY === 0 ? formatDate(tick) : formatTick(tick) + seconds);
  }
  return ticks;
}
