import { expect, test } from 'vitest';
import { createManualClock } from '../../../mocks/clock.ts';
import { MINUTE, SECOND } from '../../core/time/clock.ts';
import { countdown, overall } from './countdown.ts';

function progressAfter(done, budget) {
  const clock = createManualClock();
  const meter = { calls: { read: 7, write: 0 }, budgets: budget && { read: budget } };
  const countOne = countdown(100, meter, clock);
  return Array.from({ length: done }, () => {
    clock.advance(SECOND);
    meter.calls.read += 4;
    return countOne();
  }).at(-1);
}

test('there is no estimate until enough services are done', () => {
  expect(progressAfter(9)).toEqual({ done: 9, total: 100 });
  expect(progressAfter(10)).toEqual({ done: 10, total: 100, remainingMs: 90 * SECOND });
});

test('an estimate allows for the budget, once its burst is spent', () => {
  expect(progressAfter(10, { left: 60, perMinute: 30 }).remainingMs).toBe(10 * MINUTE);
});

test('several connections take as long as the slowest', () => {
  const all = [
    { done: 1, total: 2 },
    { done: 10, total: 20, remainingMs: 5 },
    { done: 10, total: 30, remainingMs: 9 },
  ];
  expect(overall(all)).toEqual({ done: 21, total: 52, remainingMs: 9 });
});
