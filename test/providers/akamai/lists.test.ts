import { describe, expect, test } from 'vitest';
import { clientListResource, networkListResource } from '../../../mocks/akamai/lists/terraform.ts';
import { familyWorld } from '../../contract/families/suite.ts';
import { runToEnd } from '../../support/repairs.ts';
import { changed, hazardsOf } from '../../support/review.ts';
import { A, B, C, CLIENT_LISTS, D, LIST_KINDS, NETWORK_LISTS } from './lists.ts';

async function worldOf(family) {
  const world = await familyWorld(family);
  const service = { provider: 'akamai', id: world.list };
  return Object.assign(world, {
    look: () => world.scan(world.list),
    prepare: (offer = 'restore', selection?) => world.engine.repairs.prepare({ service, offer, selection }, 'ana'),
    undo: ({ id }) => world.engine.repairs.prepareUndo(id, 'ana'),
    /** Records the list with other attributes, beside its activations. */
    rewrite: (resource) => world.writeState(world.recorded.map((one) => (one.type === resource.type ? resource : one))),
  });
}

const changesOf = ({ plan }) => plan.changes.map(({ path, to }) => `${to === undefined ? '-' : '+'}${path[1]}`);

describe.for([
  ['network list', NETWORK_LISTS],
  ['client list', CLIENT_LISTS],
] as const)('a %s', ([name, family]) => {
  const { holding, entriesOf, field, resource } = LIST_KINDS[name];
  const served = ({ lists, list }, network = 'PRODUCTION') => entriesOf(lists.servedOn(list, network));

  test('that is edited and not activated is a finding, which only production makes a problem', async () => {
    const world = await worldOf(family);
    await world.look();
    world.lists.edit(world.list, holding([A, B, C]));
    const { report, offers } = await world.look();
    expect(report.resources.flatMap(({ findings }) => findings.map(({ rule, severity }) => [rule, severity]))).toEqual([
      ['akamai/list-not-activated', 'medium'],
      ['akamai/list-not-activated', 'info'],
    ]);
    expect(offers).toEqual(['restore']);
  });

  test('that no state activates may be off by choice, but not go off unnoticed', async () => {
    const world = await worldOf(family);
    const unused = world.lists.create({ name: 'unused' }, []);
    world.writeState(world.recorded.slice(0, -2), resource(world.lists, unused));
    await world.look();
    world.lists.deactivate(world.list, 'PRODUCTION');
    const findings = async (id) => (await world.scan(id)).report.resources[0].findings;
    expect(await findings(unused)).toMatchObject([{ rule: 'akamai/list-not-active', severity: 'info' }]);
    expect(await findings(world.list)).toMatchObject([{ rule: 'akamai/list-not-active', severity: 'high' }]);
  });

  test('is restored and activated on both networks, and so is the undo', async () => {
    const world = await worldOf(family);
    world.lists.change(world.list, holding([A, C]));
    await world.look();
    const repair = await runToEnd(world, await world.prepare());
    expect(repair.message ?? repair.status).toBe('succeeded');
    expect([served(world), served(world, 'STAGING'), repair.plan.warnings]).toEqual([[A, B, C], [A, B, C], []]);
    expect((await runToEnd(world, await world.undo(repair))).status).toBe('succeeded');
    expect([served(world), (await world.look()).rules]).toEqual([[A, C], []]);
  });

  test('is activated only where state has it active', async () => {
    const world = await worldOf(family);
    world.writeState(world.recorded.slice(0, -1));
    world.lists.change(world.list, holding([A]));
    await world.look();
    await runToEnd(world, await world.prepare());
    expect([served(world), served(world, 'STAGING')]).toEqual([[A, B], [A]]);
  });

  test("shows someone's waiting edit that a repair would put in force, and a hold on that stops it", async () => {
    const world = await worldOf(family);
    world.lists.change(world.list, holding([A]));
    world.lists.edit(world.list, holding([A, D]));
    await world.look();
    const repair = await world.prepare();
    expect([changesOf(repair), repair.plan.needsTypedName]).toEqual([[`+${B}`, `+${D}`], true]);
    expect(repair.plan.warnings[0]).toMatch(/1 edit that nobody ticked/);

    await world.engine.holds.place(
      { service: world.list, path: [field, D], reason: 'Not yet', until: 'change' },
      'ben',
    );
    await world.look();
    expect((await world.prepare()).plan).toMatchObject({ steps: [], obstacle: expect.stringMatching(/held/) });
  });

  test('is not activated once someone has edited it during the repair', async () => {
    const world = await worldOf(family);
    world.lists.change(world.list, holding([A]));
    await world.look();
    const repair = await world.prepare();
    const { activate } = world.lists;
    world.lists.activate = (...asked) => {
      const activation = activate.apply(world.lists, asked);
      world.lists.edit(world.list, holding([A, B, D]));
      return activation;
    };
    expect(await runToEnd(world, repair)).toMatchObject({ status: 'failed', message: expect.stringMatching(/edited/) });
    expect([served(world), served(world, 'STAGING')]).toEqual([[A, B], [A]]);
  });

  /** Someone edits it between the last read and the activation. */
  async function raced() {
    const world = await worldOf(family);
    world.lists.change(world.list, holding([A]));
    await world.look();
    const activation = world.akamai.faults.on({ method: 'POST', path: /activat/, times: 1 });
    activation.before(() => world.lists.edit(world.list, holding([A, B, D])));
    return { world, activation };
  }

  test('that takes along a late edit says so at once, and activates no further', async () => {
    const { world } = await raced();
    const { journal } = await runToEnd(world, await world.prepare());
    expect(journal.filter(({ isWarning }) => isWarning)).toMatchObject([{ step: 'activate-production' }]);
    expect([served(world), served(world, 'STAGING')]).toEqual([[A, B, D], [A]]);
  });

  test('whose answer is lost does not pass a late edit off as still waiting', async () => {
    const { world, activation } = await raced();
    activation.disconnect({ afterEffect: true });
    const repair = await runToEnd(world, await world.prepare());
    expect(repair).toMatchObject({ status: 'interrupted', message: expect.stringMatching(/may have taken that edit/) });
  });

  test('gets back a waiting edit by an undo, which does not activate it', async () => {
    const world = await worldOf(family);
    world.lists.edit(world.list, holding([A]));
    await world.look();
    const repair = await runToEnd(world, await world.prepare());
    expect((await world.look()).rules).toEqual([]);
    expect((await runToEnd(world, await world.undo(repair))).status).toBe('succeeded');
    expect([served(world), entriesOf(world.lists.get(world.list).content)]).toEqual([[A, B], [A]]);
  });

  test('that an apply left waiting is activated, and a failure is told', async () => {
    const world = await worldOf(family);
    world.lists.edit(world.list, holding([A, B, C]));
    world.record();
    expect((await world.look()).offers).toEqual(['activate-production', 'activate-staging']);
    world.lists.outcomes.push('FAILED');
    expect((await runToEnd(world, await world.prepare('activate-production'))).message).toMatch(/failed/);
    expect((await world.look()).rules).toContain('akamai/list-activation-failed');
    expect((await runToEnd(world, await world.prepare('activate-production'))).status).toBe('succeeded');
    expect(served(world)).toEqual([A, B, C]);
  });

  test("is not repaired during someone's activation", async () => {
    const world = await worldOf(family);
    world.lists.edit(world.list, holding([A]));
    world.lists.activate(world.list, 'PRODUCTION', 600_000);
    await world.look();
    expect((await world.prepare()).plan.obstacle).toMatch(/not at rest on production/);
  });

  test('costs a first scan 12 calls however many there are, and a quiet scan one', async () => {
    const world = await worldOf(family);
    const ids = Array.from({ length: 40 }, (_, at) => world.lists.create({ name: `list ${at}`, ...holding([A]) }));
    world.writeState(
      world.recorded,
      ids.map((id) => resource(world.lists, id)),
    );
    const calls = () => world.akamai.requests.all().filter(({ path }) => family.calls.test(path)).length;
    expect(new Set((await world.scanAll()).map(({ status }) => status))).toEqual(new Set(['in-sync']));
    expect(calls()).toBe(12);
    await world.scan();
    expect(calls()).toBe(13);
  });

  test.for([
    [[], ['high akamai/list-emptied']],
    [[A, '0.0.0.0/0'], ['high akamai/list-matches-everyone']],
    [[A], []],
  ])('that a plan gives %j has the hazards %j, and one for not activating that', async ([entries, hazards]) => {
    const { recorded, list } = await worldOf(family);
    const after = changed(recorded, list, holding(entries));
    expect(await hazardsOf(recorded, after)).toEqual([...hazards, 'medium akamai/list-not-activated']);
  });
});

describe("a network list's mode", () => {
  test.for([
    ['REPLACE', [A, B], [A, C], [`removed list > ${B}`, `added list > ${C}`], [A, B]],
    ['APPEND', [B], [A, C], [`removed list > ${B}`], [A, B, C]],
    ['REMOVE', [C], [A, C, D], [`added list > ${C}`], [A, D]],
  ] as const)('%s with %j', async ([mode, list, edited, paths, restored]) => {
    const world = await worldOf(NETWORK_LISTS);
    world.rewrite(networkListResource(world.lists, world.list, { mode, list }));
    expect((await world.look()).paths).toEqual([]);
    world.lists.change(world.list, { list: edited });
    expect((await world.look()).paths).toEqual(paths);
    await runToEnd(world, await world.prepare('restore-all'));
    expect(world.lists.servedOn(world.list, 'PRODUCTION').list.toSorted()).toEqual(restored);
    expect(new Set((await world.look()).outcomes)).toEqual(new Set(['repaired']));
  });

  test('REMOVE takes an entry that someone removed again for reverted, and not for absorbed', async () => {
    const world = await worldOf(NETWORK_LISTS);
    world.rewrite(networkListResource(world.lists, world.list, { mode: 'REMOVE', list: [C] }));
    world.lists.change(world.list, { list: [C] });
    await world.look();
    world.clock.advance(3_600_000);
    await world.look();
    world.lists.change(world.list, { list: [] });
    expect((await world.look()).outcomes).toEqual(['reverted']);
  });

  test('is a hazard when it stops appending', async () => {
    const { recorded, list } = await worldOf(NETWORK_LISTS);
    expect(await hazardsOf(changed(recorded, list, { mode: 'APPEND' }), recorded)).toEqual([
      'high akamai/list-entries-dropped',
    ]);
  });
});

test("a network list's entries have no case", async () => {
  const world = await worldOf(NETWORK_LISTS);
  world.lists.change(world.list, { type: 'GEO', list: ['de', 'FR'] });
  world.record();
  expect((await world.look()).statuses).toEqual(['in-sync', 'in-sync', 'in-sync']);
});

describe("a client list's item", () => {
  test('that has expired may be gone', async () => {
    const world = await worldOf(CLIENT_LISTS);
    const expirationDate = new Date(world.clock.now() + 3_600_000).toISOString();
    world.lists.change(world.list, { items: [{ value: A, expirationDate }] });
    world.record();
    world.lists.change(world.list, { items: [] });
    expect((await world.look()).paths).toEqual([`removed items > ${A}`]);
    world.clock.advance(3_600_000);
    expect((await world.look()).paths).toEqual([]);
  });

  test('that is a user pairs by name or by id, and shows neither', async () => {
    const world = await worldOf(CLIENT_LISTS);
    const [ana, ben] = [{ value: 'id-SECRET-1', username: 'ana-SECRET' }, { value: 'id-SECRET-2' }];
    world.lists.change(world.list, { type: 'USER_ID', items: [ana, ben] });
    world.rewrite(clientListResource(world.lists, world.list));
    world.lists.change(world.list, { items: [ana, { ...ben, username: 'ben-SECRET' }] });
    expect((await world.look()).paths).toEqual([]);
    world.lists.change(world.list, { items: [ana] });
    const view = await world.look();
    expect([view.paths, view.offers]).toEqual([[expect.stringMatching(/^removed items > user /)], []]);
    expect(JSON.stringify(view)).not.toMatch(/secret-|-secret/i);
  });

  test("gets its description back without activating someone's waiting edit", async () => {
    const world = await worldOf(CLIENT_LISTS);
    world.lists.edit(world.list, { items: [{ value: A, description: 'Why?' }, { value: B }, { value: D }] });
    await world.look();
    expect((await runToEnd(world, await world.prepare())).status).toBe('succeeded');
    expect(world.akamai.requests.writes().map(({ path }) => path.split('/').at(-1))).toEqual(['items']);
  });
});

test.for([
  ['APPEND', [A, B], [A, D], `list = ["${A}"]`],
  ['REMOVE', [C, D], [A, C], `list = ["${D}"]`],
] as const)(
  'the code that keeps a live network list in %s names only its own entries',
  async ([mode, list, edited, code]) => {
    const world = await worldOf(NETWORK_LISTS);
    world.rewrite(networkListResource(world.lists, world.list, { mode, list }));
    world.lists.change(world.list, { list: edited });
    await world.look();
    const { snippets } = await world.engine.code.view({ provider: 'akamai', id: world.list });
    expect(snippets[0].code).toContain(code);
  },
);

test('the code that keeps a live item of a client list has only what the provider takes', async () => {
  const world = await worldOf(CLIENT_LISTS);
  world.lists.change(world.list, { items: [{ value: A }, { value: B }, { value: C, description: 'New' }] });
  await world.look();
  const { snippets } = await world.engine.code.view({ provider: 'akamai', id: world.list });
  expect(snippets[0].code).toMatch(/items \{\s+value += "198.51.100.0\/24"\s+description = "New"\s+\}/);
});
