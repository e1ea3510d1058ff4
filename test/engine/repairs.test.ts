import { describe, expect, test } from 'vitest';
import { createWorld, EAST, SHOP } from '../support/world.ts';

const FIX = 'add-members:pool';
const FIX_WRITES = [
  'PUT /version/2/clone',
  `POST /version/3/director/pool/backend/${EAST}`,
  'PUT /version/3/lock',
  'PUT /version/3/activate',
];

async function switchedOffAfterHotfix() {
  const world = await createWorld();
  world.account.change('shop', (draft) => draft.remove('header', 'HSTS'));
  world.account.draft('shop', { http3: true });
  world.clock.advance(60_000);
  world.account.deactivate('shop');
  await world.scan();
  return world;
}

async function withLostMember() {
  const world = await createWorld();
  world.account.change('shop', (draft) => draft.removeMember('pool', EAST));
  await world.scan();
  return world;
}

describe('Activate', () => {
  test('brings back the hotfix that was serving, and shows how state differs', async () => {
    const world = await switchedOffAfterHotfix();
    const repair = await world.prepare('activate');
    expect(repair.plan.comparison.differences).toMatchObject([{ path: ['header', 'HSTS'], kind: 'removed' }]);
    expect(world.writes()).toEqual([]);

    expect((await world.confirm(repair, { reason: 'Outage' })).status).toBe('succeeded');
    expect(world.writes()).toEqual(['PUT /version/2/activate']);
    const { verdicts, outcomes } = await world.view();
    expect([verdicts.serving, outcomes.toSorted()]).toEqual(['yes', ['open', 'repaired']]);
    expect(await world.auditActions()).toEqual([
      'repair.prepared',
      'repair.confirmed',
      'step.started',
      'step.done',
      'step.done',
      'repair.succeeded',
    ]);
    expect((await world.engine.views.audit()).entries).toContainEqual(
      expect.objectContaining({ actor: 'ana', reason: 'Outage' }),
    );
  });

  test("can bring back state's version instead", async () => {
    const world = await switchedOffAfterHotfix();
    const [alternative] = (await world.prepare('activate')).plan.alternatives;
    await world.confirm(await world.prepare(alternative.id));
    expect(world.account.activeVersion('shop')).toBe(1);
  });

  test('trusts events over a version that was locked later', async () => {
    const world = await switchedOffAfterHotfix();
    world.account.lock('shop', 3);
    expect((await world.prepare('activate')).plan).toMatchObject({ confirmLabel: 'Activate v2', warnings: [] });
  });

  test('falls back on timestamps without events, and says so', async () => {
    const world = await switchedOffAfterHotfix();
    world.fastly.faults.on({ path: /^\/events/ }).respond(403);
    world.restart();
    expect((await world.prepare('activate')).plan).toMatchObject({
      confirmLabel: 'Activate v2',
      warnings: [expect.stringMatching(/events/)],
    });
  });

  test('never offers a draft', async () => {
    const world = await createWorld({ service: { ...SHOP, activate: false } });
    expect(await world.scan()).toMatchObject({ rules: ['fastly/service-deactivated'], offers: [] });
  });
});

test('Restore name makes no version', async () => {
  const world = await createWorld();
  world.account.rename('shop', 'a&name=b');
  await world.confirm(await world.prepare('restore-name'));
  expect(world.writes()).toEqual(['PUT ']);
  expect(await world.view()).toMatchObject({ paths: [], outcomes: ['repaired'] });
  expect(world.account.name('shop')).toBe('shop');
});

describe('Fix membership', () => {
  test("starts from what is served, keeping the new weight and unmodelled settings and leaving a draft's work out", async () => {
    const world = await createWorld();
    world.account.enableProduct('shop', 'image_optimizer');
    world.account.change('shop', (draft) => {
      draft.recreateBackend(EAST, { weight: 9 });
      draft.imageOptimizer({ webp: true });
    });
    world.account.draft('shop', { backend: [{ name: 'unfinished', address: 'example.com' }] });
    await world.confirm(await world.prepare(FIX));

    const { account } = world;
    expect(account.activeVersion('shop')).toBe(4);
    expect(account.members('shop', 'pool').toSorted()).toEqual([EAST, 'west']);
    expect(account.objects('shop', 'backend').map(({ name }) => name)).not.toContain('unfinished');
    expect((await world.view()).paths).toEqual([`changed backend > ${EAST} > weight`]);
  });

  test('against a state that absorbed the loss is ahead of state, until state follows', async () => {
    const world = await createWorld();
    world.account.change('shop', (draft) => draft.recreateBackend(EAST, { weight: 9 }));
    world.writeState();
    await world.confirm(await world.prepare(FIX));
    await world.scan();
    world.restart();
    const view = await world.scan();
    expect(view).toMatchObject({
      paths: [],
      rules: [],
      offers: [],
      outcomes: ['repaired'],
      verdicts: { health: 'in-sync' },
    });
    expect(view.report.resources[0].aheadOfState[0].codeChange).toContain(`backends = ["${EAST}", "west"]`);

    world.writeState();
    expect((await world.scan()).report.resources[0].aheadOfState).toEqual([]);
  });

  test('takes a member out only with the name typed, and keeps the backend', async () => {
    const world = await createWorld();
    world.account.change('shop', (draft) => draft.addMember('pool', 'static'));
    const repair = await world.prepare((await world.scan()).offers[0]);
    await expect(world.confirm(repair, { typedName: 'Shop' })).rejects.toThrow(/name typed/);
    expect(world.writes()).toEqual([]);

    await world.confirm(repair, { typedName: 'shop' });
    expect((await world.view()).verdicts.health).toBe('in-sync');
  });

  test('is not offered where it would empty a director or switch a service on', async () => {
    const world = await createWorld();
    world.account.change('shop', { director: [{ name: 'pool', backends: ['static'] }] });
    expect((await world.scan()).offers).toEqual([FIX, 'restore']);
    world.account.deactivate('shop');
    expect((await world.scan()).offers).toEqual(['activate']);
  });
});

describe('a confirmation', () => {
  test.each([
    [
      'another version is activated',
      ({ account }) => account.change('shop'),
      { label: 'Active version', before: 'v2', after: 'v3' },
    ],
    [
      'the service is deactivated',
      ({ account }) => account.deactivate('shop'),
      { label: 'Active version', before: 'v2', after: 'none' },
    ],
    [
      'the state changes',
      (world) => world.editState((state) => Object.assign(state, { comment: 'new' })),
      { label: 'State prod.tfstate' },
    ],
  ])('lapses when %s, and nothing is written', async (_, change, moved) => {
    const world = await withLostMember();
    const repair = await world.prepare(FIX);
    change(world);
    expect(await world.confirm(repair)).toMatchObject({ status: 'lapsed', moved: [moved] });
    expect(world.writes()).toEqual([]);
  });

  test('that is sent twice, or for two copies of a repair, runs once', async () => {
    const world = await withLostMember();
    const [first, second] = [await world.prepare(FIX), await world.prepare(FIX)];
    await Promise.allSettled([first, first, second].map((repair) => world.confirm(repair)));
    await world.confirm(first);
    await world.confirm(second);
    expect(world.writes()).toEqual(FIX_WRITES);
  });

  test('is refused, and the refusal audited, for a cancelled repair, other steps or an unreadable service', async () => {
    const world = await withLostMember();
    const repair = await world.prepare(FIX);
    await expect(world.confirm(repair, { fingerprint: 'other' })).rejects.toThrow(/other steps/);
    world.fastly.faults.on({ path: /./, times: 3 }).respond(500);
    await expect(world.confirm(repair)).rejects.toThrow(/could not be read/);
    await world.engine.repairs.cancel(repair.id, 'ana');
    await expect(world.confirm(repair)).rejects.toThrow(/cancelled/);

    expect(world.writes()).toEqual([]);
    expect(await world.auditActions()).toEqual([
      'repair.prepared',
      'repair.refused',
      'repair.refused',
      'repair.cancelled',
      'repair.refused',
    ]);
  });

  test('under a held state lock needs an override with a reason', async () => {
    const world = await withLostMember();
    const repair = await world.prepare(FIX);
    world.states[0].lock = { status: 'held', description: 'apply by ci' };
    await expect(world.confirm(repair)).rejects.toThrow(/apply by ci/);
    await expect(world.confirm(repair, { overrideLock: true })).rejects.toThrow(/reason/);
    expect(world.writes()).toEqual([]);
    expect((await world.confirm(repair, { overrideLock: true, reason: 'The job crashed' })).status).toBe('succeeded');
  });

  test('needs repairs to be allowed, and a token that can write', async () => {
    const world = await withLostMember();
    const earlier = await world.prepare(FIX);
    world.restart({ allowRepairs: false });
    await expect(world.prepare(FIX)).rejects.toThrow(/--allow-repairs/);
    await expect(world.confirm(earlier)).rejects.toThrow(/--allow-repairs/);

    const readOnly = world.fastly.addToken({ scope: 'global:read' });
    world.useToken(readOnly);
    await expect(world.confirm(await world.prepare(FIX))).rejects.toThrow(/may only read/);
    expect(world.writes()).toEqual([]);

    world.restart({
      environment: {
        FASTLY_API_URL: 'https://fastly.invalid',
        FASTLY_API_KEY: readOnly,
        DRIFTLINE_FASTLY_REPAIR_KEY: world.fastly.token,
      },
    });
    expect((await world.confirm(await world.prepare(FIX))).status).toBe('succeeded');
  });
});

describe('while a repair runs', () => {
  const on = (world, path, times = 1) =>
    world.fastly.faults.on({ method: path.includes('backend') ? 'POST' : 'PUT', path: new RegExp(path), times });

  test.each(['/backend/', '/lock', '/activate'])(
    'a lost answer to %s is probed, and the step is not sent twice',
    async (path) => {
      const world = await withLostMember();
      world.fastly.faults.staleReads(3000);
      on(world, path).respond(500, { afterEffect: true });
      expect((await world.confirm(await world.prepare(FIX))).status).toBe('succeeded');
      expect(world.writes()).toEqual(FIX_WRITES);
    },
  );

  test.each(['/backend/', '/lock', '/activate'])('a write to %s that never arrived is sent again', async (path) => {
    const world = await withLostMember();
    on(world, path).disconnect();
    expect((await world.confirm(await world.prepare(FIX))).status).toBe('succeeded');
    expect(world.account.activeVersion('shop')).toBe(3);
  });

  test('a slow clone and stale reads are waited out, and do not reopen the episode', async () => {
    const world = await withLostMember();
    world.fastly.faults.slowClones(7000);
    world.fastly.faults.staleReads(5000);
    expect((await world.confirm(await world.prepare(FIX))).status).toBe('succeeded');
    expect((await world.scan()).outcomes).toEqual(['repaired']);
  });

  test('a clone with an unclear outcome lists the candidates and adopts none', async () => {
    const world = await withLostMember();
    on(world, '/clone').hang({ afterEffect: true });
    const repair = await world.confirm(await world.prepare(FIX));
    expect(repair).toMatchObject({ status: 'interrupted', message: expect.stringContaining('v3') });
    expect((await world.confirm(repair)).status).toBe('interrupted');
    expect((await world.engine.repairs.cancel(repair.id, 'ana')).status).toBe('abandoned');
    expect(world.writes()).toEqual(['PUT /version/2/clone']);
  });

  test.each([
    ['a modelled field', { backend: [{ name: 'west', port: 8080 }] }, 'backends › west'],
    ['an unmodelled field', { backend: [{ name: 'west', comment: 'mine' }] }, 'backends › west'],
    [
      'a logging kind that state lacks',
      { 'logging/loggly': [{ name: 'new', token: 'SECRET' }] },
      'logging/loggly › new',
    ],
  ])("someone's edit to %s in the draft stops the activation", async (_, edit, named) => {
    const world = await withLostMember();
    on(world, '/lock').before(() => world.account.edit('shop', 3, edit));
    expect(await world.confirm(await world.prepare(FIX))).toMatchObject({
      status: 'failed',
      message: expect.stringContaining(named),
    });
    expect(world.account.activeVersion('shop')).toBe(2);
  });

  test.each([
    ['activation', ({ account }) => account.change('shop'), 4],
    ['deactivation', ({ account }) => account.deactivate('shop'), undefined],
  ])("someone's %s stops the activation", async (_, act, active) => {
    const world = await withLostMember();
    on(world, '/lock').after(() => act(world));
    expect(await world.confirm(await world.prepare(FIX))).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(/meanwhile/),
    });
    expect(world.account.activeVersion('shop') ?? undefined).toBe(active);
  });

  test('a race after the last check is reported', async () => {
    const world = await withLostMember();
    on(world, '/activate').before(() => world.account.change('shop', { http3: true }));
    const { journal } = await world.confirm(await world.prepare(FIX));
    expect(journal.at(-1)).toMatchObject({ isWarning: true, note: expect.stringContaining('v4') });
  });

  test('an answer of 200 is not success unless a fresh read shows it', async () => {
    const world = await withLostMember();
    on(world, '/activate').respond(200, { body: {} });
    expect((await world.confirm(await world.prepare(FIX))).status).toBe('failed');
    expect((await world.view()).outcomes).toEqual(['open']);
  });

  test('an outage of the API interrupts it, naming its draft, and it can be finished', async () => {
    const world = await withLostMember();
    on(world, '/lock').after(() => world.fastly.faults.on({ path: /./ }).respond(503));
    const repair = await world.confirm(await world.prepare(FIX));
    expect(repair.status).toBe('interrupted');
    expect(repair.journal[0].note).toContain('v3');

    world.fastly.faults.clear();
    expect((await world.confirm(repair)).status).toBe('succeeded');
    expect(world.writes()).toEqual(FIX_WRITES);
  });

  test('a restart never goes on to the activation unattended', async () => {
    const world = await withLostMember();
    on(world, '/lock').after(() => void world.engine.stop());
    const { id, status } = await world.confirm(await world.prepare(FIX));
    expect(status).toBe('running');

    world.restart();
    await world.engine.recover();
    await world.engine.idle();
    const repair = await world.engine.repairs.get(id);
    expect([repair.status, world.account.activeVersion('shop')]).toEqual(['interrupted', 2]);
    expect((await world.confirm(repair)).status).toBe('succeeded');
    expect(world.writes()).toEqual(FIX_WRITES);
  });

  test('a restart after the last write only finishes the waiting', async () => {
    const world = await withLostMember();
    on(world, '/activate').after(() => void world.engine.stop());
    const { id } = await world.confirm(await world.prepare(FIX));
    world.restart();
    await world.engine.recover();
    await world.engine.idle();
    expect((await world.engine.repairs.get(id)).status).toBe('succeeded');
  });
});

test('a rate limit interrupts a repair, which can be continued', async () => {
  const world = await withLostMember();
  world.fastly.faults.on({ method: 'PUT', path: /clone/, times: 1 }).respond(429);
  const repair = await world.confirm(await world.prepare(FIX));
  expect(repair).toMatchObject({ status: 'interrupted', message: expect.stringContaining('429') });
  expect((await world.confirm(repair)).status).toBe('succeeded');
});

test('a deactivation just ahead of the activation is reported', async () => {
  const world = await withLostMember();
  world.fastly.faults.on({ method: 'PUT', path: /activate/ }).before(() => world.account.deactivate('shop'));
  const { journal } = await world.confirm(await world.prepare(FIX));
  expect(journal.at(-1)).toMatchObject({ isWarning: true, note: expect.stringContaining('deactivated') });
});

test("a repair that stopped early gets no credit for someone else's fix", async () => {
  const world = await withLostMember();
  world.fastly.faults
    .on({ method: 'PUT', path: /lock/ })
    .after(() => world.account.change('shop', (draft) => draft.addMember('pool', EAST)));
  expect((await world.confirm(await world.prepare(FIX))).status).toBe('failed');
  expect((await world.view()).outcomes).toEqual(['reverted']);
});

test('what state absorbed can still be repaired, and is then ahead of state', async () => {
  const world = await createWorld();
  world.account.rename('shop', 'other');
  world.account.change('shop', (draft) => draft.removeMember('pool', EAST));
  await world.scan();
  world.writeState();
  expect((await world.scan()).offers).toEqual([FIX, 'restore-name', 'restore']);
  for (const offer of [FIX, 'restore-name']) await world.confirm(await world.prepare(offer));
  expect([world.account.name('shop'), world.account.members('shop', 'pool').length]).toEqual(['shop', 2]);
  expect(await world.scan()).toMatchObject({
    outcomes: ['repaired', 'repaired'],
    offers: [],
    verdicts: { health: 'in-sync' },
  });
});

test('a backend that someone accepted as out of its director is left out of the repair', async () => {
  const world = await createWorld();
  world.account.change('shop', (draft) => {
    for (const backend of [EAST, 'west']) draft.recreateBackend(backend, { weight: 9 });
  });
  world.writeState();
  const west = (await world.scan()).episodes.find(({ problem }) => problem.path[3] === 'west');
  await world.engine.holds.accept(west.id, 'Retired', 'ana');
  await world.confirm(await world.prepare(FIX));
  expect(world.account.members('shop', 'pool')).toEqual([EAST]);
});

test('with its state caught mid-write, Activate obeys the lock and needs events to name the version', async () => {
  const world = await switchedOffAfterHotfix();
  Object.assign(world.states[0], { text: '', lock: { status: 'held', description: 'apply by ci' } });
  await expect(world.confirm(await world.prepare('activate'))).rejects.toThrow(/apply by ci/);
  world.fastly.faults.on({ path: /^\/events/ }).respond(403);
  world.restart();
  expect(await world.scan()).toMatchObject({ offers: [], verdicts: { health: 'down' } });
});
