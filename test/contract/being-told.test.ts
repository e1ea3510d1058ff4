// Somebody must hear of it when Driftline cannot see, or cannot store what it sees.
// @module-tag long
import { describe, expect } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { fillableDisk } from '../support/database.ts';
import { onEveryCdn } from './contract.ts';
import { createWatchedWorld } from './watching.ts';

const typesOf = (world) => world.received.webhook.splice(0).map(({ type }) => type);

async function watching(createWorld) {
  const world = await createWatchedWorld(createWorld);
  world.start();
  await world.pass(2 * MINUTE);
  world.messages();
  world.pages();
  return world;
}

describe('a revoked token', () => {
  const revoke = (world) => world.simulator.faults.on({ path: /./ }).respond(401);

  onEveryCdn('is news after unknown_after, however often Driftline restarts', async (createWorld) => {
    const world = await watching(createWorld);
    revoke(world);
    const restartFor = async (times) => {
      for (let starts = 0; starts < times; starts++) {
        world.start();
        await world.pass(MINUTE);
      }
    };

    await restartFor(9);
    expect(typesOf(world)).toEqual([]);
    await restartFor(3);
    expect(typesOf(world)).toEqual(['unknown']);
  });

  onEveryCdn('stops the heartbeat until it works again', async (createWorld) => {
    const world = await watching(createWorld);
    const mend = revoke(world);
    const beatsIn = async (ms) => {
      await world.pass(ms);
      return world.received.heartbeat.splice(0).length;
    };

    await beatsIn(2 * MINUTE);
    expect(await beatsIn(10 * MINUTE)).toBeGreaterThan(0);
    expect(await beatsIn(3 * MINUTE)).toBe(0);
    mend();
    expect(await beatsIn(2 * MINUTE)).toBeGreaterThan(0);
  });

  onEveryCdn('that is replaced while Driftline is stopped is no news', async (createWorld) => {
    const world = await watching(createWorld);
    const mend = revoke(world);
    await world.pass(2 * MINUTE);
    void world.engine.stop();
    world.clock.advance(DAY);
    mend();
    world.simulator.faults.on({ path: /./ }).delay(SECOND);

    world.start();
    await world.pass(12 * MINUTE);

    expect(typesOf(world)).toEqual([]);
  });
});

describe('with a store that cannot be written', () => {
  async function withFullDisk(createWorld) {
    const disk = fillableDisk();
    const logger = { error: () => undefined };
    const world = await watching((options) => createWorld({ ...options, database: disk.dialect, logger }));
    disk.isFull = true;
    return Object.assign(world, { disk });
  }

  onEveryCdn('an outage is announced on time and once, and so is its end', async (createWorld) => {
    const world = await withFullDisk(createWorld);
    // A state that has moved cannot be noted either.
    world.writeState(world.resources());
    await world.pass(2 * MINUTE);
    world.switchOff();

    await world.pass(world.interval() + 2 * SECOND);
    expect(world.pages()).toEqual(['trigger']);
    expect(world.messages()).toMatchObject([{ severity: 'critical', service: { name: world.name } }]);
    await world.pass(3 * MINUTE);
    expect([world.pages(), world.messages()]).toEqual([[], []]);

    world.switchOn();
    await world.pass(2 * MINUTE);
    expect(world.pages()).toEqual(['resolve']);
  });

  onEveryCdn('the alert of an outage is still closed after the store is back', async (createWorld) => {
    const world = await withFullDisk(createWorld);
    world.switchOff();
    await world.pass(2 * MINUTE);
    world.disk.isFull = false;
    await world.pass(2 * MINUTE);
    expect(world.pages()).not.toContain('resolve');

    world.switchOn();
    await world.pass(2 * MINUTE);
    expect(world.pages()).toEqual(['resolve']);
  });

  onEveryCdn('an outage that was announced before is not announced again', async (createWorld) => {
    const world = await withFullDisk(createWorld);
    world.disk.isFull = false;
    world.switchOff();
    await world.pass(2 * MINUTE);
    expect(world.pages()).toEqual(['trigger']);

    world.disk.isFull = true;
    await world.pass(3 * MINUTE);

    expect(world.pages()).toEqual([]);
  });

  onEveryCdn('an outage that is held stays quiet', async (createWorld) => {
    const world = await withFullDisk(createWorld);
    world.disk.isFull = false;
    world.switchOff();
    await world.pass(2 * MINUTE);
    const until = world.clock.now() + DAY;
    for (const { id: episode, severity } of (await world.view()).episodes)
      if (severity === 'critical') await world.engine.holds.place({ episode, reason: 'Migration', until }, 'ada');
    await world.pass(2 * MINUTE);
    expect(world.pages()).toEqual(['trigger', 'resolve']);

    world.disk.isFull = true;
    await world.pass(3 * MINUTE);

    expect(world.pages()).toEqual([]);
  });

  onEveryCdn('that is itself news, the heartbeat stops, and it is not ready', async (createWorld) => {
    const world = await withFullDisk(createWorld);
    await world.pass(2 * MINUTE);
    world.received.heartbeat.splice(0);
    await expect(world.engine.storeHealth.requireReady()).rejects.toThrow(/disk is full/);

    await world.pass(15 * MINUTE);
    expect(world.messages()).toMatchObject([
      { lines: expect.arrayContaining([expect.stringMatching(/disk is full/)]) },
    ]);
    expect(world.received.heartbeat).toEqual([]);

    world.disk.isFull = false;
    await world.pass(2 * MINUTE);
    await world.engine.storeHealth.requireReady();
    expect(typesOf(world).at(-1)).toBe('recovered');
  });
});
