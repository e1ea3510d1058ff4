// The lists that a security configuration in state uses.
import { describe, expect, test } from 'vitest';
import { appsecWorld, inPolicy } from './appsec.ts';
import { A, B, LIST_KINDS } from './lists.ts';

describe.for(Object.entries(LIST_KINDS))('a %s that a managed policy uses', ([name, kind]) => {
  const rule = (what) => `akamai/${name.replace(' ', '-')}-${what}`;

  async function worldUsing(details = {}) {
    const world = await appsecWorld();
    const lists = world.akamai[kind.simulated];
    const list = lists.create({ name: 'blocked', ...kind.holding([A]), ...details });
    lists.create({ name: 'unused' }, []);
    world.change(inPolicy(({ firewall }) => firewall.ipControls.blockedIPNetworkLists.networkList.push(list)));
    world.record();
    const own = async () => (await world.scan()).report.resources[0];
    expect((await own()).findings).toEqual([]);
    return Object.assign(world, { lists, list, own });
  }

  test('is a finding on the configuration while it is edited and not activated, or off', async () => {
    const { lists, list, own } = await worldUsing();
    lists.edit(list, kind.holding([A, B]));
    expect((await own()).findings).toMatchObject([
      { rule: rule('not-activated'), severity: 'medium', title: expect.stringContaining('blocked') },
    ]);
    lists.activate(list, 'PRODUCTION');
    expect((await own()).findings).toEqual([]);
    lists.deactivate(list, 'PRODUCTION');
    expect((await own()).findings).toMatchObject([{ rule: rule('not-active'), severity: 'high' }]);
  });

  test('is left to its own report where a state has it', async () => {
    const world = await worldUsing();
    world.writeState(world.recorded, kind.resource(world.lists, world.list));
    world.lists.deactivate(world.list, 'PRODUCTION');
    expect((await world.own()).findings).toEqual([]);
  });

  test('is left to Akamai where it is read-only', async () => {
    const { lists, list, own } = await worldUsing({ readOnly: true });
    lists.edit(list, kind.holding([A, B]));
    expect((await own()).findings).toEqual([]);
  });

  test('is not checked, and says so, where its status is not known', async () => {
    const { lists, own } = await worldUsing();
    lists.statusOn = () => 'SOMETHING_NEW';
    expect((await own()).notCompared).toContainEqual(
      expect.objectContaining({ rules: expect.arrayContaining([rule('not-activated')]) }),
    );
  });
});
