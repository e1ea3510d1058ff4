import { expect, test } from 'vitest';
import { viewIn } from './service-views.ts';

test.each([
  [{}, 'changes'],
  [{ show: 'd1' }, 'changes'],
  [{ at: 0 }, 'timeline'],
  [{ before: 'v1', after: 'v2' }, 'timeline'],
  [{ view: 'configuration', at: 5 }, 'timeline'],
  [{ find: 'api' }, 'configuration'],
  [{ view: 'changes', find: 'api' }, 'changes'],
  [{ view: 'history' }, 'history'],
] as const)('%j opens %s', (search, view) => {
  expect(viewIn(search)).toBe(view);
});
