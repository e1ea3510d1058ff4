// An apply and a scan can overlap in any way. None of them is an outage.
import { expect } from 'vitest';
import { MINUTE, SECOND } from '../../src/core/clock.ts';
import { createHostnameWorld, inEveryLayout } from './cdns/hostnames.ts';
import { onEveryCdn } from './contract.ts';
import { createWatchedWorld } from './watching.ts';

const HELD = { status: 'held', description: 'ci is applying' };

async function pagesAfter(world, ms) {
  world.clock.advance(ms);
  await world.scan();
  return world.pages();
}

async function watched(createWorld) {
  const world = await createWatchedWorld(createWorld);
  world.start();
  await world.pass(2 * MINUTE);
  world.pages();
  return world;
}

inEveryLayout('removing a hostname between two scans opens nothing', async (start) => {
  const world = await start();
  world.serve(false);
  world.writeState(world.resources());
  const { verdicts, episodes } = await world.scan();

  expect([verdicts.health, episodes, world.pages()]).toEqual(['in-sync', [], []]);
});

inEveryLayout('a hostname that a long apply removes ends with that apply', async (start) => {
  const world = await start();
  world.states[0].lock = HELD;
  world.serve(false);
  for (let scan = 0; scan < 5; scan++) await pagesAfter(world, 5 * MINUTE);
  world.writeState(world.resources());
  world.states[0].lock = undefined;

  expect((await world.scan()).verdicts.health).toBe('in-sync');
});

inEveryLayout('removing a hostname during a scan pages nobody', async (_start, layout) => {
  const world = await watched((options) => createHostnameWorld(layout, options));
  world.simulator.faults.on({ path: /./, times: 1 }).before(() => {
    world.serve(false);
    world.writeState(world.resources());
  });
  world.simulator.faults.on({ path: /./ }).delay(SECOND);
  await world.pass(8 * MINUTE);

  expect([world.pages(), (await world.view()).verdicts.health]).toEqual([[], 'in-sync']);
});

onEveryCdn('a slow full read does not forget the lock that the serving check saw', async (createWorld) => {
  const world = await watched(createWorld);
  world.simulator.faults.on({ path: /./, times: 1 }).before(() => {
    world.states[0].lock = HELD;
    world.switchOff();
  });
  world.simulator.faults.on({ path: /./ }).delay(SECOND);
  while ((await world.rows()).own.verdicts.health !== 'down') await world.pass(SECOND);

  await world.pass(110 * SECOND);
  expect(world.pages()).toEqual([]);
  await world.pass(20 * SECOND);
  expect(world.pages()).toContain('trigger');
});
