import { expect, test } from 'vitest';
import { block, bool, collection, int, map, set, text } from '../../../../core/value/fields.ts';
import { group } from '../../../../core/value/value.ts';
import { changedFields } from './apply-changes.ts';

const TABLE = {
  hosts: set({ api: 'hostnames', canonical: (name) => name.toLowerCase() }),
  labels: map(),
  limits: block({ burst: int({ api: 'burstSize' }), on: bool() }),
  item: collection({ name: text(), weight: int() }, { api: 'items' }),
};
const LIVE = {
  hostnames: ['A.example', 'B.example'],
  labels: { team: 'edge', tier: '1' },
  limits: { burstSize: 5, on: true, unknown: 'kept' },
  items: [
    { name: 'east', weight: 1, id: 7 },
    { name: 'west', weight: 2, id: 8 },
  ],
};
const north = group(Object.entries({ name: 'north', weight: 3 }));

test.each([
  [['hosts', 'a.example'], undefined, { hostnames: ['B.example'] }],
  [['hosts', 'c.example'], 'c.example', { hostnames: ['A.example', 'B.example', 'c.example'] }],
  [['labels', 'tier'], undefined, { labels: { team: 'edge' } }],
  [['limits', 'burst'], '9', { limits: { burstSize: 9, on: true, unknown: 'kept' } }],
  [['limits'], undefined, { limits: null }],
  [['item', 'east', 'weight'], 9, { items: [{ name: 'east', weight: 9, id: 7 }, LIVE.items[1]] }],
  [['item', 'east'], undefined, { items: [LIVE.items[1]] }],
  [['item', 'north'], north, { items: [...LIVE.items, { name: 'north', weight: 3 }] }],
])('changes %j alone', (path, to, expected) => {
  expect(changedFields(TABLE, LIVE, [{ path, to }])).toEqual(expected);
});

test.each(['east', 'east#2'])('does not guess which namesake %s is', (key) => {
  const live = { items: [LIVE.items[0], LIVE.items[0]] };
  expect(() => changedFields(TABLE, live, [{ path: ['item', key], to: undefined }])).toThrow(/which element/);
});

test('writes no masked value', () => {
  const to = { kind: 'secret', digest: 'abc' };
  expect(() => changedFields(TABLE, LIVE, [{ path: ['labels', 'team'], to }])).toThrow(/masked/);
});
