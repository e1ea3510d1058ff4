// The feed lists each act once, joins only what is the same, and says where it may be blind.
import { expect } from 'vitest';
import { FeedQuery, FeedView } from '../../src/api/feed.ts';
import { serviceKey } from '../../src/core/diff/keys.ts';
import { DAY, HOUR, MINUTE } from '../../src/core/time/clock.ts';
import { described, withHistory } from '../support/history.ts';
import { onEveryCdn } from './contract.ts';
import { readLateRecords } from './past.ts';
import { restore, tryToRun } from './repairing.ts';

/** A world that has been watched for a while, and whose feed starts after its services were made. */
async function watched(createWorld, others = 0) {
  const world = withHistory(await createWorld());
  const added = world.addServices(others);
  world.writeState(world.resources(), added.resources);
  world.clock.advance(2 * HOUR);
  await world.watch();
  const start = world.clock.now();
  await world.watch();
  world.clock.advance(10_000);
  const page = async (query = {}, visible = undefined) =>
    FeedView.parse(await world.engine.feed.page(FeedQuery.parse({ from: start, ...query }), visible));
  return Object.assign(world, {
    added,
    start,
    page,
    changes: async (query = {}) => (await page(query)).entries.flatMap(({ changes }) => changes),
    detailsOf: ({ service, id, at }) => world.engine.feed.change(service, { change: id, at }),
    gaps: async (query = {}) => (await page(query)).gaps.map(({ kind }) => kind),
  });
}

onEveryCdn('an outside edit is one entry, with its author, its diff and its moment', async (createWorld) => {
  const world = await watched(createWorld);
  const before = world.setting.get();
  world.setting.set(42);
  await readLateRecords(world);

  const [{ cause }] = (await world.view()).episodes;
  const changes = await world.changes();
  expect(changes).toMatchObject([{ at: cause.at, status: 'open', summary: expect.stringContaining('42') }]);
  expect([changes[0].by, changes[0].version]).toEqual([cause.by, cause.version]);
  const details = await world.detailsOf(changes[0]);
  expect(described(details.changes)).toEqual([expect.stringContaining(`${before} → 42`)]);
  expect(await world.healthAt(details.seenAt)).toBe('drifted');

  expect(await world.changes({ author: cause.by.slice(1).toUpperCase() })).toEqual(changes);
  expect(await world.changes({ kind: changes[0].kind, cdn: world.service.provider })).toEqual(changes);
  const misses = [{ author: 'nobody' }, { author: '%' }, { kind: 'drift' }, { cdn: 'other' }, { label: 'other' }];
  for (const miss of [...misses, { to: cause.at - 1 }, { from: cause.at + 1 }])
    expect(await world.changes(miss), JSON.stringify(miss)).toEqual([]);
});

onEveryCdn('drift is listed as soon as it is seen, and once when its act is known', async (createWorld) => {
  const world = await watched(createWorld);
  world.setting.set(42);
  const [{ openedAt }] = (await world.scan()).episodes;
  expect(await world.changes()).toMatchObject([{ kind: 'drift', at: openedAt, status: 'open' }]);

  world.setting.set(43);
  await world.scan();
  expect(await world.changes({ from: openedAt + 1 })).toMatchObject([{ kind: 'drift' }]);

  await readLateRecords(world);
  expect((await world.changes()).map(({ kind }) => kind)).not.toContain('drift');
});

for (const isCaught of [false, true])
  onEveryCdn(`an apply that a scan ${isCaught ? 'caught' : 'did not catch'} is one entry`, async (createWorld) => {
    const world = await watched(createWorld);
    world.states[0].lock = { status: 'held', description: 'apply' };
    world.setting.set(42);
    const at = world.clock.now();
    if (isCaught) await world.scan();
    world.writeState(world.resources());
    world.states[0].lock = undefined;
    await world.scan();
    expect(await world.changes()).toMatchObject([{ kind: 'apply' }]);

    await readLateRecords(world);
    const changes = await world.changes();
    expect(changes).toMatchObject([{ kind: 'apply', at, summary: expect.stringContaining('42') }]);
    expect(changes[0].status).toBeUndefined();
    expect(await world.changes({ from: at + 1 })).toEqual([]);
  });

onEveryCdn('a refresh is apart from the edit that it hides', async (createWorld) => {
  const world = await watched(createWorld);
  world.setting.set(42);
  await readLateRecords(world);
  world.writeState(world.resources());
  await world.watch();
  const [refresh, edit, ...rest] = await world.changes();
  expect([refresh, edit, ...rest]).toMatchObject([{ kind: 'refresh', status: 'absorbed' }, { status: 'absorbed' }]);
  expect(refresh.by).toBeUndefined();
});

onEveryCdn('an apply does not take in an edit that someone else made before it', async (createWorld) => {
  const world = await watched(createWorld);
  world.setting.set(42);
  await readLateRecords(world);
  world.origin.set('new.example.com');
  world.writeState(world.resources());
  await readLateRecords(world);
  expect(await world.changes()).toMatchObject([{ kind: 'apply' }, { status: 'absorbed' }]);
});

onEveryCdn('a repair is one entry, by its operator', async (createWorld) => {
  const world = await watched(createWorld);
  world.setting.set(42);
  await readLateRecords(world);
  const prepared = await restore(world, world.setting.path);
  expect(await world.changes()).toHaveLength(1);
  await tryToRun(world, prepared);
  const expected = [
    { kind: 'repair', by: 'ana', repair: { id: prepared.id, status: 'succeeded' } },
    { status: 'repaired' },
  ];
  expect(await world.changes()).toMatchObject(expected);

  await readLateRecords(world);
  expect(await world.changes()).toMatchObject(expected);
  const [repair, ...rest] = await world.changes({ author: 'ana', kind: 'repair' });
  expect([described((await world.detailsOf(repair)).changes), rest]).toEqual([[expect.stringContaining('42 →')], []]);
});

onEveryCdn('switching a service off is one entry, and critical', async (createWorld) => {
  const world = await watched(createWorld);
  world.switchOff();
  await readLateRecords(world);
  expect(await world.changes()).toMatchObject([{ severity: 'critical', status: 'open' }]);
});

onEveryCdn('the same edit on many services is one entry, on pages of any size', async (createWorld) => {
  const world = await watched(createWorld, 4);
  world.added.changeAll();
  world.origin.set('other.example.com');
  await world.scan();
  // Nobody is named yet.
  expect((await world.page()).entries).toHaveLength(5);

  await readLateRecords(world);
  const { entries } = await world.page();
  expect(entries.map(({ changes }) => changes.length).sort()).toEqual([1, 4]);
  const first = await world.page({ limit: 1 });
  const second = await world.page({ limit: 1, cursor: first.next });
  expect([[...first.entries, ...second.entries], second.next]).toEqual([entries, undefined]);

  const { service } = entries.find(({ changes }) => changes.length > 1).changes[0];
  const limited = await world.page({ from: 0 }, new Set([serviceKey(service)]));
  const named = [
    ...limited.entries.flatMap(({ changes }) => changes.map((one) => one.service)),
    ...limited.gaps.flatMap((gap) => gap.services),
  ];
  expect(new Set(named.map(({ id }) => id))).toEqual(new Set([service.id]));
  expect(Math.max(...limited.gaps.map(({ serviceCount }) => serviceCount))).toBe(1);
});

onEveryCdn('a period says why it may be missing changes, and only then', async (createWorld) => {
  const world = await watched(createWorld);
  expect(await world.gaps()).toEqual([]);
  // Its backend keeps no earlier states.
  expect(await world.gaps({ from: world.start - DAY })).toEqual(['not-read', 'not-watched']);
  expect(await world.gaps({ from: world.start - 401 * DAY })).toEqual(['not-kept', 'not-read', 'not-watched']);

  const stoppedAt = world.clock.now();
  world.clock.advance(HOUR);
  expect(await world.gaps()).toEqual(['not-scanned']);
  await world.watch();
  expect(await world.gaps()).toEqual([]);
  expect(await world.gaps({ to: stoppedAt + 10 * MINUTE })).toEqual(['not-scanned']);

  world.setting.set(42);
  await world.scan();
  world.simulator.faults.on({}).respond(403);
  await world.engine.history.catchUp();
  expect(await world.gaps()).toContain('not-read');
  await world.scan();
  expect(await world.gaps()).toContain('not-scanned');
});

onEveryCdn('nothing is known before the first scan, and little before the first reading', async (createWorld) => {
  const world = await createWorld();
  const gaps = async () => (await world.engine.feed.page(FeedQuery.parse({}))).gaps.map(({ kind }) => kind);
  expect(await gaps()).toEqual(['not-watched']);
  await world.scan();
  expect(await gaps()).toEqual(['being-read', 'not-watched']);
});
