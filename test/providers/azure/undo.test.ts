import { describe, expect, it } from 'vitest';
import { offersUndo } from '../../../src/core/repair/effect.ts';
import { runToEnd } from '../../support/repairs.ts';
import { createAzureWorld, namesIn, references } from './world.ts';

const undoOf = (world, { id }) => world.engine.repairs.prepareUndo(id, 'ben');
const undo = async (world, repair) => runToEnd(world, await undoOf(world, repair));

async function afterRestoringWeight() {
  const world = await createAzureWorld();
  const origin = world.ids.origin('web', 'east');
  world.account.update(origin, { weight: 3 });
  return { world, origin, repair: await world.repair('restore') };
}

describe('the undo of a restore', () => {
  it('keeps an unrelated later change, and can be undone in turn', async () => {
    const { world, origin, repair } = await afterRestoringWeight();
    world.account.update(origin, { priority: 4 });
    const undone = await undo(world, repair);
    expect(undone.plan.needsTypedName).toBe(false);
    expect(world.live(origin)).toMatchObject({ weight: 3, priority: 4 });
    expect((await world.scan()).paths).toEqual(['changed priority', 'changed weight']);

    expect((await undo(world, undone)).status).toBe('succeeded');
    expect(world.live(origin)).toMatchObject({ weight: 50, priority: 4 });
  });

  it.each([
    [9, 'Someone changed weight of origin “east” since'],
    [3, 'nothing to undo'],
  ])('is refused once the value is %d', async (weight, blocker) => {
    const { world, origin, repair } = await afterRestoringWeight();
    world.account.update(origin, { weight });
    expect(await undoOf(world, repair)).toMatchObject({
      blocker: expect.stringContaining(blocker),
      plan: { steps: [] },
    });
  });

  it('does not recreate what someone else deleted first', async () => {
    const world = await createAzureWorld();
    const origin = world.ids.origin('web', 'east');
    world.account.delete(origin);
    const recreation = await world.repair('restore');
    world.azure.faults.on({ method: 'DELETE', path: /origins/, times: 1 }).respond(429);
    const stopped = await undo(world, recreation);
    world.account.delete(origin);
    const deletion = await runToEnd(world, stopped);
    expect([stopped.status, deletion.status]).toEqual(['interrupted', 'succeeded']);
    expect((await undoOf(world, deletion)).blocker).toContain('nothing to undo');
  });

  it('deletes what was recreated, unless that has changed since', async () => {
    const world = await createAzureWorld();
    const { account, ids } = world;
    for (const id of [ids.route('main', 'api'), ids.originGroup('api')]) account.delete(id);
    const repair = await world.repair('restore');
    account.update(ids.origin('api', 'only'), { weight: 7 });
    expect((await undoOf(world, repair)).blocker).toContain('weight of origin “only”');

    account.update(ids.origin('api', 'only'), { weight: 50 });
    const { plan, status } = await undo(world, repair);
    expect(status).toBe('succeeded');
    expect(plan.needsTypedName).toBe(true);
    expect(plan.warnings).toContain('This deletes route “api”.');
    expect(world.writes().slice(3)).toEqual(['DELETE routes/api', 'DELETE origins/only', 'DELETE originGroups/api']);
  });

  it('leaves what someone else put right first', async () => {
    const world = await createAzureWorld();
    const [east, west] = ['east', 'west'].map((name) => world.ids.origin('web', name));
    for (const origin of [east, west]) world.account.update(origin, { weight: 3 });
    world.azure.faults.on({ method: 'PUT', times: 1 }).before(() => world.account.update(west, { weight: 50 }));
    await undo(world, await world.repair('restore'));
    expect([world.live(east).weight, world.live(west).weight]).toEqual([3, 50]);
  });

  it('puts a detached rule set back in its place', async () => {
    const world = await createAzureWorld();
    const { account, ids } = world;
    const route = ids.route('main', 'site');
    account.put(ids.ruleSet('Hotfix'));
    account.update(route, { ruleSets: references(ids.ruleSet('Hotfix'), ids.ruleSet('Security')) });
    const repair = await world.repair('restore-all');
    expect(namesIn(world.live(route).ruleSets)).toEqual(['Security']);
    await undo(world, repair);
    expect(namesIn(world.live(route).ruleSets)).toEqual(['Hotfix', 'Security']);
  });

  it('takes back those of many addresses that are still as the repair left them', async () => {
    const world = await createAzureWorld();
    const { waf } = world.ids;
    const addresses = Array.from({ length: 600 }, (_, index) => `10.0.${index >> 8}.${index & 255}`);
    const block = (matchValue) => {
      const matchConditions = [{ matchVariable: 'RemoteAddr', operator: 'IPMatch', matchValue }];
      const rule = { name: 'Blocked', priority: 1, ruleType: 'MatchRule', action: 'Block', matchConditions };
      world.account.update(waf, { customRules: { rules: [rule] } });
    };
    block(addresses);
    world.record();
    block(addresses.slice(0, 1));
    const repair = await world.repair('restore', undefined, waf.toLowerCase());
    block([...addresses.slice(0, 300), ...addresses.slice(310), '192.0.2.1']);
    await undo(world, repair);
    expect(world.live(waf).customRules.rules[0].matchConditions[0].matchValue).toEqual(['10.0.0.0', '192.0.2.1']);
  });

  it('names the profiles behind a WAF policy that it switches off again', async () => {
    const world = await createAzureWorld();
    const { waf } = world.ids;
    world.account.update(waf, { policySettings: { enabledState: 'Disabled' } });
    await world.scan();
    const undone = await undo(world, await world.repair('restore', undefined, waf.toLowerCase()));
    const { plan } = undone;
    expect(world.live(waf).policySettings.enabledState).toBe('Disabled');
    expect(plan.needsTypedName).toBe(true);
    expect(plan.warnings.join()).toContain('This disables WAF policy');
    expect((await world.engine.views.affectedBy(undone)).services).toMatchObject([{ name: 'shop' }]);
  });
});

describe('the undo of a domain change', () => {
  it('unlinks a domain, and takes it off its security policy', async () => {
    const world = await createAzureWorld();
    const { plan } = await undo(world, await world.repair('link-domains:main/site'));
    expect(plan.needsTypedName).toBe(true);
    expect(plan.warnings.join()).toContain('stops answering on “spare.example.com”');
    const { paths, report } = await world.scan();
    expect([...paths, ...report.resources.flatMap(({ aheadOfState }) => aheadOfState)]).toEqual([]);
  });

  it('switches the default domain on again only with the name typed', async () => {
    const world = await createAzureWorld();
    const route = world.ids.route('main', 'site');
    world.account.update(route, { linkToDefaultDomain: 'Enabled' });
    const prepared = await undoOf(world, await world.repair('disable-default-domain:main/site'));
    expect(prepared.plan.warnings.join()).toContain('switches the default domain on');
    await expect(world.confirm(prepared)).rejects.toThrow('name typed');
    await runToEnd(world, prepared);
    expect(world.live(route).linkToDefaultDomain).toBe('Enabled');
  });

  it('is refused for a deleted domain, in the words that its dialog had', async () => {
    const world = await createAzureWorld();
    const repair = await world.repair('remove-domain:www:link:spare');
    expect(repair.plan.irreversible).toEqual([expect.stringContaining('its validation and its certificate')]);
    expect((await undoOf(world, repair)).blocker).toBe(repair.plan.irreversible[0]);
    expect(offersUndo(repair)).toBe(false);
  });

  it.each(['link:spare', 'default-domain', 'delete-routes'])('rolls back a removal that stopped: %s', async (way) => {
    const world = await createAzureWorld();
    const route = world.ids.route('main', 'site');
    const before = world.live(route);
    world.azure.faults.on({ method: 'DELETE', path: /customDomains/, times: 1 }).respond(429);
    const stopped = await world.repair(`remove-domain:www:${way}`);
    expect(stopped.status).toBe('interrupted');
    expect((await undo(world, stopped)).status).toBe('succeeded');
    expect(world.live(route)).toEqual(before);
    expect(new Set((await world.scan()).statuses)).toEqual(new Set(['in-sync']));
  });
});
