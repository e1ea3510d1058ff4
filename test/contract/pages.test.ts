// A critical finding shows at once. Its page waits only where state may be about to follow.
// @module-tag long
import { expect, test } from 'vitest';
import { cpCodeResource, edgeHostnameResource } from '../../mocks/akamai/terraform.ts';
import { MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { resource } from '../support/review.ts';
import { akamai } from './cdns/akamai.ts';
import { inEveryLayout } from './cdns/hostnames.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';
import { createWatchedWorld } from './watching.ts';

const HELD = { status: 'held', description: 'ci is applying' };
const UNREADABLE = { status: 'unknown' };
const SOMETHING_ELSE = resource('null_resource', { id: '1' });

async function underLock(createWorld, lock) {
  const world = withChannels(await createWorld());
  await world.scan();
  world.pages();
  world.messages();
  world.states[0].lock = lock;
  return world;
}

async function pagesAfter(world, ms) {
  world.clock.advance(ms);
  await world.engine.scanner.refresh();
  await world.engine.notifier.tick();
  return world.pages();
}

for (const [what, rest] of Object.entries({ 'one service of a state': [SOMETHING_ELSE], 'all of a state': [] })) {
  onEveryCdn(`an apply that retires ${what} pages nobody`, async (createWorld) => {
    const world = await underLock(createWorld, HELD);
    world.switchOff();
    expect((await world.scan()).verdicts.health).toBe('down');
    world.destroy();
    expect((await world.scan()).verdicts.health).toBe('down');
    world.writeState(rest);
    world.states[0].lock = undefined;

    for (const ms of [30 * SECOND, 20 * MINUTE]) expect(await pagesAfter(world, ms)).toEqual([]);
    expect((await world.engine.views.fleet()).services.map(({ id }) => id)).not.toContain(world.service.id);
  });
}

onEveryCdn('an apply that retires a service pages nobody while the CDN cannot be read', async (createWorld) => {
  const world = await underLock(createWorld, HELD);
  world.switchOff();
  await world.scan();
  world.destroy();
  world.writeState(SOMETHING_ELSE);
  world.states[0].lock = undefined;
  world.simulator.faults.on({ path: /./ }).respond(403);

  for (let minute = 0; minute < 5; minute++) expect(await pagesAfter(world, MINUTE)).toEqual([]);
  expect((await world.view()).outcomes).toContain('open');
});

onEveryCdn(
  'an apply that retires a service pages nobody while the read that would confirm it is stuck',
  async (createWorld) => {
    const world = await createWatchedWorld(createWorld);
    const { resources } = world.addServices(1);
    world.writeState(world.resources(), resources);
    world.start();
    await world.pass(2 * MINUTE);
    world.states[0].lock = HELD;
    world.destroy();
    await world.pass(MINUTE + 5 * SECOND);
    world.simulator.faults
      .on({ path: new RegExp(`${world.service.id}($|\\?)`, 'i') })
      .until(() => new Promise(() => {}));
    world.writeState(resources);
    world.states[0].lock = undefined;

    await world.pass(5 * MINUTE);

    expect(world.pages()).toEqual([]);
  },
);

test('destroying an Akamai property with its edge hostname and CP code pages nobody', async () => {
  const world = await underLock(akamai.createWorld, undefined);
  const { account, id } = world;
  const [edge, code] = [account.createEdgeHostname('site.edgekey.net'), account.createCpCode('site')];
  account.change(id, { hostnames: [{ cnameFrom: 'www.example.com', cnameTo: 'site.edgekey.net' }] });
  world.record(edgeHostnameResource(account, edge), cpCodeResource(account, code));
  expect((await world.scan()).statuses.length).toBeGreaterThan(2);
  world.destroy();
  world.writeState([]);
  expect(await pagesAfter(world, 30 * SECOND)).not.toContain('trigger');
});

inEveryLayout('an apply that removes a hostname pages nobody, unless state does not follow', async (start) => {
  for (const follows of [true, false]) {
    const world = await start();
    world.pages();
    world.states[0].lock = HELD;
    world.serve(false);
    expect((await world.scan()).verdicts.health).toBe('down');
    expect(await pagesAfter(world, 119 * SECOND)).toEqual([]);
    if (follows) world.writeState(world.resources());
    expect(await pagesAfter(world, SECOND)).toEqual(follows ? [] : ['trigger']);
  }
});

onEveryCdn('a deletion waits a minute for state where locks cannot be read', async (createWorld) => {
  for (const follows of [true, false]) {
    const world = await underLock(createWorld, UNREADABLE);
    world.destroy();
    expect((await world.scan()).verdicts.health).toBe('down');
    expect(await pagesAfter(world, 59 * SECOND)).toEqual([]);
    if (follows) world.writeState(SOMETHING_ELSE);
    expect(await pagesAfter(world, SECOND)).toEqual(follows ? [] : ['trigger']);
  }
});

onEveryCdn('an outage under a lock pages after two minutes, whatever else happens by then', async (createWorld) => {
  const world = await underLock(createWorld, HELD);
  world.switchOff();
  await world.scan();
  world.restart();
  world.destroy();
  expect(await pagesAfter(world, 119 * SECOND)).toEqual([]);
  world.simulator.faults.on({ path: /./ }).respond(403);
  expect(await pagesAfter(world, SECOND)).toEqual(['trigger']);
});

onEveryCdn('an outage pages as soon as the apply is over', async (createWorld) => {
  const world = await underLock(createWorld, HELD);
  world.switchOff();
  expect(await pagesAfter(world, SECOND)).toEqual([]);
  world.states[0].lock = undefined;
  expect(await pagesAfter(world, SECOND)).toEqual(['trigger']);
});

onEveryCdn('any other outage pages at once', async (createWorld) => {
  for (const [lock, act] of [
    [undefined, 'switchOff'],
    [undefined, 'destroy'],
    [UNREADABLE, 'switchOff'],
  ]) {
    const world = await underLock(createWorld, lock);
    world[act]();
    expect(await pagesAfter(world, SECOND), act).toEqual(['trigger']);
  }
});

for (const deepReads of ['answer', 'hang'])
  onEveryCdn(
    `an apply that begins after the state was read pages nobody, while deeper reads ${deepReads}`,
    async (createWorld) => {
      const world = await createWatchedWorld(createWorld);
      world.start();
      await world.pass(2 * MINUTE);
      world.pages();
      if (deepReads === 'hang') world.simulator.faults.on({ path: world.deepReads }).hang();
      world.simulator.faults.on({ path: /./, times: 1 }).before(() => {
        world.states[0].lock = HELD;
        world.switchOff();
      });
      while ((await world.rows()).own.verdicts.health !== 'down') await world.pass(SECOND);

      await world.pass(110 * SECOND);
      expect(world.pages()).toEqual([]);
      await world.pass(20 * SECOND);
      expect(world.pages()).toContain('trigger');
    },
  );

onEveryCdn('a service that has never served is no outage', async (createWorld) => {
  const world = await underLock(createWorld, undefined);
  const id = world.failFirstApply();
  const { verdicts } = await world.scan(id);
  expect(verdicts).toMatchObject({ serving: 'no', health: expect.not.stringMatching('down') });
  expect(await pagesAfter(world, 20 * MINUTE)).toEqual([]);
});

onEveryCdn('one that has served and is off is an outage at first sight, also after a refresh', async (createWorld) => {
  for (const isRefreshed of [false, true]) {
    const world = withChannels(await createWorld());
    world.switchOff();
    if (isRefreshed) world.writeState(world.resources());
    expect((await world.scan()).verdicts.health).toBe('down');
    expect(world.pages()).toContain('trigger');
  }
});
