import { describe, expect, it } from 'vitest';
import { action } from '../../../mocks/azure/console/rule-parts.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { createAzureWorld } from './world.ts';

/** Prepares a restore of only what concerns the route "api". */
async function prepareRoute(world) {
  const { offers } = (await world.scan()).report;
  const { selectable } = offers.find(({ id }) => id === 'restore');
  return world.prepare(
    'restore',
    selectable.filter((subject) => subject.includes('routes/api')),
  );
}

describe('what a restored route needs', () => {
  async function withoutRouteAndGroup() {
    const world = await createAzureWorld();
    const { account, ids } = world;
    for (const id of [ids.route('main', 'api'), ids.originGroup('api'), ids.domain('api'), ids.domain('spare')])
      account.delete(id);
    return world;
  }

  it('comes along and is shown, and nothing else does', async () => {
    const world = await withoutRouteAndGroup();
    const { status, plan } = await world.confirm(await prepareRoute(world));
    expect(status).toBe('succeeded');
    expect(plan.changes.map(({ resource, neededBecause }) => [resource.split('/').at(-1), neededBecause])).toEqual([
      ['api', 'route “api” uses it'],
      ['api', 'route “api” uses it'],
      ['only', 'route “api” needs an enabled origin in origin group “api”'],
      ['api', undefined],
    ]);
    expect(world.account.has(world.ids.domain('spare'))).toBe(false);
  });

  it('is an obstacle when it is held', async () => {
    const world = await withoutRouteAndGroup();
    const { episodes } = await world.scan();
    const { id } = episodes.find(({ resource }) => resource.endsWith('origingroups/api'));
    await world.engine.holds.place({ episode: id, reason: 'Moving', until: 'change' }, 'ana');
    const { blocker, plan } = await prepareRoute(world);
    expect(blocker).toMatch(/needs origin group “api”.*held/);
    expect(plan.steps).toEqual([]);
  });

  it('is an obstacle when it is ignored', async () => {
    const ignores = [{ path: ['enabled'], reason: 'A controller sets it.' }];
    const world = await createAzureWorld({ policy: { ...NO_POLICY, ignores } });
    world.account.delete(world.ids.route('main', 'api'));
    world.account.update(world.ids.origin('api', 'only'), { enabledState: 'Disabled' });
    expect((await prepareRoute(world)).blocker).toMatch(/needs origin “only”.*ignored/);
  });
});

it('a restore that Azure would refuse says why when it is prepared, and cannot be run', async () => {
  const world = await createAzureWorld();
  const { account, ids } = world;
  const original = structuredClone(world.live(ids.route('main', 'api')));
  account.update(ids.route('main', 'api'), { patternsToMatch: ['/v1/*'] });
  account.put(ids.route('main', 'squatter'), { properties: original });
  const prepared = await prepareRoute(world);
  expect(prepared.blocker).toMatch(/route “api” and route “squatter” would both match the same path/);
  expect(prepared.plan.steps).toEqual([]);
  await expect(world.confirm(prepared, { typedName: 'shop' })).rejects.toThrow(/both match/);
  expect(world.writes()).toEqual([]);
});

describe('a secret', () => {
  const masking = (...paths) => ({ policy: { ...NO_POLICY, secrets: paths.map((path) => ({ path })) } });

  it('that the configuration names is written in its own type', async () => {
    const world = await createAzureWorld(masking(['weight'], ['cache', 'query_strings']));
    const route = world.ids.route('main', 'site');
    const origin = world.ids.origin('web', 'east');
    world.account.update(route, { cacheConfiguration: { queryParameters: 'SECRET-a,SECRET-b' } });
    world.record();
    world.account.update(route, { cacheConfiguration: { queryParameters: 'SECRET-c' } });
    world.account.update(origin, { weight: 3 });
    const repair = await world.repair('restore');
    expect(repair.status).toBe('succeeded');
    expect(repair.plan.secretsFromState).toHaveLength(2);
    expect(world.live(route).cacheConfiguration.queryParameters).toBe('SECRET-a,SECRET-b');
    expect(world.live(origin).weight).toBe(50);
    expect(JSON.stringify(repair)).not.toContain('SECRET');
  });

  it('that would hide a default domain being switched on is not written', async () => {
    const world = await createAzureWorld(masking(['link_to_default_domain']));
    const route = world.ids.route('main', 'site');
    world.account.update(route, { linkToDefaultDomain: 'Enabled' });
    world.record();
    world.account.update(route, { linkToDefaultDomain: 'Disabled' });
    const { unrepairable } = (await world.scan()).report;
    expect(unrepairable).toMatchObject([{ reason: expect.stringContaining('link_to_default_domain is masked') }]);
  });

  it('that a refresh overwrote cannot be restored, and the report says why', async () => {
    const world = await createAzureWorld();
    const send = (value) =>
      world.account.update(world.ids.rule('Security', 'Frames'), {
        actions: [action('ModifyRequestHeader', { headerAction: 'Overwrite', headerName: 'X-Key', value })],
      });
    send('SECRET-1');
    world.record();
    send('SECRET-2');
    await world.scan();
    world.record();
    const { unrepairable } = (await world.scan()).report;
    expect(unrepairable).toMatchObject([{ reason: expect.stringContaining('state no longer has') }]);
  });
});

it('says why nothing is offered while part of the profile is unread', async () => {
  const world = await createAzureWorld();
  world.account.update(world.ids.origin('web', 'east'), { weight: 3 });
  world.azure.faults.on({ path: /ruleSets/i }).respond(403);
  const { offers, unrepairable } = (await world.scan()).report;
  expect(offers).toEqual([]);
  expect(unrepairable).toMatchObject([{ reason: expect.stringMatching(/is unread.*HTTP 403/) }]);
});

it('runs one repair at a time on a shared WAF policy', async () => {
  const world = await createAzureWorld();
  const { waf } = world.ids;
  world.account.update(waf, { policySettings: { mode: 'Detection' } });
  const prepare = () => world.prepare('restore', undefined, waf.toLowerCase());
  const both = [await prepare(), await prepare()];
  const outcomes = await Promise.allSettled(both.map((repair) => world.confirm(repair)));
  expect(outcomes.filter(({ value }) => value?.status === 'succeeded')).toHaveLength(1);
  expect(world.writes()).toHaveLength(1);
});
