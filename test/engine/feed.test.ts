import fc from 'fast-check';
import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { FeedQuery } from '../../src/api/feed.ts';
import { serviceKey } from '../../src/core/diff/keys.ts';
import { HOUR, MINUTE } from '../../src/core/time/clock.ts';
import { cursorAt, newestFirst, pageOf, readCursor, writeCursor } from '../../src/engine/feed/paging.ts';
import { sqlJsDialect } from '../../src/store/drivers/sql-js.ts';
import { fastly } from '../contract/cdns/fastly.ts';
import { ttl, withHistory } from '../support/history.ts';

const END = 200 * 5 * MINUTE;
const change = fc.record({
  at: fc.nat(200).map((steps) => steps * 5 * MINUTE),
  service: fc.constantFrom(...'abcdef'),
  sameness: fc.constantFrom('x', 'x', 'y', undefined),
});

async function allPages(changes, limit, stretchMs) {
  async function* stretches(latest) {
    for (let to = latest; to >= 0; to -= stretchMs) {
      const from = Math.max(0, to - stretchMs + 1);
      yield { from, changes: changes.filter(({ at }) => from <= at && at <= to) };
    }
  }
  const entries = [];
  for (let cursor = cursorAt(END); cursor; ) {
    const page = await pageOf(stretches(cursor.at), { from: 0, limit, cursor });
    expect(page.entries.length).toBeLessThanOrEqual(limit);
    entries.push(...page.entries);
    cursor = page.next && readCursor(FeedQuery.parse({ cursor: writeCursor(page.next) }).cursor);
  }
  return entries;
}

test('pages of any size hold the same entries, and every change once', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(change, { maxLength: 150, size: 'max' }),
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: 10 * MINUTE, max: 3 * HOUR }),
      async (drawn, limit, stretchMs) => {
        const changes = drawn.map((one, index) => ({ ...one, rank: `${index}` })).sort(newestFirst);
        const whole = await allPages(changes, 1000, END + 1);
        expect(await allPages(changes, limit, stretchMs)).toEqual(whole);
        expect(whole.flat().sort(newestFirst)).toEqual(changes);
        for (const entry of whole.filter(({ length }) => length > 1)) {
          expect(entry.map(({ sameness }) => sameness ?? 'unknown')).toEqual(entry.map(() => entry[0].sameness));
          expect(new Set(entry.map(({ service }) => service)).size).toBe(entry.length);
        }
      },
    ),
    { seed: 20, numRuns: 100 },
  ));

async function fleetOf(size, options = {}) {
  const world = withHistory(await fastly.createWorld(options));
  world.writeState(world.resources(), world.addServices(size).resources);
  world.clock.advance(2 * HOUR);
  await world.watch();
  const from = world.clock.now();
  const { services } = await world.engine.views.fleet();
  const page = (query = {}) => world.engine.feed.page(FeedQuery.parse({ from, ...query }));
  return Object.assign(world, { page, ids: services.map(({ id }) => id) });
}

test('another value, another person or another hour makes another entry', async () => {
  const world = await fleetOf(4);
  const edits = [
    [MINUTE, 'Dana', 60],
    [MINUTE, 'Marco', 60],
    [MINUTE, 'Dana', 61],
    [MINUTE, 'Dana', 60],
    [HOUR, 'Dana', 60],
  ];
  for (const [index, [pause, by, value]] of edits.entries())
    world.after(pause, () => world.account.as(by).change(world.ids[index], ttl(value), 'INC-412'));
  await world.watch();
  const { entries } = await world.page();
  expect(entries.map(({ changes }) => changes.map(({ service }) => world.ids.indexOf(service.id)))).toEqual([
    [4],
    [3, 0],
    [2],
    [1],
  ]);
  expect(entries[0].changes).toMatchObject([{ by: 'Dana', version: 'v2', note: 'INC-412' }]);
});

test('a search that finds little goes on where it stopped, and a service that has left keeps its changes', async () => {
  const world = await fleetOf(0);
  const key = serviceKey(world.service);
  const edit = (at, by) => ({ id: `${at}`, at, kind: 'deactivation', summary: 'Deactivated v1', by });
  const start = world.clock.now();
  await world.store.transaction(({ events }) =>
    events.save(key, [
      edit(start, 'Zoë "Z" Ünal'),
      ...Array.from({ length: 2100 }, (_, index) => edit(start + (index + 1) * HOUR, 'zo z nal')),
    ]),
  );
  world.clock.advance(2200 * HOUR);
  await world.store.services.retire(key, world.clock.now());

  const first = await world.page({ author: 'ZOË "Z" ü' });
  expect(first.entries).toEqual([]);
  expect(first.searchedBackTo).toBeGreaterThan(start);
  const second = await world.page({ author: 'ZOË "Z" ü', cursor: first.next });
  expect(second).toMatchObject({ entries: [{ changes: [{ at: start, service: { name: 'shop', isRetired: true } }] }] });
  expect(second.next).toBeUndefined();
});

test('a state that has never been read is named, since its services are not', async () => {
  const world = await fleetOf(0);
  world.states.push({ name: 'broken.tfstate', text: '{', lock: undefined });
  await world.watch();
  expect((await world.page()).gaps).toMatchObject([{ message: expect.stringContaining('broken.tfstate') }]);
});

test('its queries run on sql.js, as in the static demo', async () => {
  const { Database } = await initSqlJs();
  const world = await fleetOf(1, { database: sqlJsDialect(new Database()) });
  const at = world.after(10_000, () => world.account.as('Dana').change('shop', ttl(60)));
  await world.watchFor(2);
  const page = await world.page({ author: 'dana', to: at + MINUTE });
  expect(page).toMatchObject({ entries: [{ changes: [{ at, status: 'open' }] }], gaps: [] });
});
