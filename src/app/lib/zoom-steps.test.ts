import { expect, test } from 'vitest';
import { HOUR } from '../../core/time/clock.ts';
import { stepped, type ZoomStep } from './zoom-steps.ts';

test.each<[ZoomStep, number[], number[]]>([
  ['zoom-in', [40, 60], [45, 55]],
  ['zoom-in', [80, 100], [90, 100]],
  ['zoom-out', [40, 60], [30, 70]],
  ['zoom-out', [80, 100], [60, 100]],
  ['zoom-out', [20, 100], [10, 100]],
  ['earlier', [40, 60], [30, 50]],
  ['earlier', [12, 32], [10, 30]],
  ['later', [75, 95], [80, 100]],
])('%s takes hours %j to %j, within the 90 before hour 100', (step, [from, to], expected) => {
  const range = stepped({ from: from * HOUR, to: to * HOUR }, step, 100 * HOUR, 90);
  expect([range.from / HOUR, range.to / HOUR]).toEqual(expected);
});
