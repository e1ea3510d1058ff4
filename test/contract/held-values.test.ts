// @module-tag long
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { frontDoor } from './cdns/azure.ts';
import { onEveryCdn } from './contract.ts';
import { reachableRepairs, restore, tryToRun } from './repairing.ts';

const hold = (world, { id }) =>
  world.engine.holds.place({ episode: id, reason: 'INC-1', until: world.clock.now() + DAY }, 'ben');

const episodeAt = ({ episodes }, path) =>
  episodes.find(({ problem, endedAt }) => !endedAt && problem.type === 'difference' && `${problem.path}` === `${path}`);

const SCENARIOS = fc.record({
  kept: fc.constantFrom('origin', 'setting'),
  protection: fc.constantFrom('hold', 'hold by glob', 'ignore', 'hold after preparing'),
  hasOtherDrift: fc.boolean(),
  isDamaged: fc.boolean(),
  isAbsorbed: fc.boolean(),
  isOff: fc.boolean(),
  choices: fc.array(fc.nat(), { minLength: 3, maxLength: 3 }),
});

onEveryCdn(
  'no repair that runs changes a held or ignored value',
  async (createWorld) => {
    let succeeded = 0;
    const keepsTheValue = async ({ kept, protection, hasOtherDrift, isDamaged, isAbsorbed, isOff, choices }) => {
      const world = await createWorld();
      const { path, get } = world[kept];
      if (protection === 'ignore') world.restart({ policy: { ...NO_POLICY, ignores: [{ path, reason: 'Owned' }] } });
      await world.scan();
      if (kept === 'origin' || hasOtherDrift) world.origin.set('hotfix.example.com');
      if (kept === 'setting' || hasOtherDrift) world.setting.set(42);
      if (isDamaged) world.damage.make();
      const value = get();
      await world.scan();
      if (isAbsorbed) world.writeState(world.resources());
      if (isOff) world.switchOff();
      const view = await world.scan();

      let early = protection === 'hold after preparing' ? await reachableRepairs(world) : undefined;
      if (protection === 'hold by glob')
        await world.engine.holds.place({ service: '*', path, reason: 'INC-1', until: 'change' }, 'ben');
      else if (protection !== 'ignore') await hold(world, episodeAt(view, path));

      for (const choice of choices) {
        const repairs = early ?? (await reachableRepairs(world));
        early = undefined;
        const ran = repairs.length > 0 && (await tryToRun(world, repairs[choice % repairs.length]));
        if (ran?.status === 'succeeded') succeeded++;
        if (world.isServing()) expect(get(), ran?.plan?.title).toBe(value);
      }
    };
    await fc.assert(fc.asyncProperty(SCENARIOS, keepsTheValue), { seed: 16, numRuns: 30, endOnFailure: true });
    expect(succeeded).toBeGreaterThan(10);
  },
  { tags: 'long' },
);

onEveryCdn('a hold on a finding stops every repair of what it is about, and no other', async (createWorld) => {
  const world = await createWorld();
  const setting = world.setting.get();
  await world.scan();
  world.damage.make();
  const { episodes } = await world.scan();
  await hold(
    world,
    episodes.find(({ problem }) => problem.rule === world.damage.rule),
  );
  world.setting.set(42);
  await world.scan();

  for (const repair of await reachableRepairs(world, ({ id }) => !/^(remove|link)-domain/.test(id)))
    await tryToRun(world, repair);

  expect((await world.scan()).rules).toContain(world.damage.rule);
  expect(world.damage.isWhole()).toBe(true);
  expect(world.setting.get()).toBe(setting);
});

onEveryCdn('a repair that a hold has taken away says so, and not that all is well', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  world.setting.set(42);
  const view = await world.scan();
  await hold(world, episodeAt(view, world.setting.path));

  const request = { service: world.service, offer: view.report.offers.find(({ selectable }) => selectable).id };
  await expect(world.engine.repairs.prepare(request, 'ana')).rejects.toThrow(/held/);
});

onEveryCdn('a hold on a finding outlasts a refresh that copies its cause into state', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  world.damage.make();
  const { episodes } = await world.scan();
  const { id } = episodes.find(({ problem }) => problem.rule === world.damage.rule);
  await world.engine.holds.place({ episode: id, reason: 'INC-1', until: 'change' }, 'ben');

  world.writeState(world.resources());
  const view = await world.scan();
  for (const repair of await reachableRepairs(world)) await tryToRun(world, repair);

  expect(view.episodes.filter(({ endedAt, hold }) => !endedAt && !hold)).toEqual([]);
  expect(world.damage.isWhole()).toBe(true);
});

test('a hold on a finding covers its causes in other resources', async () => {
  const world = await frontDoor.createWorld();
  await world.scan();
  world.account.force(world.ids.origin('api', 'only'), { enabledState: 'Disabled' });
  const { episodes } = await world.scan();

  await hold(
    world,
    episodes.find(({ problem }) => problem.rule === 'azure/no-enabled-origin'),
  );

  expect(episodeAt(await world.view(), ['enabled']).hold).toBeDefined();
});

onEveryCdn('a hold that is placed while a repair runs stops it before its next write', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  world.origin.set('hotfix.example.com');
  world.setting.set(42);
  const view = await world.scan();
  const [repair] = await reachableRepairs(world);
  let placing: Promise<unknown>;
  for (const method of ['POST', 'PUT', 'PATCH'])
    world.simulator.faults
      .on({ method, path: /./ })
      .until(() => (placing ??= hold(world, episodeAt(view, world.origin.path))));

  const stopped = await tryToRun(world, repair);

  expect(stopped).toMatchObject({ status: 'interrupted', message: expect.stringMatching(/is held/) });
  expect(world.simulator.requests.writes()).toHaveLength(1);
});

onEveryCdn('an undo does not write what has been ignored since', async (createWorld) => {
  const world = await createWorld();
  await world.scan();
  world.setting.set(42);
  await world.scan();
  const { id } = await tryToRun(world, await restore(world, world.setting.path));
  world.restart({ policy: { ...NO_POLICY, ignores: [{ path: world.setting.path, reason: 'Owned' }] } });

  const undo = await world.engine.repairs.prepareUndo(id, 'ana');

  expect(undo).toMatchObject({ blocker: expect.stringMatching(/is ignored/), plan: { steps: [] } });
});
