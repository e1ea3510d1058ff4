import { expect, test } from 'vitest';
import { looksLikePlan } from './looks-like-plan.ts';

test.each([
  [true, '{"format_version":"1.2","variables":{"resources":{"value":1}}}'],
  [true, '{"format_version":"1.2","planned_values":{"root_module":{"resources":[]}}}'],
  [true, '{"config": {"a:b": "c"}, "steps": []}'],
  [true, 'PK\x03\x04'],
  [false, '{"version":4,"lineage":"a","resources":[{"steps":[]}]}'],
  [false, '{"format_version":"1.0","values":{"outputs":{"variables":{}}}}'],
  [false, '{"version":3,"deployment":{"steps":1}}'],
  [false, ''],
])('%s for %j', async (isPlan, text) => {
  expect(await looksLikePlan(new Blob([text]))).toBe(isPlan);
});
