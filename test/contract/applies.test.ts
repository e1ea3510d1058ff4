// An apply and a scan can overlap in any way. None of them is an outage.
// @module-tag long
import { expect } from 'vitest';
import { MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { createHostnameWorld, inEveryLayout } from './cdns/hostnames.ts';
import { onEveryCdn } from './contract.ts';
import { createWatchedWorld } from './watching.ts';

const HELD = { status: 'held', description: 'ci is applying' };
const UNREADABLE = { status: 'unknown' };

async function pagesAfter(world, ms) {
  world.clock.advance(ms);
  await world.engine.scanner.refresh();
  await world.engine.notifier.tick();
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

inEveryLayout('a lost hostname waits a minute for state where locks cannot be read', async (start) => {
  for (const follows of [true, false]) {
    const world = await start();
    world.states[0].lock = UNREADABLE;
    world.serve(false);
    expect((await world.scan()).verdicts.health).toBe('down');
    expect(await pagesAfter(world, 59 * SECOND)).toEqual([]);
    if (follows) world.writeState(world.resources());
    expect(await pagesAfter(world, SECOND)).toEqual(follows ? [] : ['trigger']);
    expect((await world.view()).verdicts.health).toBe(follows ? 'in-sync' : 'down');
  }
});

inEveryLayout('a failed read at the end of an apply neither hastens the page nor loses it', async (start) => {
  for (const follows of [true, false]) {
    const world = await start();
    world.states[0].lock = HELD;
    world.serve(false);
    await world.scan();
    if (follows) world.writeState(world.resources());
    world.states[0].lock = undefined;
    world.simulator.faults.on({ path: world.reads }).respond(403);
    if (follows) {
      expect(await pagesAfter(world, 30 * SECOND)).toEqual([]);
      world.simulator.faults.clear();
    }
    expect(await pagesAfter(world, 2 * MINUTE)).toEqual(follows ? [] : ['trigger']);
  }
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
