import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SingleFlight } from './single-flight.ts';

function numberedRuns(failing?: number): SingleFlight<number> {
  let runs = 0;
  return new SingleFlight(async () => {
    const run = ++runs;
    await setImmediate();
    await setImmediate();
    if (run === failing) throw new Error('failed');
    return runs;
  });
}

test('those who ask during a run share one further run, and those who join share the one under way', async () => {
  const flight = numberedRuns();
  const first = flight.run();
  await setImmediate();
  expect(await Promise.all([first, flight.join(), flight.run(), flight.run()])).toEqual([1, 1, 2, 2]);
  expect(await flight.join()).toBe(3);
});

test('a failed run does not fail the next', async () => {
  const flight = numberedRuns(1);
  const first = flight.run();
  await setImmediate();
  const second = flight.run();
  await expect(first).rejects.toThrow('failed');
  expect(await second).toBe(2);
});
