// Scans overlap, and their reads end in any order.
// @module-tag long
import { expect, vi } from 'vitest';
import { serviceKey } from '../../src/core/diff/keys.ts';
import { HOUR, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { SteadyClock } from '../../src/core/time/steady-clock.ts';
import { onEveryCdn } from './contract.ts';
import { createWatchedWorld } from './watching.ts';

/** Ends just after a scan has asked what is serving. */
async function untilNextScan(world) {
  const finishedAt = async () => (await world.rows()).own.checkedAt;
  for (const before = await finishedAt(); (await finishedAt()) === before; ) await world.pass(100);
}

onEveryCdn('scans do not pile up behind reads that hang', async (createWorld) => {
  const world = await createWatchedWorld(createWorld);
  world.writeState(world.resources(), world.addServices(150).resources);
  world.simulator.faults.on({ path: world.deepReads }).hang();
  world.start();
  await world.pass(SECOND);
  let ended = 0;
  world.engine.updates.listen(({ type }) => type === 'scan' && ended++);
  const connections = world.engine.views.connections();
  const turns = vi.spyOn(world.engine, 'perform');

  await world.pass(10 * MINUTE);

  const begun = turns.mock.calls.filter(([{ queue }]) => queue === 'scans').length;
  expect(begun).toBeGreaterThan(connections.length * 4);
  // The oldest counts the progress, and those with a read under way wait for it.
  expect(begun - ended).toBeLessThanOrEqual(4);
});

onEveryCdn('a read that was queued does not bring back a service that has left its state', async (createWorld) => {
  const world = await createWatchedWorld(createWorld);
  const { resources, changeAll } = world.addServices(40);
  world.writeState(resources, world.resources());
  world.start();
  await world.pass(3 * MINUTE);
  world.simulator.faults.on({ path: world.deepReads }).delay(15 * SECOND);
  changeAll();
  world.setting.set(42);
  await world.pass(world.interval() + SECOND);

  world.writeState(resources);
  world.switchOff();
  const isCompared = [];
  for (let step = 0; step < 150; step++) {
    await world.pass(4 * SECOND);
    const stored = await world.store.services.get(serviceKey(world.service));
    isCompared.push(stored?.report.resources.some(({ status }) => status !== 'not-compared') ?? false);
  }

  expect(isCompared.slice(isCompared.indexOf(false))).not.toContain(true);
});

for (const stepMs of [5 * SECOND, -2 * HOUR, 2 * HOUR])
  onEveryCdn(`a clock that is ${stepMs / SECOND} s off for 9 s leaves no outage green`, async (createWorld) => {
    const world = await createWatchedWorld(createWorld);
    let wrongBy = 0;
    const clock = new SteadyClock({ ...world.clock, now: () => Date.now() + wrongBy, elapsed: () => Date.now() });
    const fetch = (request) => world.clock.sleep(100).then(() => world.simulator.fetch(request));
    vi.spyOn(Math, 'random').mockReturnValue(0);
    world.start({ transport: { clock, fetch }, notifications: undefined });
    await world.pass(2 * MINUTE);
    await untilNextScan(world);
    world.switchOff();

    await world.pass(world.interval() - 3 * SECOND);
    wrongBy = stepMs;
    await world.pass(5 * SECOND);
    for (let tenth = 0; tenth < 70; tenth++) {
      if (tenth === 40) wrongBy = 0;
      expect((await world.rows()).own.verdicts.serving).not.toBe('yes');
      await world.pass(100);
    }
    expect((await world.rows()).own.verdicts.health).toBe('down');
  });
