import { expect, test, vi } from 'vitest';
import { fillableDisk } from '../support/database.ts';
import { createWorld } from '../support/world.ts';

const FULL = 'Driftline cannot use its store: its disk is full';

async function setUp() {
  const disk = fillableDisk();
  const world = await createWorld({ database: disk.dialect, logger: { error: () => undefined } });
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
  expect((await world.engine.views.fleet()).storeFault).toContain(FULL);
  expect(world.writes()).toEqual([]);

  disk.isFull = false;
  await scan();
  expect((await world.engine.views.fleet()).storeFault).toBeUndefined();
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
