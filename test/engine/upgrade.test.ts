// After an upgrade, what the new types and rules find at their first read is told once, and pages nobody.

import { expect, onTestFinished, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { DAY, MINUTE } from '../../src/core/time/clock.ts';
import { dumpStore, loadStore } from '../../src/store/dump.ts';
import { withChannels } from '../contract/channels.ts';
import { EXPIRING, REVOKED, shieldFindings, UNCOVERED, withShield } from '../support/family.ts';
import { emptyDatabase, on, storeOfFormat5 } from '../support/format-5.ts';
import { createPlanWorld, GTM } from '../support/reported.ts';
import { createWorld } from '../support/world.ts';

/** Its pager hears of all that is high. Shield refuses, as it does before its grant is added. */
async function upgraded(connect = storeOfFormat5, hearsUnknown = false) {
  const plain = await createWorld({ database: (await connect())() });
  onTestFinished(() => plain.engine.stop().then(() => plain.store.close()));
  Object.assign(plain, { simulator: plain.fastly, resources: () => [serviceResource(plain.account, 'shop')] });
  const world = withShield(withChannels(plain));
  for (const channel of world.options.notifications.channels)
    Object.assign(channel, { severity: 'high', hearsUnknown });
  world.restart();
  const { shield } = world;
  for (const id of ['drifted', 'deleted', 'good']) shield.apply(id);
  shield.firewalls.drifted.limit = 6;
  delete shield.firewalls.deleted;
  shield.faults = [REVOKED, UNCOVERED];
  shield.refuse();
  world.clock.advance(150_000);
  await world.scan();
  expect(world.messages()).toMatchObject([{ topic: 'summary' }]);
  world.clock.advance(3 * DAY);
  return Object.assign(world, {
    async grant() {
      shield.recover();
      await world.scan();
      world.clock.advance(3 * MINUTE);
      await world.scan();
    },
  });
}

async function restoredFromBackup() {
  const [old, restored] = [await storeOfFormat5(), await emptyDatabase()];
  await dumpStore(old(), (format, batches) => loadStore(restored(), { format, batches }, async () => undefined));
  return restored;
}

test.each([
  ['opened', storeOfFormat5],
  ['restored', restoredFromBackup],
])('what a grant brings to light days after a store was %s is shown, and told once', async (_, connect) => {
  const world = await upgraded(connect);
  world.restart();
  await world.grant();
  expect(shieldFindings((await world.view()).report)).toEqual({ [REVOKED]: 'high', [UNCOVERED]: 'info' });
  expect([(await world.view('drifted')).paths, (await world.view('deleted')).statuses]).toEqual([
    ['changed limit'],
    ['missing'],
  ]);
  expect(world.messages()).toMatchObject([{ topic: 'upgrade', title: expect.stringMatching(/New checks found 3/) }]);
  expect(world.received.change.at(-1).payload.summary).toMatch(/New checks found 3/);
  world.restart();
  world.clock.advance(DAY);
  await world.scan();
  expect([world.messages(), world.pages()]).toEqual([[], []]);
});

test.each([
  ['a new difference', ({ firewalls }) => Object.assign(firewalls.good, { limit: 7 })],
  ['a further change of an old one', ({ firewalls }) => Object.assign(firewalls.drifted, { limit: 7 })],
  ['a deletion', ({ firewalls }) => delete firewalls.good],
])('%s pages as usual', async (_, change) => {
  const world = await upgraded();
  await world.grant();
  change(world.shield);
  await world.scan();
  expect(world.pages()).toEqual(['trigger']);
});

test('what a missing grant hides is told once, pages nobody, and is in no gauge', async () => {
  const world = await upgraded(storeOfFormat5, true);
  await world.scan();
  expect(world.pages()).toEqual([]);
  expect(world.messages()).toMatchObject([{ severity: 'info', title: expect.stringMatching(/3 shared/) }]);
  expect((await world.engine.views.metrics()).services.get('unknown')).toBe(0);
  world.restart();
  world.clock.advance(DAY);
  await world.scan();
  expect([world.messages(), world.pages()]).toEqual([[], []]);
});

async function refusedForAnHour(world) {
  await world.scan();
  world.clock.advance(60 * MINUTE);
  await world.scan();
}

test('a grant that is lost again pages, and does not hide the loss of the whole token', async () => {
  const world = await upgraded(storeOfFormat5, true);
  await world.grant();
  world.shield.refuse();
  await refusedForAnHour(world);
  expect(world.pages()).toEqual(['trigger']);
  expect((await world.engine.views.metrics()).services.get('unknown')).toBe(3);
  world.messages();
  world.fastly.faults.on({ path: /^\/service/ }).respond(401);
  await refusedForAnHour(world);
  expect(world.messages()).toMatchObject([{ lines: expect.arrayContaining([expect.stringMatching(/shop/)]) }]);
});

test('a finding that ends and returns pages', async () => {
  const world = await upgraded();
  await world.grant();
  for (const faults of [[], [REVOKED]]) {
    world.shield.faults = faults;
    await world.scan();
  }
  expect(world.pages()).toEqual(['trigger']);
});

test('a resource that joins its state later pages at its first read', async () => {
  const world = await upgraded();
  await world.grant();
  world.shield.apply('later');
  world.shield.firewalls.later.limit = 7;
  await world.scan();
  expect(world.pages()).toEqual(['trigger']);
});

test('a certificate that is about to expire pages at once', async () => {
  const world = await upgraded();
  world.shield.faults = [EXPIRING];
  world.shield.recover();
  await world.scan();
  expect(world.pages()).toEqual(['trigger']);
});

test('what the earlier release would have seen pages at the first scan', async () => {
  const plain = await createWorld({ database: (await storeOfFormat5())() });
  onTestFinished(() => plain.engine.stop().then(() => plain.store.close()));
  await plain.store.standby.set('fastly:shop', undefined);
  const world = withChannels(Object.assign(plain, { simulator: plain.fastly }));
  world.clock.advance(150_000);
  world.account.deactivate('shop');
  await world.scan();
  expect(world.pages()).toEqual(['trigger']);
});

test('what the next plan of a known pipeline reports is old, until it moves', async () => {
  const connect = await storeOfFormat5();
  await on(connect, (db) =>
    db.insertInto('states').values({ name: 'ci/edge', source: 'pushes', digest: '1' }).execute(),
  );
  const world = await createPlanWorld({ database: connect() });
  onTestFinished(() => world.engine.stop().then(() => world.store.close()));
  const isInheritedAt = async (dynamic_ttl) => {
    await world.push([{ live: { ...GTM, dynamic_ttl } }]);
    return (await world.plan()).episodes.map(({ isInherited = false }) => isInherited);
  };
  expect([await isInheritedAt(5), await isInheritedAt(5), await isInheritedAt(6)]).toEqual([[true], [true], [false]]);
});
