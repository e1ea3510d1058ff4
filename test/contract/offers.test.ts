// @module-tag long
import { expect } from 'vitest';
import { subjectOf } from '../../src/core/diff/keys.ts';
import { runToEnd } from '../support/repairs.ts';
import { onEveryCdn } from './contract.ts';
import { subjectAt } from './repairing.ts';

const prepare = (world, offer, selection?) =>
  world.engine.repairs.prepare({ service: world.service, offer, selection }, 'ana');

const restoreIn = ({ report }) => report.offers.find(({ id }) => id.startsWith('restore'));

const problemsIn = ({ report }) =>
  report.resources.flatMap(({ key, differences, findings }) =>
    [...differences, ...findings.filter(({ severity }) => severity !== 'info')].map((one) => subjectOf(key, one)),
  );

const INCIDENTS = {
  'two edits and an addition'(world) {
    world.extra.add();
    world.origin.set('hotfix.example.com');
    world.setting.set(42);
  },
  'damage beside an edit'(world) {
    world.setting.set(42);
    world.damage.make();
  },
  'an outage': (world) => world.switchOff(),
};

for (const [incident, cause] of Object.entries(INCIDENTS))
  onEveryCdn(`after ${incident}, each offer ends exactly what it says it resolves`, async (createWorld) => {
    const drifted = async () => {
      const world = await createWorld();
      await world.scan();
      cause(world);
      return { world, before: await world.scan() };
    };
    const offers = (await drifted()).before.report.offers.filter(({ resolves }) => resolves.length > 0);
    expect(offers).not.toEqual([]);
    for (const { id, resolves } of offers) {
      const { world, before } = await drifted();
      const { status, plan } = await runToEnd(world, await prepare(world, id));
      expect([id, status, plan.resolves]).toEqual([id, 'succeeded', resolves]);
      const left = problemsIn(await world.scan());
      expect(new Set(problemsIn(before).filter((subject) => !left.includes(subject))), id).toEqual(new Set(resolves));
    }
  });

onEveryCdn('a tick that no longer applies stops the whole restore, and says so', async (createWorld) => {
  const world = await createWorld();
  const setting = world.setting.get();
  world.origin.set('hotfix.example.com');
  world.setting.set(42);
  const view = await world.scan();
  const selection = [world.origin.path, world.setting.path].map((path) => subjectAt(view, path));
  world.setting.set(setting);

  const { blocker, plan } = await prepare(world, restoreIn(view).id, selection);

  expect([blocker, plan.steps]).toEqual([expect.stringMatching(/ticked, 1 difference cannot be restored/), []]);
  expect((await prepare(world, restoreIn(view).id, selection.slice(0, 1))).blocker).toBeUndefined();
});

onEveryCdn('what only live has is removed only when chosen, and with the name typed', async (createWorld) => {
  const world = await createWorld();
  world.extra.add();
  const offer = restoreIn(await world.scan());

  const { blocker, plan } = await prepare(world, offer.id);
  expect([offer.resolves, blocker]).toEqual([[], expect.stringMatching(/Nothing is chosen/)]);
  expect(plan.alternatives).toContainEqual({ id: 'restore-all', label: 'Restore every difference, removals included' });

  await expect(world.confirm(await prepare(world, offer.id, offer.selectable))).rejects.toThrow(/name typed/);
  expect(world.extra.isThere()).toBe(true);
  await runToEnd(world, await prepare(world, 'restore-all'));
  expect(world.extra.isThere()).toBe(false);
});

onEveryCdn('a partial restore says what it leaves, and leads to restoring everything', async (createWorld) => {
  const world = await createWorld();
  world.origin.set('hotfix.example.com');
  world.setting.set(42);
  const view = await world.scan();
  const selection = [subjectAt(view, world.setting.path)];

  const { plan } = await prepare(world, restoreIn(view).id, selection);

  expect(plan.effect).toContain('That leaves 1 difference in force.');
  expect(plan.alternatives.map(({ id }) => id)).toContain('restore-all');
  expect((await prepare(world, 'restore-all', selection)).plan.changes).toHaveLength(2);
});
