import { expect, test } from 'vitest';
import type { Repair } from '../../core/repair/repair.ts';
import type { StepRecord } from '../../core/repair/step.ts';
import { PROVIDERS } from '../../providers/registry.ts';
import { mayBeLive } from './repair-status.ts';

const capabilitiesOf = (cdn: string) => PROVIDERS.find(({ name }) => name === cdn)?.capabilities;
const AKAMAI = capabilitiesOf('akamai');

function stoppedAfter(statuses: Record<string, StepRecord['status']>): Repair {
  const steps = ['STAGING', 'PRODUCTION'].map((id) => ({ id, intent: { network: id }, takesEffect: true }));
  const journal = Object.entries(statuses).map(([step, status]) => ({ step, status }));
  return { plan: { steps }, journal } as unknown as Repair;
}

test('a change is not called live until it may have reached production', () => {
  expect(mayBeLive(stoppedAfter({ STAGING: 'done' }), AKAMAI)).toBe(false);
  expect(mayBeLive(stoppedAfter({ STAGING: 'done', PRODUCTION: 'failed' }), AKAMAI)).toBe(false);
  expect(mayBeLive(stoppedAfter({ STAGING: 'done', PRODUCTION: 'unclear' }), AKAMAI)).toBe(true);
});

test.each(['fastly', 'one that is not connected'])('on %s, no step is taken for a staging one', (cdn) => {
  expect(mayBeLive(stoppedAfter({ STAGING: 'done' }), capabilitiesOf(cdn))).toBe(true);
});
