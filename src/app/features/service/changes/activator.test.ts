import { expect, test } from 'vitest';
import { activatorOf } from './activator.ts';

const activation = (version, by) => ({ kind: 'activation', version, by });
const view = (events, to = 9) => ({ report: { versions: { served: 'v4' } }, events, to, now: 9 });

test('names only whoever last activated the served version', () => {
  const danas = activation('v4', 'Dana');
  expect(activatorOf(view([activation('v3', 'Lee'), danas, { kind: 'edit', by: 'Sam' }]))).toBe('Dana');
  expect(activatorOf(view([activation('v3', 'Lee')]))).toBeUndefined();
  expect(activatorOf(view([danas, { kind: 'rollback', version: 'v4' }]))).toBeUndefined();
  expect(activatorOf(view([danas], 5))).toBeUndefined();
});
