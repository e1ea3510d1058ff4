import { describe, expect, test } from 'vitest';
import { createWorld, EAST } from '../../support/world.ts';

const DROPPED = 'fastly/backend-dropped-from-director';
const dropEast = (draft) => draft.recreateBackend(EAST, { weight: 9 });

describe('a service that is switched off', () => {
  test('is critical on the first scan and after a refresh, with who and when', async () => {
    const world = await createWorld();
    world.account.rename('shop', 'old shop');
    const at = world.clock.now();
    world.account.as('Dana').deactivate('shop');
    const first = await world.scan();
    expect(first).toMatchObject({ paths: ['changed name'], offers: ['activate', 'restore-name'] });
    expect(first.report.resources[0].findings).toMatchObject([
      { rule: 'fastly/service-deactivated', severity: 'critical', since: at, by: 'Dana' },
    ]);

    world.editState((state) => Object.assign(state, { name: 'old shop' }));
    expect((await world.scan()).verdicts).toEqual({ matchesState: 'yes', serving: 'no', health: 'down' });
  });

  test('is reported, and can be activated, when nothing else about it can be read', async () => {
    const world = await createWorld();
    world.account.deactivate('shop');
    world.fastly.faults.on({ path: /details|events/ }).respond(500);
    expect((await world.scan()).verdicts).toEqual({ matchesState: 'unknown', serving: 'no', health: 'down' });
    expect((await world.confirm(await world.prepare('activate'))).status).toBe('succeeded');
  });

  test('is reported while its state is unreadable', async () => {
    const world = await createWorld();
    await world.scan();
    world.states[0].text = '';
    world.account.deactivate('shop');
    expect(await world.scan()).toMatchObject({ verdicts: { health: 'down' }, report: { name: 'shop' } });
  });

  test('by Fastly, for inactivity, is resumed with a new version', async () => {
    const world = await createWorld();
    world.account.pause('shop');
    expect(await world.scan()).toMatchObject({ rules: ['fastly/service-deactivated'], verdicts: { serving: 'no' } });
    await world.confirm(await world.prepare('activate'));
    expect(await world.view()).toMatchObject({
      verdicts: { health: 'in-sync' },
      report: { versions: { served: 'v2' } },
    });
  });
});

describe('a backend that left its director', () => {
  test('is one difference where state still lists it', async () => {
    const world = await createWorld();
    world.account.change('shop', dropEast);
    expect(await world.scan()).toMatchObject({
      paths: [`changed backend > ${EAST} > weight`, `removed director > pool > backends > ${EAST}`],
      rules: [],
      offers: ['add-members:pool', 'restore'],
    });
  });

  test('is a finding where state absorbed the loss, up to ten versions back', async () => {
    for (const [later, rules] of [
      [9, [DROPPED]],
      [10, []],
    ] as const) {
      const world = await createWorld();
      world.account.change('shop', dropEast);
      for (let n = 0; n < later; n++) world.account.change('shop');
      world.writeState();
      expect(await world.scan()).toMatchObject({ paths: [], rules });
    }
  });

  test.each(
    Object.entries({
      'it was taken out with no other change': (draft) => draft.removeMember('pool', EAST),
      'its weight is 0': (draft) => draft.recreateBackend(EAST, { weight: 0 }),
      'it was deleted': (draft) => draft.remove('backend', EAST),
      'it moved to another director': (draft) => {
        dropEast(draft);
        draft.put('director', { name: 'other', backends: [EAST] });
      },
    }),
  )('is no finding when %s', async (_, edit) => {
    const world = await createWorld();
    world.account.change('shop', edit);
    world.account.change('shop', { settings: { default_ttl: 1 } });
    world.writeState();
    expect((await world.scan()).rules).toEqual([]);
  });

  test('is judged along the versions that served, past a rollback or a locked leftover', async () => {
    const later = (world, act) => {
      world.clock.advance(60_000);
      act(world.account);
    };
    const rolledBack = await createWorld();
    later(rolledBack, (account) => account.change('shop', { backend: [{ name: EAST, weight: 9 }] }));
    later(rolledBack, (account) => account.activate('shop', 1));
    later(rolledBack, (account) => account.change('shop', (draft) => draft.removeMember('pool', EAST)));
    rolledBack.writeState();
    expect((await rolledBack.scan()).rules).toEqual([]);

    const leftover = await createWorld();
    later(leftover, (account) => account.change('shop', dropEast));
    later(leftover, (account) =>
      account.lock(
        'shop',
        account.draft('shop', (draft) => draft.addMember('pool', EAST)),
      ),
    );
    later(leftover, (account) => account.change('shop'));
    leftover.writeState();
    expect((await leftover.scan()).rules).toEqual([DROPPED]);
  });

  test('stays a finding however many versions follow, until it is accepted', async () => {
    const world = await createWorld();
    world.account.change('shop', dropEast);
    world.writeState();
    await world.scan();
    for (let n = 0; n < 12; n++) world.account.change('shop');
    world.restart();
    const { rules, episodes } = await world.scan();
    expect(rules).toEqual([DROPPED]);

    await world.engine.holds.accept(episodes[0].id, 'East is being retired', 'ana');
    await world.scan();
    expect(await world.scan()).toMatchObject({
      rules: [],
      offers: [],
      outcomes: ['accepted'],
      verdicts: { health: 'in-sync' },
    });
  });

  test('stays accepted while history still shows it', async () => {
    const world = await createWorld();
    world.account.change('shop', dropEast);
    world.writeState();
    await world.engine.holds.accept((await world.scan()).episodes[0].id, 'On purpose', 'ana');
    await world.scan();
    const { report, outcomes, offers } = await world.scan();
    expect({ outcomes, offers }).toEqual({ outcomes: ['accepted'], offers: [] });
    expect(report.resources[0]).toMatchObject({ findings: [], accepted: [{ rule: DROPPED }] });
  });
});

test('a director whose members all weigh nothing is a finding although state agrees', async () => {
  const world = await createWorld();
  world.account.change('shop', {
    backend: [
      { name: EAST, weight: 0 },
      { name: 'west', weight: 0 },
    ],
  });
  world.writeState();
  expect(await world.scan()).toMatchObject({
    rules: ['fastly/director-without-backend'],
    verdicts: { matchesState: 'yes', health: 'flagged' },
  });
});

test('services that no state manages are listed', async () => {
  const world = await createWorld();
  world.account.createService({ id: 'stray', name: 'stray', activate: false });
  await world.scan();
  expect((await world.engine.views.fleet()).unmanaged).toEqual([
    { provider: 'fastly', id: 'stray', name: 'stray', serving: 'no' },
  ]);
});
