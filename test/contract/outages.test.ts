// @module-tag long
import { describe, expect } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { memorySource } from '../../src/sources/memory.ts';
import { runToEnd } from '../support/repairs.ts';
import { onEveryCdn } from './contract.ts';
import { createWatchedWorld } from './watching.ts';

const healthOf = ({ verdicts }) => verdicts.health;

async function watchingWith(createWorld, count) {
  const world = await createWatchedWorld(createWorld);
  const { resources, changeAll } = world.addServices(count);
  world.writeState(world.resources(), resources);
  world.start();
  await world.pass(2 * MINUTE);
  const { own, others } = await world.rows();
  expect(new Set([own, ...others].map(healthOf))).toEqual(new Set(['in-sync']));
  world.pages();
  return Object.assign(world, { changeAll });
}

async function expectOutageInTime(world) {
  world.switchOff();
  await world.pass(world.interval() + 2 * SECOND);
  expect((await world.rows()).own.verdicts).toMatchObject({ health: 'down', serving: 'no' });
  expect(world.pages()).toContain('trigger');
}

describe('an outage shows within one interval and two seconds', () => {
  onEveryCdn('while every deeper read hangs, and goes on showing', async (createWorld) => {
    const world = await watchingWith(createWorld, 20);
    world.simulator.faults.on({ path: world.deepReads }).hang();
    world.changeAll();
    await world.pass(world.interval() + SECOND);

    await expectOutageInTime(world);

    for (let step = 0; step < 24; step++) {
      await world.pass(10 * SECOND);
      expect(healthOf((await world.rows()).own)).toBe('down');
    }
    expect((await world.rows()).others.map(healthOf)).not.toContain('in-sync');
  });

  onEveryCdn('while every other service has a new version to read', async (createWorld) => {
    const world = await watchingWith(createWorld, 20);
    world.simulator.faults.on({ path: world.deepReads }).delay(8 * SECOND);
    world.changeAll();
    await world.pass(world.interval() + SECOND);

    await expectOutageInTime(world);
  });

  onEveryCdn('while the states cannot be listed', async (createWorld) => {
    const world = await createWatchedWorld(createWorld);
    const source = memorySource('memory', () => world.states);
    let isHanging = false;
    world.start({ sources: [{ ...source, list: () => (isHanging ? new Promise(() => {}) : source.list()) }] });
    await world.pass(2 * MINUTE);
    isHanging = true;
    await world.pass(world.interval());

    await expectOutageInTime(world);
  });

  onEveryCdn('when the first scan has spent the whole budget', async (createWorld) => {
    const world = await createWatchedWorld(createWorld);
    world.writeState(world.addServices(100).resources, world.resources());
    world.simulator.faults.on({ path: world.deepReads }).delay(SECOND);
    world.start();
    await world.pass(MINUTE / 2);
    const interval = (await world.engine.views.fleet()).scan.intervalMs;

    world.switchOff();
    await world.pass(interval + 2 * SECOND);

    expect(healthOf((await world.rows()).own)).toBe('down');
  });
});

onEveryCdn('a result is dated when it was asked for, and a slow account goes stale on time', async (createWorld) => {
  const world = await watchingWith(createWorld, 12);
  const staleAfter = Math.max(90 * SECOND, 3 * world.interval());
  world.simulator.faults.on({ path: world.deepReads }).delay(19 * SECOND);
  world.changeAll();
  const changedAt = world.clock.now();

  for (let step = 0; step < 30; step++) {
    await world.pass(10 * SECOND);
    for (const row of (await world.rows()).others.filter((one) => healthOf(one) === 'in-sync')) {
      expect(row.checkedAt).toBeLessThanOrEqual(changedAt);
      expect(world.clock.now() - row.checkedAt).toBeLessThanOrEqual(staleAfter);
    }
  }
});

onEveryCdn('a result from the future is not trusted, and the next scan replaces it', async (createWorld) => {
  const world = await createWorld();
  world.clock.advance(DAY);
  await world.scan();
  await world.scan();

  world.clock.advance(-DAY);
  expect(healthOf(await world.view())).toBe('unknown');

  expect(healthOf(await world.scan())).toBe('in-sync');
});

describe('one 429 that asks for a year', () => {
  const throttle = (world) =>
    world.simulator.faults.on({ path: /./, times: 1 }).respond(429, { headers: { 'retry-after': '31536000' } });

  onEveryCdn('blinds a connection for minutes', async (createWorld) => {
    const world = await watchingWith(createWorld, 0);
    throttle(world);
    await world.pass(2 * MINUTE);
    expect(healthOf((await world.rows()).own)).toBe('unknown');

    await world.pass(5 * MINUTE);

    expect(healthOf((await world.rows()).own)).toBe('in-sync');
  });

  onEveryCdn('stops neither Refresh nor a repair', async (createWorld) => {
    const world = await createWorld();
    await world.scan();
    world.switchOff();
    throttle(world);
    await world.scan();
    const { verdicts, report } = await world.scan();
    expect(verdicts.health).toBe('down');

    throttle(world);
    await world.scan();
    const offer = report.offers.find(({ resolves }) => resolves.length > 0).id;
    const repair = await world.engine.repairs.prepare({ service: world.service, offer }, 'ana');
    expect((await runToEnd(world, repair)).message).toBeUndefined();

    expect(world.isServing()).toBe(true);
  });
});
