import { describe, expect, it } from 'vitest';
import { action } from '../../../mocks/azure/console/rule-parts.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { createAzureWorld, namesIn, references } from './world.ts';

const covered = (world) => namesIn(world.live(world.ids.securityPolicy('edge')).parameters.associations[0].domains);
const choices = ({ plan }) => plan.alternatives.map(({ id }) => id);

async function withDriftedWeight(options) {
  const world = await createAzureWorld(options);
  const origin = world.ids.origin('web', 'east');
  world.account.update(origin, { weight: 3 });
  await world.scan();
  return Object.assign(world, { origin });
}

it('never proposes removing a domain as the cure for its finding', async () => {
  const { account, ids, scan } = await createAzureWorld();
  account.setValidation(ids.domain('spare'), 'Rejected');
  const { rules, report } = await scan();
  expect(rules).toContain('azure/domain-validation-failed');
  expect(report.offers.find(({ id }) => id === 'remove-domain:spare').resolves).toEqual([]);
});

describe('a domain repair, where something else owns', () => {
  const ignoring = (...path) => createAzureWorld({ policy: { ...NO_POLICY, ignores: [{ path, reason: 'Theirs.' }] } });

  it("a security policy's domains, links without it and says so", async () => {
    const world = await ignoring('security_policies');
    const { status, plan } = await world.repair('link-domains:main/site');
    expect([status, world.writes()]).toEqual(['succeeded', ['PUT routes/site']]);
    expect(plan.warnings.join()).toMatch(/No WAF protects “spare.example.com”.*security policy “edge”/);
  });

  it.each([
    ['security_policies', 'remove-domain:www'],
    ['cdn_frontdoor_custom_domain_ids', 'link-domains:main/site'],
    ['link_to_default_domain', 'disable-default-domain:main/site'],
  ])('%s, cannot write that', async (field, offer) => {
    const world = await ignoring(field);
    world.account.update(world.ids.route('main', 'site'), { linkToDefaultDomain: 'Enabled' });
    expect(await world.prepare(offer)).toMatchObject({
      blocker: expect.stringContaining('is ignored'),
      plan: { steps: [] },
    });
  });
});

it('stops at once while Azure still holds a reference to a domain, and can be finished later', async () => {
  const world = await createAzureWorld();
  const { azure, clock } = world;
  let stoppedAt: number;
  await world.scan();
  world.account.update(world.ids.route('main', 'site'), { linkToDefaultDomain: 'Enabled' });
  azure.faults.on({ method: 'DELETE', path: /customDomains/, times: 1 }).after(() => {
    stoppedAt = clock.now();
    void world.engine.stop();
  });
  const { id } = await world.repair('remove-domain:www');
  expect(clock.now() - stoppedAt).toBeLessThanOrEqual(5000);
  expect(world.writes().filter((write) => write.startsWith('DELETE'))).toHaveLength(1);

  clock.advance(600_000);
  world.restart();
  await world.engine.recover();
  await world.engine.idle();
  const interrupted = await world.engine.repairs.get(id);
  expect((await world.confirm(interrupted, { typedName: 'shop' })).status).toBe('succeeded');
  expect(world.account.has(world.ids.domain('www'))).toBe(false);
});

describe('incident 4', () => {
  async function onDefaultDomain(options) {
    const world = await createAzureWorld(options);
    const route = world.ids.route('main', 'site');
    world.account.update(route, { customDomains: [], linkToDefaultDomain: 'Enabled' });
    return Object.assign(world, { route });
  }

  it('links a lost domain, and leaves the default domain as it is', async () => {
    const world = await onDefaultDomain();
    expect((await world.repair('link-domains:main/site')).status).toBe('succeeded');
    expect((await world.scan()).paths).toEqual(['changed link_to_default_domain']);
  });

  it('links and disables the default domain in one write, which keeps the origin path', async () => {
    const world = await onDefaultDomain();
    await world.scan();
    expect((await world.repair('disable-default-domain:main/site')).status).toBe('succeeded');
    expect(world.writes()).toEqual(['PUT routes/site']);
    expect(world.live(world.route)).toMatchObject({ originPath: '/site', linkToDefaultDomain: 'Disabled' });
    expect((await world.scan()).outcomes).toEqual(['repaired', 'repaired', 'repaired', 'repaired']);
  });

  it('explains why a route with no domain cannot lose its default one, and offers the domains', async () => {
    const world = await onDefaultDomain();
    world.record();
    const impossible = await world.prepare('disable-default-domain:main/site');
    expect(impossible.blocker).toContain('no custom domain');
    await expect(world.confirm(impossible, { typedName: 'shop' })).rejects.toThrow('no custom domain');
    expect(choices(impossible)).toEqual([
      'disable-default-domain:main/site:spare',
      'disable-default-domain:main/site:www',
    ]);

    const { status, plan } = await world.repair('disable-default-domain:main/site:spare');
    expect(status).toBe('succeeded');
    expect(covered(world)).toContain('spare');
    expect(plan.aheadOfState.map(({ codeChange }) => codeChange).join('\n')).toContain(
      'cdn_frontdoor_custom_domain_ids = [azurerm_cdn_frontdoor_custom_domain.spare.id]',
    );
    const view = await world.scan();
    expect(view).toMatchObject({ paths: [], outcomes: [] });
    expect(view.offers).not.toContain('restore');
  });

  it('removes a domain from routes and policies first, and retries while partners refer to it', async () => {
    const world = await createAzureWorld({ settings: { partnersMs: 60_000 } });
    const route = world.ids.route('main', 'site');
    world.account.update(route, { customDomains: references(world.ids.domain('www'), world.ids.domain('spare')) });
    world.record();
    await world.scan();
    await expect(world.confirm(await world.prepare('remove-domain:www'))).rejects.toThrow('name typed');

    expect((await world.repair('remove-domain:www')).status).toBe('succeeded');
    expect(world.writes().slice(0, 4)).toEqual([
      'PUT routes/site',
      'PUT securityPolicies/edge',
      'DELETE customDomains/www',
      'DELETE customDomains/www',
    ]);
    expect(world.account.has(world.ids.domain('www'))).toBe(false);
    expect(world.live(route).linkToDefaultDomain).toBe('Disabled');
    await world.scan();
    const view = await world.scan();
    expect(new Set(view.statuses)).toEqual(new Set(['in-sync']));
    expect(view.outcomes).toEqual([]);
  });

  it('raises no alarm about its own steps when a scan falls between them', async () => {
    const world = await createAzureWorld();
    await world.scan();
    world.azure.faults.on({ method: 'PUT', path: /securityPolicies/, times: 1 }).respond(429);
    const stopped = await world.repair('remove-domain:www:link:spare');
    expect(stopped.status).toBe('interrupted');
    expect((await world.scan()).paths).toEqual([]);
    expect((await world.confirm(stopped)).status).toBe('succeeded');
  });

  it("switches the default domain on for a route's last domain only when that is chosen", async () => {
    const world = await createAzureWorld();
    const impossible = await world.prepare('remove-domain:www');
    expect(impossible.plan.steps).toEqual([]);
    expect(choices(impossible)).toEqual([
      'remove-domain:www:link:spare',
      'remove-domain:www:default-domain',
      'remove-domain:www:delete-routes',
    ]);

    const { status, plan } = await world.repair('remove-domain:www:default-domain');
    expect(status).toBe('succeeded');
    expect(plan.warnings.join()).toContain('switches the default domain on');
    expect((await world.scan()).outcomes).toEqual([]);
  });
});

describe('Restore', () => {
  it('detaches a rule set from the portal only when that is ticked', async () => {
    const world = await createAzureWorld();
    world.account.update(world.ids.route('main', 'api'), { ruleSets: references(world.ids.ruleSet('Security')) });
    const unticked = await world.prepare('restore');
    expect(unticked.plan.steps).toEqual([]);
    expect((await world.repair('restore', unticked.plan.selectable)).status).toBe('succeeded');
    expect(world.live(world.ids.route('main', 'api')).ruleSets).toEqual([]);
  });

  it('notes swapped rule sets, and keeps their order, the cache and unknown properties', async () => {
    const world = await createAzureWorld();
    const { account, ids } = world;
    const route = ids.route('main', 'site');
    account.put(ids.ruleSet('Delivery'));
    const order = references(ids.ruleSet('Delivery'), ids.ruleSet('Security'));
    account.update(route, { ruleSets: order, cacheConfiguration: { queryStringCachingBehavior: 'UseQueryString' } });
    world.record();
    await world.scan();
    account.force(route, { ruleSets: order.toReversed(), grpcState: 'Enabled' });
    expect(await world.scan()).toMatchObject({ paths: [], outcomes: ['open'] });

    const before = world.live(route);
    account.update(route, { forwardingProtocol: 'HttpOnly' });
    expect((await world.repair('restore')).status).toBe('succeeded');
    expect(world.live(route)).toEqual(before);
  });

  it('recreates a deleted route, group and origin in the order that works', async () => {
    const world = await createAzureWorld();
    const { account, ids } = world;
    for (const id of [ids.route('main', 'api'), ids.originGroup('api')]) account.delete(id);
    expect((await world.repair('restore')).status).toBe('succeeded');
    expect(world.writes()).toEqual(['PUT originGroups/api', 'PUT origins/only', 'PUT routes/api']);
    expect(new Set((await world.scan()).statuses)).toEqual(new Set(['in-sync']));
  });

  it('keeps a live secret that is not ticked, and restores it from state when it is', async () => {
    const world = await createAzureWorld();
    const rule = world.ids.rule('Security', 'Frames');
    const sending = (value) => [
      action('ModifyRequestHeader', { headerAction: 'Overwrite', headerName: 'X-Key', value }),
    ];
    world.account.update(rule, { actions: sending('SECRET-1') });
    world.record();
    world.account.update(rule, { actions: sending('SECRET-2'), order: 5 });
    const { selectable } = (await world.prepare('restore')).plan;
    const first = await world.repair('restore', selectable.slice(0, 1));
    expect(world.live(rule)).toMatchObject({ order: 1, actions: sending('SECRET-2') });

    const second = await world.repair('restore');
    expect(second.plan.irreversible.join()).toContain('holds a secret');
    expect(world.live(rule)).toMatchObject({ order: 1, actions: sending('SECRET-1') });
    expect(JSON.stringify([first, second])).not.toContain('SECRET');
  });

  it('leaves what is ignored', async () => {
    const world = await withDriftedWeight({
      policy: { ...NO_POLICY, ignores: [{ path: ['weight'], reason: 'A controller sets it.' }] },
    });
    world.account.update(world.origin, { priority: 4 });
    await world.repair('restore');
    expect(world.live(world.origin)).toMatchObject({ weight: 3, priority: 1 });
  });

  it('restores a value that a refresh absorbed, ahead of state', async () => {
    const world = await withDriftedWeight();
    world.record();
    await world.scan();
    const { plan } = await world.repair('restore');
    expect(world.live(world.origin).weight).not.toBe(3);
    expect(plan.aheadOfState[0].codeChange).toContain(`weight = ${world.live(world.origin).weight}`);
  });

  it('names every profile that shares a WAF policy', async () => {
    const world = await createAzureWorld();
    const { waf } = world.ids;
    const blog = world.account.createProfile({
      name: 'blog',
      endpoints: { main: {} },
      securityPolicies: { edge: { waf, endpoints: ['main'] } },
    });
    world.account.update(waf, { policySettings: { ...world.live(waf).policySettings, enabledState: 'Disabled' } });
    world.account.force(waf, { securityPolicyLinks: references(blog.securityPolicy('edge')) });
    const repair = await world.repair('restore', undefined, waf.toLowerCase());
    expect(repair.status).toBe('succeeded');
    expect(repair.plan.warnings.join()).toContain('also protects “blog”.');
    expect((await world.engine.views.affectedBy(repair)).services).toMatchObject([{ name: 'shop' }]);
  });
});

describe('a write', () => {
  it('is not sent when its field changes after the confirmation', async () => {
    const world = await withDriftedWeight();
    world.azure.faults
      .on({ path: /origins\/east/, times: 1 })
      .before(() => world.account.update(world.origin, { weight: 4 }));
    expect(await world.repair('restore')).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('changed after'),
    });
    expect(world.writes()).toEqual([]);
  });

  it('fails when its operation does', async () => {
    const world = await withDriftedWeight();
    world.azure.failNextOperation(/east/);
    expect(await world.repair('restore')).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('then failed'),
    });
  });

  it('fails when someone overwrites it', async () => {
    const world = await withDriftedWeight({ settings: { synchronous: true } });
    world.azure.faults
      .on({ method: 'PUT', path: /east/ })
      .after(() => world.account.update(world.origin, { weight: 4 }));
    expect(await world.repair('restore')).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('does not show'),
    });
  });

  it('is sent once when its answer is lost', async () => {
    const world = await withDriftedWeight();
    world.azure.faults.on({ method: 'PUT', path: /east/ }).disconnect({ afterEffect: true });
    expect((await world.repair('restore')).status).toBe('succeeded');
    expect(world.writes()).toHaveLength(1);
  });

  it('is followed by the object itself when the role may not poll', async () => {
    const world = await withDriftedWeight();
    world.azure.faults.on({ path: /operationresults/i }).respond(403);
    expect((await world.repair('restore')).status).toBe('succeeded');
  });

  it('is held back while another change is under way', async () => {
    const world = await withDriftedWeight();
    world.account.force(world.origin, { provisioningState: 'Updating' });
    expect((await world.repair('restore')).status).toBe('interrupted');
    expect(world.writes()).toEqual([]);
  });
});

it('offers and makes a domain change on each of 200 routes', async () => {
  const names = Array.from({ length: 200 }, (_, index) => `r${index}`);
  const each = (make) => Object.fromEntries(names.map((name) => [name, make(name)]));
  const build = (account) =>
    account.createProfile({
      name: 'large',
      domains: each((name) => `${name}.example.com`),
      originGroups: { web: { origins: { east: 'east.example.com' } } },
      endpoints: { main: each((name) => ({ originGroup: 'web', domains: [name], patternsToMatch: [`/${name}/*`] })) },
    });
  const world = await createAzureWorld({ build });
  const routes = names.map((name) => world.ids.route('main', name));
  for (const route of routes) world.account.update(route, { linkToDefaultDomain: 'Enabled' });

  const { offers, report } = await world.scan();

  const expected = names.flatMap((name) => [`disable-default-domain:main/${name}`, `remove-domain:${name}`]);
  expect([new Set(offers), report.notes]).toEqual([new Set([...expected, 'restore']), []]);
  expect((await world.repair('disable-default-domain:main/r199')).status).toBe('succeeded');
  expect(world.writes()).toEqual(['PUT routes/r199']);
});
