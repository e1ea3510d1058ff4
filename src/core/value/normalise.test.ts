import { expect, test } from 'vitest';
import { compare } from '../diff/compare.ts';
import { createMask, markedPaths } from '../secrets/mask.ts';
import { block, bool, collection, int, map, secret, set, text } from './fields.ts';
import { normalise } from './normalise.ts';
import { toPlain } from './value.ts';

const TABLE = {
  title: text({ formerly: ['caption'] }),
  port: int({ severity: 'high' }),
  on: bool(),
  tags: set(),
  items: map(),
  key: secret(),
  tls: block({ host: text() }),
  origin: collection({ weight: int() }),
};
const mask = createMask(new Uint8Array(32));
const read = (raw, side = 'state') => normalise(TABLE, raw, { side, mask });

test('null is the zero of its type, and an absent field stays absent', () => {
  expect(toPlain(read({ title: null, port: null, on: null, tags: null, items: null, key: null, tls: null }))).toEqual({
    ...{ title: '', port: 0, on: false, tags: [], items: {}, key: '', tls: {} },
  });
});

test('"0" is false, and map values are never coerced', () => {
  expect(toPlain(read({ on: '0', port: '08', items: { a: '01', b: 'true' } }))).toEqual({
    on: false,
    port: 8,
    items: { a: '01', b: 'true' },
  });
});

test.each([{ port: 'SECRET' }, { on: 'SECRET' }, { title: ['SECRET'] }, { origin: 'SECRET' }, { tags: { SECRET: 1 } }])(
  'a value of the wrong type is named and not quoted: %o',
  (raw) => {
    expect(() => read(raw)).toThrow(new RegExp(`^In the state, ${Object.keys(raw)} is not (?!.*SECRET)`));
  },
);

test('namesakes are numbered, whatever their order', () => {
  const origin = [
    { name: 'a', weight: 2 },
    { name: 'a', weight: 1 },
  ];
  expect(toPlain(read({ origin }))).toEqual({ origin: { a: { weight: 1 }, 'a#2': { weight: 2 } } });
  expect(read({ origin: origin.toReversed() })).toEqual(read({ origin }));
});

test('a digest depends on the secret and on the key', () => {
  const other = createMask(new Uint8Array(32).fill(1));
  expect(new Set([mask('a'), mask('a'), mask('b'), other('a')].map(({ digest }) => digest)).size).toBe(3);
});

test('a field that one side lacks is listed as not compared, unless it is unset on the other', () => {
  expect(compare(TABLE, read({ port: 80, on: false }), read({ title: 'a', tags: [] }, 'live'))).toMatchObject({
    differences: [],
    notCompared: [{ path: ['title'] }, { path: ['port'] }],
  });
});

test("state's marks mask single values and maps, never whole blocks", () => {
  const raw = { caption: 'a', tls: [{ host: 'h' }], origin: [{ name: 'east', weight: 1 }], items: {} };
  const marks = [
    ['caption'],
    ['items'],
    ['items', 'k'],
    ['tls', 0, 'host'],
    ['origin', 0, 'weight'],
    ['origin'],
    ['tls', 0],
    ['other'],
  ];
  expect(markedPaths(TABLE, raw, marks)).toEqual([
    ['title'],
    ['items'],
    ['items', 'k'],
    ['tls', 'host'],
    ['origin', 'east', 'weight'],
  ]);
});
