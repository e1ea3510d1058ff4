import { afterEach, expect, test, vi } from 'vitest';
import { MINUTE } from '../../../core/time/clock.ts';
import { ticksIn } from './ticks.ts';

afterEach(() => vi.unstubAllEnvs());

test('daily ticks stay on local midnight across a change to summer time', () => {
  vi.stubEnv('TZ', 'Europe/Berlin');
  const ticks = ticksIn({ from: Date.UTC(2026, 2, 27, 12), to: Date.UTC(2026, 2, 31, 12) }, 4);
  expect([...ticks.keys()].map((tick) => new Date(tick).toISOString().slice(5, 13))).toEqual([
    '03-27T23',
    '03-28T23',
    '03-29T22',
    '03-30T22',
  ]);
});

test('ticks less than a minute apart have different labels', () => {
  const labels = [...ticksIn({ from: 0, to: 40_000 }, 8).values()];
  expect(new Set(labels).size).toBe(7);
});

test.each([
  ['begins', Date.UTC(2026, 2, 29, 1), '01:00 01:30 03:00 03:30 04:00'],
  ['ends', Date.UTC(2026, 9, 25, 1), '02:00 02:30 02:00 02:30 03:00'],
])('ticks stay evenly spaced when summer time %s', (_, change, labels) => {
  vi.stubEnv('TZ', 'Europe/Berlin');
  const ticks = [...ticksIn({ from: change - 75 * MINUTE, to: change + 75 * MINUTE }, 6).keys()];
  expect(ticks.map((tick) => (tick - change) / MINUTE)).toEqual([-60, -30, 0, 30, 60]);
  expect(ticks.map((tick) => new Date(tick).toTimeString().slice(0, 5)).join(' ')).toBe(labels);
});

test('weeks begin on Monday, and months on their first day', () => {
  const over = (days: number): Date[] =>
    [...ticksIn({ from: Date.UTC(2026, 0, 3), to: Date.UTC(2026, 0, 3 + days) }, 8).keys()].map((at) => new Date(at));
  expect(new Set(over(40).map((tick) => tick.getDay()))).toEqual(new Set([1]));
  expect(new Set(over(400).map((tick) => tick.getDate()))).toEqual(new Set([1]));
});
