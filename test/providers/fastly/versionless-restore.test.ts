import { describe, expect, test } from 'vitest';
import { openProblemsOf } from '../../../src/core/change/problems.ts';
import { statementsOf } from '../../../src/core/change/summary.ts';
import { subjectOf } from '../../../src/core/diff/keys.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { runToEnd } from '../../support/repairs.ts';
import { OFFICE, served, storeWorld, versionlessWorld } from './versionless.ts';

const ITEMS = { method: 'PATCH', path: /\/items$/, times: 1 };
const ENTRIES = { method: 'PATCH', path: /\/entries$/, times: 1 };

const many = (amount, value) => Object.fromEntries(Array.from({ length: amount }, (_, n) => [`k${n}`, value]));
const put = ({ account }, items) => account.putItems('shop', 'flags', items);
const itemsOf = ({ account }) => account.items('shop', 'flags');
const worldWith = (items) => versionlessWorld((account) => put({ account }, items));
const undo = (world, { id }) => world.engine.repairs.prepareUndo(id, 'ben');

/** Prepares the restore of the differences whose path ends in one of `keys`, or of all of them. */
async function prepare(world, ...keys) {
  const { report } = await world.scan();
  const selection = report.resources.flatMap(({ key, differences, absorbed }) =>
    [...differences, ...absorbed]
      .filter(({ path }) => keys.length === 0 || keys.includes(path.at(-1)))
      .map((difference) => subjectOf(key, difference)),
  );
  return world.engine.repairs.prepare({ service: world.service, offer: 'restore', selection }, 'ana');
}

const restore = async (world, ...keys) => runToEnd(world, await prepare(world, ...keys));

test('a summary names the dictionary or the ACL', async () => {
  const world = await worldWith({ a: '1' });
  put(world, { a: '2' });
  world.account.removeAclEntry('shop', 'office', OFFICE);
  const { report } = await world.scan();

  expect(
    statementsOf(openProblemsOf(report))
      .map(({ title }) => title)
      .sort(),
  ).toEqual([
    expect.stringMatching(/^Entry “.+” of ACL “office” was removed$/),
    'Item “a” of dictionary “flags” changed from “1” to “2”',
  ]);
});

test('a summary names the config store', async () => {
  const world = await storeWorld();
  world.account.putStoreItems(world.configStore, { region: 'us' });
  const [{ title }] = statementsOf(openProblemsOf((await world.scan()).report));
  expect(title).toMatch(/^Entry “region” of config store “.+” changed/);
});

describe('what is written', () => {
  test('only what is ticked, with no new version', async () => {
    const world = await worldWith({ a: '1', b: '1' });
    put(world, { a: '2', b: '2', hotfix: 'x' });
    world.account.updateDomain(world.domain, { description: 'Edited', service_id: 'other' });
    const repair = await restore(world, 'a', 'description');
    expect(repair).toMatchObject({ status: 'succeeded', plan: { needsTypedName: false } });
    expect(served(world)).toMatchObject({ items: { a: '1', b: '2', hotfix: 'x' }, domain: ['other', 'Storefront'] });
    expect(world.writes()).toHaveLength(2);
  });

  test('an entry that was deleted after state absorbed an edit to it', async () => {
    const world = await versionlessWorld();
    world.account.putAclEntries('shop', 'office', [{ ...OFFICE, comment: 'Edited' }]);
    await world.scan();
    world.clock.advance(3_600_000);
    await world.scan();
    world.record();
    await world.scan();
    world.account.removeAclEntry('shop', 'office', OFFICE);
    const { message, status } = await restore(world);
    expect([message ?? status, Object.keys(served(world).entries)]).toEqual(['succeeded', ['198.51.100.0/24']]);
  });

  test('deleting an item, or taking a domain from another service, needs the name typed', async () => {
    const world = await versionlessWorld();
    put(world, { hotfix: 'x' });
    world.account.updateDomain(world.domain, { service_id: 'other' });
    expect((await prepare(world, 'hotfix')).plan.needsTypedName).toBe(true);
    expect((await prepare(world, 'service_id')).plan.needsTypedName).toBe(true);
  });

  test('two fields of one ACL entry are one operation on the id that it has now', async () => {
    const world = await versionlessWorld();
    const intended = served(world);
    world.account.removeAclEntry('shop', 'office', OFFICE);
    world.account.putAclEntries('shop', 'office', [{ ...OFFICE, negated: true, comment: 'again' }]);
    expect((await restore(world)).status).toBe('succeeded');
    expect(served(world)).toEqual(intended);
  });

  test('an item that a refresh absorbed goes back, and is then ahead of state', async () => {
    const world = await versionlessWorld();
    await world.scan();
    put(world, { beta: 'off' });
    await world.scan();
    world.clock.advance(3_600_000);
    await world.scan();
    world.record();
    expect((await restore(world)).status).toBe('succeeded');
    expect(itemsOf(world)).toEqual({ beta: 'on' });
    const { differences, report } = await world.scan();
    expect(differences).toEqual([]);
    expect(report.resources.flatMap(({ aheadOfState }) => aheadOfState)).toMatchObject([{ path: ['items', 'beta'] }]);
  });

  test('items of a dictionary that the service no longer has are not offered', async () => {
    const world = await versionlessWorld();
    put(world, { beta: 'off' });
    world.account.change('shop', (draft) => draft.remove('dictionary', 'flags'));
    const { report } = await world.scan();
    expect(report.unrepairable).toContainEqual({
      subject: expect.stringContaining('beta'),
      reason: expect.stringMatching(/no longer has dictionary › flags/),
    });
  });
});

describe('large batches', () => {
  test('2,500 items take three writes each way, with deletions last', { tags: 'long' }, async () => {
    const world = await worldWith(many(2400, 'a'));
    const intended = itemsOf(world);
    put(world, { ...many(2500, 'b'), k0: null });
    const drifted = itemsOf(world);
    const repair = await restore(world);
    expect(itemsOf(world)).toEqual(intended);
    expect(world.writes()).toHaveLength(3);
    expect(repair.plan.steps.filter(({ takesEffect }) => takesEffect).map(({ summary }) => summary)).toEqual([
      'In dictionary “flags”, add “k0” and change 999 items',
      'In dictionary “flags”, change 1000 items',
      'In dictionary “flags”, change 400 items and delete 100 items',
    ]);
    expect((await runToEnd(world, await undo(world, repair))).status).toBe('succeeded');
    expect(itemsOf(world)).toEqual(drifted);
    expect(world.writes()).toHaveLength(6);
  });

  test('a run that stops between batches is rolled back as far as it got', async () => {
    const world = await worldWith(many(1200, 'a'));
    put(world, many(1200, 'b'));
    const drifted = itemsOf(world);
    world.fastly.faults.on(ITEMS).after(() => world.fastly.faults.on(ITEMS).respond(403));
    const repair = await restore(world);
    expect(repair.status).toBe('failed');
    const undone = await runToEnd(world, await undo(world, repair));
    expect(undone.plan.changes).toHaveLength(1000);
    expect(itemsOf(world)).toEqual(drifted);
  });

  async function partDone() {
    const world = await worldWith({ a: '1', b: '1' });
    put(world, { a: null, b: null });
    world.fastly.faults.on(ITEMS).before(() => put(world, { a: '1' }));
    world.fastly.faults.on(ITEMS).respond(500);
    const repair = await restore(world);
    expect(repair).toMatchObject({ status: 'interrupted', message: expect.stringContaining('1 of the 2 changes') });
    return { world, repair };
  }

  test('a batch that is part done is finished with only what is missing', async () => {
    const { world, repair } = await partDone();
    expect((await runToEnd(world, repair)).status).toBe('succeeded');
    expect(itemsOf(world)).toEqual({ beta: 'on', a: '1', b: '1' });
  });

  test('a batch that is part done can be rolled back, even after finishing it was refused', async () => {
    const { world, repair } = await partDone();
    world.fastly.faults.on(ITEMS).respond(403);
    expect((await runToEnd(world, repair)).status).toBe('interrupted');
    expect((await runToEnd(world, await undo(world, repair))).status).toBe('succeeded');
    expect(itemsOf(world)).toEqual({ beta: 'on' });
  });
});

describe('races and lost answers', () => {
  /** Someone sets the comment after the confirmation's checks, while the step before it is under way. */
  async function raceFor(comment) {
    const world = await versionlessWorld((account) => account.setComment('shop', 'intended'));
    put(world, { beta: 'off' });
    world.account.setComment('shop', 'drifted');
    world.fastly.faults.on(ITEMS).after(() => world.account.setComment('shop', comment));
    return { world, repair: await restore(world) };
  }

  test("someone else's write before a step stops it", async () => {
    const { world, repair } = await raceFor('theirs');
    expect(repair).toMatchObject({ status: 'failed', message: expect.stringMatching(/Someone changed comment/) });
    expect(world.writes()).toHaveLength(1);
    expect((await runToEnd(world, await undo(world, repair))).status).toBe('succeeded');
    expect(served(world)).toMatchObject({ comment: 'theirs', items: { beta: 'off' } });
  });

  test('a step that is found done is not sent, and not undone', async () => {
    const { world, repair } = await raceFor('intended');
    expect(repair.status).toBe('succeeded');
    expect(world.writes()).toHaveLength(1);
    await runToEnd(world, await undo(world, repair));
    expect(served(world)).toMatchObject({ comment: 'intended', items: { beta: 'off' } });
  });

  test('an item that someone creates after the last look is not overwritten', async () => {
    const world = await versionlessWorld();
    put(world, { beta: null });
    world.fastly.faults.on(ITEMS).before(() => put(world, { beta: 'theirs' }));
    expect((await restore(world)).message).toMatch(/Someone changed items › beta/);
    expect(itemsOf(world)).toEqual({ beta: 'theirs' });
  });

  test('a write that someone overwrites at once is no success', async () => {
    const world = await versionlessWorld();
    put(world, { beta: 'off' });
    world.fastly.faults.on(ITEMS).after(() => put(world, { beta: 'theirs' }));
    expect(await restore(world)).toMatchObject({ status: 'failed', message: expect.stringContaining('items › beta') });
  });

  test('a read-back outlasts stale reads', async () => {
    const world = await versionlessWorld();
    put(world, { beta: 'off' });
    world.fastly.faults.staleReads(20_000);
    expect((await restore(world)).status).toBe('succeeded');
    expect(world.writes()).toHaveLength(1);
  });

  test.each([
    [0, 'succeeded'],
    [20_000, 'interrupted'],
  ])('an ACL entry is created once when the answer is lost and reads lag by %i ms', async (lag, status) => {
    const world = await versionlessWorld();
    world.account.removeAclEntry('shop', 'office', OFFICE);
    world.fastly.faults.staleReads(lag);
    world.fastly.faults.on(ENTRIES).disconnect({ afterEffect: true });
    const repair = await restore(world);
    expect(repair.status).toBe(status);
    world.clock.advance(lag);
    expect((await runToEnd(world, repair)).status).toBe('succeeded');
    expect(world.writes()).toHaveLength(1);
  });

  test('a write that did not arrive is sent again', async () => {
    const world = await versionlessWorld();
    put(world, { beta: 'off' });
    world.fastly.faults.on(ITEMS).respond(503);
    expect((await restore(world)).status).toBe('succeeded');
    expect(itemsOf(world)).toEqual({ beta: 'on' });
  });
});

describe('secrets', () => {
  async function secretWorld(path = ['items', 'key']) {
    const world = await worldWith({ key: 'SECRET-state' });
    world.restart({ policy: { ...NO_POLICY, secrets: [{ path }] } });
    return world;
  }
  const recorded = async (world, ...repairs) => JSON.stringify([repairs, await world.engine.views.audit()]);

  test('a changed one is read again from state, and the undo says beforehand that it cannot be done', async () => {
    const world = await secretWorld();
    put(world, { key: 'SECRET-live' });
    world.fastly.faults.on(ITEMS).disconnect({ afterEffect: true });
    const repair = await restore(world);
    expect(repair).toMatchObject({ status: 'succeeded', plan: { irreversible: [expect.stringMatching(/secret/)] } });
    expect(itemsOf(world).key).toBe('SECRET-state');
    expect(world.writes()).toHaveLength(1);
    const refused = await undo(world, repair);
    expect(refused).toMatchObject({ blocker: expect.stringMatching(/items › key is a secret/), plan: { steps: [] } });
    expect(await recorded(world, repair, refused)).not.toContain('SECRET');
  });

  test('a deleted one comes back, and that can be undone', async () => {
    const world = await secretWorld();
    put(world, { key: null });
    const repair = await restore(world);
    expect(itemsOf(world).key).toBe('SECRET-state');
    const undone = await runToEnd(world, await undo(world, repair));
    expect(itemsOf(world)).toEqual({ beta: 'on' });
    expect(await recorded(world, repair, undone)).not.toContain('SECRET');
  });

  test('a masked ACL entry comes back with its real values', async () => {
    const world = await versionlessWorld((account) =>
      account.putAclEntries('shop', 'office', [{ ...OFFICE, negated: true, comment: 'SECRET-note' }]),
    );
    world.restart({ policy: { ...NO_POLICY, secrets: [{ path: ['entry'] }] } });
    const intended = served(world);
    world.account.removeAclEntry('shop', 'office', OFFICE);
    const repair = await restore(world);
    expect(repair.message ?? repair.status).toBe('succeeded');
    expect(served(world)).toEqual(intended);
    expect(await recorded(world, repair)).not.toContain('SECRET');
  });

  test('one that state no longer holds is not offered', async () => {
    const world = await secretWorld();
    await world.scan();
    put(world, { key: 'SECRET-live' });
    await world.scan();
    world.clock.advance(3_600_000);
    await world.scan();
    world.record();
    expect((await world.scan()).report.unrepairable).toMatchObject([
      { reason: expect.stringMatching(/no longer holds/) },
    ]);
  });
});

describe('undo', () => {
  test('refuses to wipe out a later change, and names it', async () => {
    const world = await worldWith({ a: '1' });
    put(world, { a: '2', beta: 'off' });
    const repair = await restore(world);
    put(world, { a: 'later' });
    expect(await undo(world, repair)).toMatchObject({
      blocker: expect.stringContaining('items › a of dictionary “flags”'),
      plan: { steps: [] },
    });
  });

  test('leaves later changes to other items, and skips what is back already', async () => {
    const world = await worldWith({ a: '1' });
    put(world, { a: '2', beta: 'off' });
    const repair = await restore(world);
    put(world, { a: '2', hotfix: 'x' });
    const undone = await runToEnd(world, await undo(world, repair));
    expect(undone.plan.changes).toMatchObject([{ path: ['items', 'beta'] }]);
    expect(itemsOf(world)).toEqual({ a: '2', beta: 'off', hotfix: 'x' });
  });

  test.each(['answered', 'lost', 'lost for good'])(
    'leaves what was right before its batch was sent, whose answer is %s',
    async (answer) => {
      const world = await worldWith({ a: '1', b: '1' });
      put(world, { a: '2', b: '2' });
      world.fastly.faults.on(ITEMS).respond(429);
      const stopped = await restore(world);
      put(world, { a: '1' });
      if (answer === 'lost for good')
        world.fastly.faults.on(ITEMS).after(() => world.fastly.faults.on({ path: /\/items/ }).respond(403));
      if (answer !== 'answered') world.fastly.faults.on(ITEMS).respond(500, { afterEffect: true });
      const repair = await runToEnd(world, stopped);
      expect(repair.status).toBe(answer === 'lost for good' ? 'interrupted' : 'succeeded');

      world.fastly.faults.clear();
      world.restart();
      expect((await runToEnd(world, await undo(world, repair))).status).toBe('succeeded');
      expect(itemsOf(world)).toEqual({ beta: 'on', a: '1', b: '2' });
    },
  );

  test('leaves a name that someone else restored first', async () => {
    const world = await versionlessWorld();
    world.account.rename('shop', 'old shop');
    await world.scan();
    world.fastly.faults.on({ method: 'PUT', path: /service/, times: 1 }).respond(429);
    const stopped = await runToEnd(world, await world.prepare('restore-name'));
    world.account.rename('shop', 'shop');
    const repair = await runToEnd(world, stopped);
    expect([repair.status, (await undo(world, repair)).blocker]).toEqual([
      'succeeded',
      expect.stringContaining('nothing to undo'),
    ]);
  });

  test('does not switch off a product whose settings were changed since', async () => {
    const world = await versionlessWorld((account) =>
      account.enableProduct('shop', 'ngwaf', { workspace_id: 'production', traffic_ramp: 45 }),
    );
    world.account.disableProduct('shop', 'ngwaf');
    const repair = await restore(world);
    world.account.enableProduct('shop', 'ngwaf', { traffic_ramp: 80 });
    expect((await undo(world, repair)).blocker).toMatch(/changed product_enablement › ngwaf › traffic_ramp/);
  });

  test('takes back "Restore name"', async () => {
    const world = await versionlessWorld();
    world.account.rename('shop', 'old shop');
    await world.scan();
    const repair = await runToEnd(world, await world.prepare('restore-name'));
    expect(world.account.name('shop')).toBe('shop');
    expect((await runToEnd(world, await undo(world, repair))).status).toBe('succeeded');
    expect(world.account.name('shop')).toBe('old shop');
  });
});

test('writes to a domain and a snippet that store format 5 journalled without their paths are finished and undone', async () => {
  const world = await versionlessWorld();
  const intended = served(world);
  world.account.updateDomain(world.domain, { description: 'Edited' });
  world.account.setSnippetContent('shop', 'blocklist', '# edited');
  const drifted = served(world);
  world.fastly.faults.on({ method: 'PATCH', path: /domains/, times: 1 }).respond(429);
  const stopped = await restore(world);
  const steps = stopped.plan.steps.map(({ intent: { path, query: _, ...intent }, ...step }) => ({
    ...step,
    intent: { ...intent, id: path.at(-1) },
  }));
  expect(await world.store.repairs.update({ ...stopped, plan: { ...stopped.plan, steps } }, 'interrupted')).toBe(true);

  const repair = await runToEnd(world, stopped);
  expect([repair.status, served(world)]).toEqual(['succeeded', intended]);
  expect([(await runToEnd(world, await undo(world, repair))).status, served(world)]).toEqual(['succeeded', drifted]);
});
