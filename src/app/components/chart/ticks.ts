import { DAY, HOUR, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { includes } from '../../../core/time/ranges.ts';
import { formatDate, formatTick, instantsAt, zoneOffset } from '../../lib/format.ts';
import type { Span } from '../../lib/spans.ts';

const STEPS = [
  ...[2, 5, 10, 15, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR),
  ...[1, 2, 7, 14].map((days) => days * DAY),
];
const MONTH_STEPS = [1, 2, 3, 6, 12];
const MONTH = 30 * DAY;
/** Steps are counted from a Monday, so that weeks begin on one. */
const MONDAY = 4 * DAY;

/** Ticks fall on round times of the chosen zone, and keep clear of the ends, where their labels would be cut. */
export function ticksIn({ from, to }: Span, most: number): Map<number, string> {
  const least = (to - from) / most;
  const step = STEPS.find((candidate) => candidate >= least);
  const inner = { from: from + least / 3, to: to - least / 3 };
  const offsets = [zoneOffset(from), zoneOffset(to)];
  const walls = { from: from + Math.min(...offsets), to: to + Math.max(...offsets) };
  const ticks = (step ? multiplesIn(walls, step) : monthsIn(walls, least))
    // When summer time ends an hour comes twice, and when it begins one does not come at all.
    .flatMap((wall) => instantsAt(wall).map((tick) => [tick, wall] as const))
    .filter(([tick]) => includes(inner, tick))
    .sort(([a], [b]) => a - b);
  return new Map(ticks.map(([tick, wall]) => [tick, labelOf(tick, wall, step !== undefined && step < MINUTE)]));
}

function multiplesIn({ from, to }: Span, step: number): number[] {
  const first = MONDAY + Math.ceil((from - MONDAY) / step) * step;
  return Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, index) => first + index * step);
}

function monthsIn({ from, to }: Span, least: number): number[] {
  const months = MONTH_STEPS.find((count) => count * MONTH >= least) ?? 12 * Math.ceil(least / (12 * MONTH));
  const year = new Date(from).getUTCFullYear();
  const firsts: number[] = [];
  for (let month = 0; Date.UTC(year, month) <= to; month += months) firsts.push(Date.UTC(year, month));
  return firsts;
}

function labelOf(tick: number, wall: number, hasSeconds: boolean): string {
  if (wall % DAY === 0) return formatDate(tick);
  return formatTick(tick) + (hasSeconds ? `:${String((wall % MINUTE) / SECOND).padStart(2, '0')}` : '');
}
