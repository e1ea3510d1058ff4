import { expect, test } from 'vitest';
import type { ServedResource } from '../../../../core/served/resources.ts';
import { group } from '../../../../core/value/value.ts';
import { rowsOf, search } from './rows.ts';
import { findNode, lineOf, pathOf, treeOf } from './tree.ts';

const of = (entries) => group(Object.entries(entries));
const mark = (path, difference) => ({ path, standing: 'drift', difference: { path, severity: 'high', ...difference } });

const SHOP = {
  key: 'shop',
  name: 'fastly_service_vcl.shop',
  status: 'live',
  fields: of({
    backend: of({ east: of({ address: 'shop-east.test', weight: 9 }), west: of({ address: 'w.test', weight: 1 }) }),
    token: { kind: 'secret', digest: 'abc123' },
  }),
  marks: [
    mark(['backend', 'east', 'weight'], { kind: 'changed', state: 99, live: 9 }),
    mark(['backend', 'north'], { kind: 'removed', state: of({ weight: 5 }) }),
    mark(['comment'], { kind: 'changed', state: 'Keep', live: '' }),
  ],
  unknown: [{ path: ['items'], reason: 'Write-only.' }],
  notCompared: [],
} as ServedResource;

const roots = [treeOf(SHOP)];

function shown(words: string[], onlyDifferences = false, revealed = []): string[] {
  const rows = rowsOf(roots, { found: search(roots, words, onlyDifferences), chosen: new Map(), revealed });
  return rows.slice(1).map(({ node }) => pathOf(node).join('/'));
}

test('a removed or unread place has no value, and an emptied one has its empty value', () => {
  const valueAt = (...path) => findNode(roots, ['shop', ...path]).value;
  expect([valueAt('backend', 'north'), valueAt('items'), valueAt('comment')]).toEqual([undefined, undefined, '']);
});

test('what differs starts unfolded, and so does what a link names', () => {
  expect(shown([])).toContain('backend/east/weight');
  expect(shown([])).not.toContain('backend/west/weight');
  const linked = lineOf(findNode(roots, ['shop', 'backend', 'west', 'weight']));
  expect(shown([], false, linked)).toContain('backend/west/weight');
});

test.each([
  [
    ['west', 'weight'],
    ['backend', 'backend/west', 'backend/west/weight'],
  ],
  [['west'], ['backend', 'backend/west', 'backend/west/address', 'backend/west/weight']],
  [['99'], ['backend', 'backend/east', 'backend/east/weight']],
  [['shop'], ['backend', 'backend/east', 'backend/east/address']],
  [['abc123'], []],
])('a search for %j', (words, rows) => {
  expect(shown(words)).toEqual(rows);
});

test('only differences leaves what differs or is not known', () => {
  expect(shown([], true)).toEqual([
    'backend',
    'backend/east',
    'backend/east/weight',
    'backend/north',
    'items',
    'comment',
  ]);
  expect(shown(['weight'], true)).toEqual(['backend', 'backend/east', 'backend/east/weight']);
});
