import { describe, expect, test } from 'vitest';
import { serviceKey, subjectOf } from '../../src/core/diff/keys.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { scrubOlderStore } from '../../src/engine/scrub/older-store.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { akamai } from './cdns/akamai.ts';
import { frontDoor } from './cdns/azure.ts';
import { fastly } from './cdns/fastly.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';
import { reachableRepairs, restore, subjectAt, tryToRun } from './repairing.ts';

const NEVER_SERVED = 'typo.example.com';

const openIn = ({ episodes }) =>
  episodes.filter(({ endedAt }) => !endedAt).map(({ problem }) => problem.rule ?? problem.path.at(-1));

async function runEveryRepair(world) {
  for (const repair of await reachableRepairs(world)) await tryToRun(world, repair);
}

describe('an apply that fails', () => {
  onEveryCdn('is a finding with its differences, and no drift', async (createWorld) => {
    const world = withChannels(await createWorld());
    await world.scan();
    world.messages();

    world.failApply(NEVER_SERVED);
    await world.scan();
    const view = await world.scan();

    expect(view.verdicts).toEqual({ health: 'flagged', serving: 'yes', matchesState: 'no' });
    expect(view.differences).toMatchObject([{ path: world.origin.path, state: NEVER_SERVED }]);
    expect(view.episodes).toMatchObject([
      { problem: { rule: 'apply-incomplete', severity: 'medium', message: expect.stringMatching(/Apply again/) } },
    ]);
    expect(view.report.unrepairable).toEqual([
      { subject: subjectAt(view, world.origin.path), reason: expect.stringMatching(/never served.*Apply again/) },
    ]);
    expect(world.messages().map(({ title }) => title)).toEqual([expect.stringMatching(/Apply incomplete/)]);
    expect(world.pages()).toEqual([]);
  });

  onEveryCdn('is never finished by a repair, while real drift beside it is repaired', async (createWorld) => {
    const world = await createWorld();
    const [origin, setting] = [world.origin.get(), world.setting.get()];
    await world.scan();
    world.failApply(NEVER_SERVED);
    await world.scan();
    world.setting.set(42);

    expect(openIn(await world.scan()).sort()).toEqual(['apply-incomplete', world.setting.path.at(-1)].sort());
    await runEveryRepair(world);

    expect([world.origin.get(), world.setting.get()]).toEqual([origin, setting]);
    expect(openIn(await world.scan())).toEqual(['apply-incomplete']);
  });

  onEveryCdn('ends when the code is reverted, and nothing is absorbed', async (createWorld) => {
    const world = await createWorld();
    const { text } = world.states[0];
    await world.scan();
    world.failApply(NEVER_SERVED);
    await world.scan();

    world.states[0].text = JSON.stringify({ ...JSON.parse(text), serial: ++world.serial });
    const view = await world.scan();

    expect(view).toMatchObject({ verdicts: { health: 'in-sync' }, outcomes: ['reverted'] });
    expect(view.report.offers.filter(({ node }) => !node)).toEqual([]);
  });

  onEveryCdn('ends as applied when the next one works', async (createWorld) => {
    const world = await createWorld();
    await world.scan();
    world.failApply('new.example.com');
    await world.scan();

    world.origin.set('new.example.com');
    world.writeState(world.resources());

    expect(await world.scan()).toMatchObject({ verdicts: { health: 'in-sync' }, outcomes: ['applied'] });
  });

  onEveryCdn('is known through failed reads, a restart and a second failure', async (createWorld) => {
    const world = await createWorld();
    await world.scan();
    const blindly = async (act) => {
      const mend = world.simulator.faults.on({ path: /./ }).respond(403);
      act();
      expect((await world.scan()).verdicts.health).toBe('unknown');
      await world.scan();
      mend();
      world.restart();
      return world.scan();
    };

    expect(openIn(await blindly(() => world.failApply(NEVER_SERVED)))).toEqual(['apply-incomplete']);
    expect(openIn(await blindly(() => {}))).toEqual(['apply-incomplete']);
    expect(openIn(await blindly(() => world.failApply('other-typo.example.com')))).toEqual(['apply-incomplete']);
  });

  onEveryCdn('hides no later edit of the same field, and never becomes its earlier value', async (createWorld) => {
    const world = await createWorld();
    const origin = world.origin.get();
    await world.scan();
    world.failApply(NEVER_SERVED);
    await world.scan();
    world.origin.set('hotfix.example.com');

    expect(openIn(await world.scan()).sort()).toEqual(['apply-incomplete', world.origin.path.at(-1)].sort());
    await runEveryRepair(world);
    expect(world.origin.get()).not.toBe(NEVER_SERVED);

    world.origin.set('hotfix.example.com');
    await world.scan();
    world.writeState(world.resources());
    await world.scan();
    await tryToRun(world, await restore(world, world.origin.path));
    expect(world.origin.get()).toBe(origin);
  });
});

onEveryCdn('an apply that worked and was rolled back by hand is drift', async (createWorld) => {
  const world = await createWorld();
  const origin = world.origin.get();
  await world.scan();
  world.origin.set('new.example.com');
  world.writeState(world.resources());
  await world.scan();

  world.origin.set(origin);

  expect(openIn(await world.scan())).toEqual([world.origin.path.at(-1)]);
  await tryToRun(world, await restore(world, world.origin.path));
  expect(world.origin.get()).toBe('new.example.com');
});

test('a resource that state gained and Front Door never had is not made by a repair', async () => {
  const world = await frontDoor.createWorld();
  await world.scan();

  const ruleSet = world.part();
  world.account.delete(world.ids.ruleSet('Extra'));
  world.writeState(world.resources(), ruleSet);
  const view = await world.scan();

  expect(view.verdicts.health).toBe('flagged');
  expect(openIn(view)).toEqual(['apply-incomplete']);
  await runEveryRepair(world);
  expect(world.simulator.requests.writes()).toEqual([]);
});

describe.each([fastly, akamai])('with versions, as on $name,', ({ createWorld }) => {
  test('a failed apply is known at first sight, as it must be for a check', async () => {
    const world = await createWorld();
    const origin = world.origin.get();
    world.failApply(NEVER_SERVED);

    expect(openIn(await world.scan())).toEqual(['apply-incomplete']);
    await runEveryRepair(world);
    expect(world.origin.get()).toBe(origin);
  });
});

test('an item that a failed apply left in state is not written to Fastly', async () => {
  const world = await fastly.createWorld();
  world.writeState(world.part(), world.resources());
  await world.scan();

  world.editState(({ items }) => Object.assign(items, { beta: 'never' }));

  expect(openIn(await world.scan())).toEqual(['apply-incomplete']);
  await runEveryRepair(world);
  expect(world.writes()).toEqual([]);
});

describe('a failed apply that the earlier release took for drift', () => {
  async function asItWasStored(createWorld) {
    const world = await createWorld();
    const { text } = world.states[0];
    await world.scan();
    world.failApply(NEVER_SERVED);
    const { episodes, differences, report } = await world.scan();
    const [{ resource }, [difference]] = [episodes[0], differences];
    const problem = { ...difference, type: 'difference' };
    const drift = { ...episodes[0], problem, subject: subjectOf(resource, difference) };
    const store = (episode) => world.store.episodes.save(serviceKey(report), [episode]);
    await store(drift);
    await world.store.services.rewriteSnapshots(serviceKey(report), (one) => ({
      ...one,
      resources: one.resources.map(({ unapplied: _, ...rest }) => ({ ...rest, findings: [] })),
    }));
    return Object.assign(world, {
      async absorb() {
        world.states[0].text = JSON.stringify({ ...JSON.parse(text), serial: ++world.serial });
        await store({ ...drift, absorbed: difference, absorbedAt: world.clock.now() });
      },
      async upgrade() {
        const parts = { providers: PROVIDERS, mask: createMask(new Uint8Array(32)), now: world.clock.now() };
        await scrubOlderStore(world.store, parts);
        world.restart();
        return world.scan();
      },
    });
  }

  onEveryCdn('is known for what it is after the upgrade', async (createWorld) => {
    const world = await asItWasStored(createWorld);
    expect(openIn(await world.upgrade())).toEqual(['apply-incomplete']);
  });

  onEveryCdn('is not restored although state has absorbed it', async (createWorld) => {
    const world = await asItWasStored(createWorld);
    await world.absorb();
    expect((await world.upgrade()).verdicts.health).toBe('in-sync');
  });
});
