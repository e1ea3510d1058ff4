import { expect, test } from 'vitest';
import type { Repair } from '../../core/repair/repair.ts';
import type { StepRecord } from '../../core/repair/step.ts';
import { mayBeLive } from './repair-status.ts';

function stoppedAfter(statuses: Record<string, StepRecord['status']>): Repair {
  const steps = ['STAGING', 'PRODUCTION'].map((id) => ({ id, intent: { network: id }, takesEffect: true }));
  const journal = Object.entries(statuses).map(([step, status]) => ({ step, status }));
  return { plan: { steps }, journal } as unknown as Repair;
}

test('a change is not called live until it may have reached production', () => {
  expect(mayBeLive(stoppedAfter({ STAGING: 'done' }))).toBe(false);
  expect(mayBeLive(stoppedAfter({ STAGING: 'done', PRODUCTION: 'failed' }))).toBe(false);
  expect(mayBeLive(stoppedAfter({ STAGING: 'done', PRODUCTION: 'unclear' }))).toBe(true);
});
