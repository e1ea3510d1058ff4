import { expect, test, vi } from 'vitest';
import { Cache } from './cache.ts';

const counter = (): (() => Promise<number>) => {
  let loads = 0;
  return async () => ++loads;
};

test('a value is loaded once for each key and stamp, however many ask', async () => {
  const [cache, load] = [new Cache<number>(), counter()];
  expect(await Promise.all([cache.get('a', load), cache.get('a', load), cache.get('b', load)])).toEqual([1, 1, 2]);
  expect(await cache.get('a', load, 'v2')).toBe(3);
  expect(await cache.get('a', load, 'v2')).toBe(3);
  cache.set('a', 9);
  expect(await cache.get('a', load)).toBe(9);
});

test('the entry used longest ago goes first', async () => {
  const [cache, load] = [new Cache<number>({ max: 2 }), counter()];
  const values = await Promise.all([...'abacab'].map((key) => cache.get(key, load)));
  expect(values).toEqual([1, 2, 1, 3, 1, 4]);
});

test('a failure is not kept, and does not take a newer value with it', async () => {
  const [cache, load] = [new Cache<number>(), counter()];
  const fail = (): Promise<number> => Promise.reject(new Error('away'));
  await expect(cache.get('a', fail)).rejects.toThrow('away');
  expect(await cache.get('a', load)).toBe(1);

  await Promise.allSettled([cache.get('b', fail, 'old'), cache.get('b', load, 'new')]);
  expect(await cache.get('b', load, 'new')).toBe(2);
});

test('a load that was under way when its key was deleted is not kept', async () => {
  const [cache, load] = [new Cache<number>(), counter()];
  const early = cache.get('a', load);
  cache.delete('a');
  expect([await early, await cache.get('a', load)]).toEqual([1, 2]);
});

test('a shared load is forgotten when it ends', async () => {
  const [cache, load] = [new Cache<number>(), counter()];
  expect(await Promise.all([cache.share('a', load), cache.share('a', load)])).toEqual([1, 1]);
  expect(await cache.share('a', load)).toBe(2);
});

test('values and failures expire by the given clock', async () => {
  let now = 0;
  const clock = { now: () => now, sleep: async () => {} };
  const cache = new Cache<string>({ expiry: { clock, keepMs: ({ status }) => (status === 'fulfilled' ? 100 : 10) } });
  const load = vi
    .fn()
    .mockRejectedValueOnce(new Error('away'))
    .mockResolvedValueOnce('first')
    .mockResolvedValue('next');
  const seen: string[] = [];
  for (now of [0, 9, 10, 109, 110]) seen.push(await cache.get('a', load).catch(() => 'failed'));
  expect(seen).toEqual(['failed', 'failed', 'first', 'first', 'next']);
});
