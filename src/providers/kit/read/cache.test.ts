import { expect, test } from 'vitest';
import { z } from 'zod';
import { DAY } from '../../../core/time/clock.ts';
import { ReadCache } from './cache.ts';
import { scopesOf } from './scopes.ts';

/** Each cache is a new process over the same archive. */
function processes() {
  const [rows, clock] = [new Map(), { time: DAY, now: () => clock.time }];
  const archive = {
    get: async ({ id }, key) => rows.get(`${id} ${key}`),
    put: async ({ id }, key, value) => void rows.set(`${id} ${key}`, value),
  };
  return { clock, start: () => new ReadCache('cdn', clock, archive) };
}

const FORM = {
  schema: z.object({ ttl: z.number() }),
  tables: { ttl: { type: 'int', canonical: (ttl) => ttl } },
  secretPaths: [],
  isStored: true,
};

test.each([
  ['the same tables', {}, { ttl: 1 }],
  ['a new field', { tables: { ...FORM.tables, host: { type: 'string' } } }, undefined],
  ['a field that is read otherwise', { tables: { ttl: { type: 'int', canonical: (ttl) => ttl * 2 } } }, undefined],
  ['a wider mask', { secretPaths: [['ttl']] }, undefined],
])('a stored version, after a restart with %s', async (_, change, expected) => {
  const { start } = processes();
  await start().versions('shop', FORM)('v1').set({ ttl: 1 });
  const after = start().versions('shop', { ...FORM, ...change });
  expect(await after('v1').get()).toEqual(expected);
});

test("what nobody asks for expires by the product's clock", () => {
  const { clock, start } = processes();
  const cache = start();
  for (const key of ['used', 'idle']) cache.slot(key).set(1);
  clock.time += 6 * DAY;
  cache.slot('used').get();
  clock.time += 2 * DAY;
  expect([cache.slot('used').get(), cache.slot('idle').get()]).toEqual([1, undefined]);
});

test('a scope that no state names is kept over restarts for 30 days, by its own connection only', async () => {
  const { start } = processes();
  await scopesOf('prod', ['a', 'b'], start(), 0);
  expect(await scopesOf('test', [], start(), DAY)).toEqual({ current: [], former: [] });
  expect(await scopesOf('prod', ['a'], start(), 30 * DAY)).toEqual({ current: ['a'], former: ['b'] });
  expect(await scopesOf('prod', ['a'], start(), 31 * DAY)).toEqual({ current: ['a'], former: [] });
});
