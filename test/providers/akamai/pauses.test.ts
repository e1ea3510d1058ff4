// Only Akamai's repairs pause, between staging and production.
import { describe, expect, test } from 'vitest';
import { createAkamaiWorld, shortenTtl } from './world.ts';

async function pausedOnStaging(meanwhile = () => {}) {
  const world = await createAkamaiWorld();
  await world.scan();
  world.account.change(world.id, shortenTtl);
  await world.scan();
  const prepared = await world.prepare('restore-rules');
  world.akamai.faults.on({ method: 'POST', path: /activations/, times: 1 }).after(() => meanwhile(world));
  return Object.assign(world, { repair: await world.confirm(prepared) });
}

const CHANGES = [
  ['staging is replaced', ({ account, id }) => account.activate(id, 1, 'STAGING'), /replaced it/],
  ['staging is switched off', ({ account, id }) => account.deactivate(id, 'STAGING'), /replaced it/],
  ['production falls back', ({ account, id }) => account.activate(id, 1), /activated v1 on production/],
  ['someone else takes it to production', ({ account, id }) => account.activate(id, 3), /taken its next step/],
];

describe.each(CHANGES)('when %s, a pause lapses', (_, change, message) => {
  test.each([
    ['as it is confirmed', (world) => world.confirm(world.repair)],
    ['as it is checked', (world) => world.engine.repairs.check(world.repair.id)],
    ['at the next scan', (world) => world.engine.perform({ queue: 'scans', connection: 1 })],
  ])('%s', async (_, look) => {
    const world = await pausedOnStaging();
    await world.engine.perform({ queue: 'scans', connection: 1 });
    expect((await world.engine.repairs.get(world.repair.id)).status).toBe('paused');
    change(world);
    const writes = world.writes();

    await look(world);

    expect(await world.engine.repairs.get(world.repair.id)).toMatchObject({
      status: 'lapsed',
      message: expect.stringMatching(message),
    });
    expect(world.writes()).toEqual(writes);
    expect((await world.auditActions()).at(-1)).toBe('repair.lapsed');
  });
});

test('a repair does not say that production is unchanged if it changed while staging was activated', async () => {
  const { repair } = await pausedOnStaging(({ account, id }) => account.activate(id, 1));

  expect(repair).toMatchObject({ status: 'lapsed', message: expect.stringMatching(/activated v1 on production/) });
});

test('a pause that cannot be checked neither lapses nor goes on', async () => {
  const world = await pausedOnStaging();
  const mend = world.akamai.faults.on({ method: 'GET', path: /activations\/\w/ }).respond(403);

  expect((await world.engine.repairs.check(world.repair.id)).status).toBe('paused');
  await expect(world.confirm(world.repair)).rejects.toThrow(/could not check that this can still go on/);
  mend();
  expect((await world.confirm(world.repair)).status).toBe('succeeded');
});
