import { describe, expect, it } from 'vitest';
import { group } from '../value/value.ts';
import { chained, reversed } from './changes.ts';

const backend = (weight) => group(Object.entries({ address: 'a.example.com', weight }));
const change = (
  path,
  state,
  live,
  kind = state === undefined ? 'added' : live === undefined ? 'removed' : 'changed',
) => ({
  resource: 'r',
  address: 'r.this',
  differences: [{ path: path.split('.'), kind, state, live, severity: 'medium' }],
});

describe('chained changes', () => {
  it.each([
    ['one value twice', [change('ttl', 1, 2), change('ttl', 2, 3)], [change('ttl', 1, 3)]],
    [
      'added, then edited',
      [change('b.a', undefined, backend(1)), change('b.a.weight', 1, 2)],
      [change('b.a', undefined, backend(2))],
    ],
    ['edited, then removed', [change('b.a.weight', 1, 2), change('b.a', backend(2))], [change('b.a', backend(1))]],
    [
      'removed, then put back otherwise',
      [change('b.a', backend(1)), change('b.a', undefined, backend(2))],
      [change('b.a.weight', 1, 2)],
    ],
    [
      'moved twice',
      [change('x', '1st', '2nd', 'moved'), change('x', '2nd', '3rd', 'moved')],
      [change('x', '1st', '3rd', 'moved')],
    ],
  ])('are one: %s', (_, steps, whole) => {
    expect(chained(steps)).toEqual(whole);
    expect(chained([...steps, ...reversed(steps).reverse()])).toEqual([]);
  });
});
