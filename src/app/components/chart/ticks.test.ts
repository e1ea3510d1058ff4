import { afterEach, expect, test, vi } from 'vitest';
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
