import { expect, test } from 'vitest';
import { group } from '../../../core/value/value.ts';
import { textOfRow } from './rows.ts';

test('a row is found by any value in an added block, but not by a digest', () => {
  const after = group([
    ['ip', '192.0.2.7'],
    ['negated', false],
    ['limits', group([['methods', { kind: 'set', members: ['GET', 'PURGE'] }]])],
    ['token', { kind: 'secret', digest: 'f00d' }],
  ]);
  const text = textOfRow({ path: ['entry', 'office'], after });
  for (const wanted of ['office', '192.0.2.7', 'negated false', 'PURGE']) expect(text).toContain(wanted);
  expect(text).not.toMatch(/f00d|undefined/);
});
