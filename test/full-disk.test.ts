import Libsql from 'libsql';
import { expect, test, vi } from 'vitest';
import { sqliteDialect } from '../src/store/drivers/sqlite-dialect.ts';
import { createWorld } from './support/world.ts';

const FULL = 'Driftline cannot use its store: its disk is full';

/** While `isFull`, every write meets SQLite's own error for a database that cannot grow. */
async function setUp() {
  const [database, cramped] = [new Libsql(':memory:'), new Libsql(':memory:')];
  cramped.exec('create table filler (bytes); pragma max_page_count = 2');
  const disk = { isFull: false };
  const world = await createWorld({
    database: sqliteDialect({
      query: (sql, parameters) => database.prepare(sql).all(parameters),
      execute(sql, parameters) {
        if (disk.isFull && /^(insert|update)/.test(sql)) cramped.exec('insert into filler values (zeroblob(99999))');
        return database.prepare(sql).run(parameters).changes;
      },
      close: () => database.close(),
    }),
    logger: { error: () => undefined },
  });
  world.account.change('shop', { settings: { default_ttl: 60 } });
  await world.scan();
  return { world, disk };
}

test('a repair is refused before any write, the fleet says why, and all goes on when there is room', async () => {
  const { world, disk } = await setUp();
  const repair = await world.prepare('restore');
  const scan = () => {
    world.clock.advance(30_000);
    return world.engine.perform({ queue: 'scans', connection: 0 });
  };
  disk.isFull = true;
  await expect(world.confirm(repair)).rejects.toThrow(FULL);
  await scan();
  expect((await world.engine.fleet()).storeFault).toContain(FULL);
  expect(world.writes()).toEqual([]);

  disk.isFull = false;
  await scan();
  expect((await world.engine.fleet()).storeFault).toBeUndefined();
  expect((await world.confirm(repair)).status).toBe('succeeded');
});

test('a repair that is under way sends nothing more, and shows as interrupted with the cause', async () => {
  const { world, disk } = await setUp();
  const { id, fingerprint } = await world.prepare('restore');
  world.fastly.faults.on({ path: /clone/ }).after(() => Object.assign(disk, { isFull: true }));
  // Real time passes while it waits for room.
  vi.spyOn(world.clock, 'sleep').mockImplementation(() => new Promise((resolve) => setTimeout(resolve, 5)));
  await world.engine.repairs.confirm(id, { fingerprint, stepsDone: 0 }, { name: 'ana', role: 'operator' });
  const interrupted = { status: 'interrupted', message: expect.stringContaining(FULL) };
  await expect.poll(() => world.engine.repairs.get(id), { timeout: 10_000 }).toMatchObject(interrupted);

  disk.isFull = false;
  await world.engine.idle();
  expect(await world.store.repairs.get(id)).toMatchObject(interrupted);
  expect(world.writes()).toEqual(['PUT /version/2/clone']);
});
