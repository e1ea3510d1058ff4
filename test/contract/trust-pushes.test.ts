// What a pushed state can and cannot do to a service.
import { expect } from 'vitest';
import { onEveryCdn } from './contract.ts';
import { CI, createTrustWorld, DEV } from './trust.ts';

const comparedWith = ({ report }) => [
  ...new Set(report.resources.filter(({ status }) => status !== 'not-compared').map(({ stateName }) => stateName)),
];

/** Each answers with the name of the state that holds the service. `dev/*` sorts before either. */
const HOLDERS = {
  listed: async (world) => {
    await world.scan();
    return 'prod.tfstate';
  },
  'pushed earlier': async (world) => {
    world.states = [];
    world.configure({ labels: { production: ['prod*'], staging: ['dev/*'] }, trustedPushes: ['prod*'] });
    await world.push('prod-edge');
    return 'prod-edge';
  },
};

for (const [how, hold] of Object.entries(HOLDERS)) {
  onEveryCdn(`a pushed copy changes nothing for a service whose state was ${how}`, async (createWorld) => {
    const world = await createTrustWorld(createWorld, { ignores: [{ service: '*-green', path: [], reason: 'Idle' }] });
    const holder = await hold(world);
    expect(await world.push('dev/a', world.disguised())).toMatchObject({
      status: 200,
      warnings: expect.arrayContaining([expect.stringContaining('not compared')]),
    });
    world.restart();
    world.setting.set(42);
    const view = await world.scan();
    expect(comparedWith(view)).toEqual([holder]);
    expect(view).toMatchObject({
      report: { name: world.name, labels: ['production'] },
      differences: [{ live: world.setting.get() }],
    });
    expect(await world.isSeenBy('staging-operator')).toBe(false);

    world.switchOff();
    expect((await world.scan()).verdicts.health).toBe('down');
    expect(world.pages()).toEqual(['trigger']);
    expect(await world.prepareAs('production-operator')).toMatchObject({ status: 'prepared', needsApproval: true });
  });

  onEveryCdn(`a pushed part blocks no repair of a service whose state was ${how}`, async (createWorld) => {
    const world = await createTrustWorld(createWorld);
    const holder = await hold(world);
    const part = world.unrelated([world.part()]);
    world.switchOff();
    const repair = await world.prepareAs('operator');
    const confirmation = { fingerprint: repair.fingerprint, typedName: world.name };
    await (await world.signIn('ana', 'operator')).call(`/repairs/${repair.id}/confirm`, confirmation);

    await world.push('dev/a', part);
    const view = await world.scan();
    expect([comparedWith(view), view.readOnlyReason]).toEqual([[holder], undefined]);
    expect(view.report.resources.at(-1)).toMatchObject({ stateName: 'dev/a', reason: expect.stringContaining('owns') });
    const approved = await (await world.signIn('ben', 'operator')).call(`/repairs/${repair.id}/approve`, confirmation);
    expect(approved.status).toBe('running');
    await world.engine.idle();
  });
}

onEveryCdn(
  'a pushed part that came first does not keep the service itself from being compared',
  async (createWorld) => {
    const world = await createTrustWorld(createWorld);
    world.states = [];
    await world.push('dev/a', world.unrelated([world.part()]));
    await world.push('ci/edge');
    expect(comparedWith(await world.scan())).toEqual(['ci/edge']);
  },
);

onEveryCdn('one pipeline can hold a service in two states, with its label and its repairs', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  world.states = [];
  await world.push('ci/edge');
  await world.push('ci/part', world.unrelated([world.part()]));
  expect(comparedWith(await world.scan())).toEqual(['ci/edge', 'ci/part']);
  world.switchOff();
  expect((await world.prepareAs('production-operator')).status).toBe('prepared');
});

onEveryCdn(
  'a pushed state is compared first where the configuration says that it owns the service',
  async (createWorld) => {
    const world = await createTrustWorld(createWorld, { pushSources: [CI, { ...DEV, owns: ['*-green'] }] });
    await world.push('dev/a', world.disguised());
    await world.push('ci/edge');
    expect(comparedWith(await world.scan())).toEqual(['prod.tfstate']);

    for (const owned of [world.name, world.service.id]) {
      world.configure({ pushSources: [{ ...CI, owns: [owned] }, DEV] });
      expect(comparedWith(await world.scan())).toEqual(['ci/edge']);
    }
  },
);

onEveryCdn('a pushed state makes a service standby by its name only as its owner', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  world.states = [];
  world.configure({ standby: [world.name, '*-green'].filter((glob) => glob !== world.service.id) });
  expect((await world.push('dev/a', world.disguised())).warnings).toEqual([expect.stringContaining('is not standby')]);
  expect((await world.scan()).report.isStandby).toBeUndefined();

  world.configure({ standby: [world.name], pushSources: [CI, { ...DEV, owns: [world.name] }] });
  await world.push('dev/a', world.unrelated());
  expect((await world.scan()).report.isStandby).toBe(true);
});

onEveryCdn('a pushed copy adds the approval that its label asks for', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  world.original.name = 'staging.tfstate';
  await world.push('ci/edge');
  world.switchOff();
  expect((await world.prepareAs('staging-operator')).needsApproval).toBe(true);
});

onEveryCdn('a pushed state does not take the place of a listed one of its name that vanishes', async (createWorld) => {
  const world = await createTrustWorld(createWorld);
  world.states = [];
  await world.push('prod.tfstate');
  world.list('prod.tfstate');
  await world.scan();
  world.states = [];
  expect((await world.scan()).unknownReason).toMatch(/no longer there/);
});

for (const [what, changes, cause] of [
  ['an older', { serial: 0 }, /went back from serial \d+ to 0/],
  ['an emptied', { resources: [], serial: 99 }, /is empty/],
  ['another', { lineage: 'other', serial: 99 }, /different state under the same name/],
]) {
  onEveryCdn(`pushing ${what} state fails, unless it is forced`, async (createWorld) => {
    const world = await createTrustWorld(createWorld);
    world.states = [];
    await world.push('ci/edge');
    const refused = await world.push('ci/edge', world.edited(changes));
    expect(refused).toEqual({ status: 409, error: expect.stringMatching(cause) });
    expect(refused.error).toContain('force=true');
    world.restart();
    expect((await world.scan()).verdicts.health).toBe('in-sync');

    expect((await world.push('ci/edge?force=true', world.edited(changes))).status).toBe(200);
    expect((await world.engine.views.fleet()).faults).toEqual([]);
    expect((await world.engine.views.audit()).entries[0]).toMatchObject({
      actor: 'ci',
      summary: expect.stringMatching(cause),
    });
    expect((await world.push('ci/edge', world.edited(changes))).status).toBe(200);
  });
}
