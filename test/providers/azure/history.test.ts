// @module-tag long
import { describe, expect, it } from 'vitest';
import { associationResource, overlayResource } from '../../../mocks/azure/terraform.ts';
import { DAY, MINUTE } from '../../../src/core/time/clock.ts';
import { tap } from '../../support/connected.ts';
import { ARM, createAzureWorld, references } from './world.ts';

const LAG_MS = 2 * MINUTE;

async function watching(options) {
  const world = await createAzureWorld(options);
  const cdn = tap(world);
  await cdn.scan();
  const start = world.clock.now();
  /** The events since then, once the log has caught up, each with the resource that it is put down to. */
  const edits = async (id) => {
    world.clock.advance(LAG_MS);
    const { resources } = cdn.service(id);
    return (await cdn.records(start, id)).events.map(({ summary, by, resource }) => [
      summary,
      by,
      resources.find(({ key }) => key === resource)?.type,
    ]);
  };
  return { world, cdn, start, edits, ...world };
}

function send({ azure }, method, id, body, caller) {
  const headers = { authorization: `Bearer ${azure.addToken({ caller })}` };
  return azure.fetch(
    new Request(`${ARM}${id}?api-version=2025-04-15`, { method, headers, body: JSON.stringify(body) }),
  );
}

describe('the Activity Log', () => {
  it('gives one event for each write or delete, with its caller and resource, across pages', async () => {
    const { account, ids, clock, edits, azure } = await watching();
    azure.settings.pageSize = 2;
    account.as('dana@example.com').update(ids.origin('web', 'east'), { weight: 5 });
    clock.advance(1000);
    account.as('marco@example.com').delete(ids.domain('spare'));
    clock.advance(1000);
    account.as('marco@example.com').put(ids.ruleSet('Hotfix'));
    expect(await edits()).toEqual([
      ['Wrote origin “east”', 'dana@example.com', 'azurerm_cdn_frontdoor_origin'],
      ['Deleted domain “spare”', 'marco@example.com', 'azurerm_cdn_frontdoor_custom_domain'],
      ['Wrote rule set “Hotfix”', 'marco@example.com', undefined],
    ]);
  });

  it('dates a long write from its start, leaves out one that failed or still runs, and keeps no body', async () => {
    const { world, cdn, ids, clock, azure, start } = await watching({ settings: { operationMs: 5 * MINUTE } });
    azure.failNextOperation(/west$/);
    for (const name of ['east', 'west'])
      await send(world, 'PATCH', ids.origin('web', name), { properties: { weight: 777 } }, 'pipeline');
    clock.advance(LAG_MS);
    expect((await cdn.records(start)).events).toEqual([]);
    clock.advance(5 * MINUTE);
    const { events } = await cdn.records(start);
    expect(events).toEqual([
      {
        id: expect.any(String),
        at: start,
        kind: 'edit',
        summary: 'Wrote origin “east”',
        by: 'pipeline',
        resource: expect.stringMatching(/origins\/east$/),
      },
    ]);
    expect((await cdn.records(start + MINUTE)).events.map(({ id }) => id)).toEqual([events[0].id]);
  });

  it("keeps a WAF policy's edits, and a neighbour's, off the profile", async () => {
    const { account, ids, edits } = await watching();
    account.as('dana@example.com').update(ids.waf, { policySettings: { mode: 'Detection' } });
    account.createProfile({ name: 'shop2' });
    expect(await edits()).toEqual([]);
    expect(await edits(ids.waf.toLowerCase())).toEqual([
      ['Wrote WAF policy “shopwaf”', 'dana@example.com', 'azurerm_cdn_frontdoor_firewall_policy'],
    ]);
  });

  it("puts a route's edit on the resource that shows its differences", async () => {
    const { world, cdn, account, ids, clock, edits } = await watching();
    const [site, api] = ['site', 'api'].map((name) => ids.route('main', name));
    world.writeState(
      world.resources().filter(({ instances }) => instances[0].attributes.id !== api),
      overlayResource(site, { properties: { httpsRedirect: 'Enabled' } }, { name: 'redirect' }),
      associationResource(account, ids.domain('api')),
    );
    await cdn.scan();
    account.update(site, { httpsRedirect: 'Disabled' });
    clock.advance(1000);
    account.update(api, { customDomains: references(ids.domain('spare')) });
    const { report } = await cdn.scan();
    const drifted = report.resources.filter(({ differences }) => differences.length > 0).map(({ type }) => type);
    expect(drifted).toEqual(['azurerm_cdn_frontdoor_route', 'azurerm_cdn_frontdoor_custom_domain_association']);
    expect((await edits()).map(([, , type]) => type)).toEqual(drifted);
  });

  it('is asked for no more than the 90 days that it has', async () => {
    const { cdn, account, ids, clock } = await watching();
    expect((await cdn.records(0)).events.length).toBeGreaterThan(10);
    clock.advance(91 * DAY);
    account.delete(ids.domain('spare'));
    clock.advance(LAG_MS);
    expect((await cdn.records(0)).events).toMatchObject([{ summary: 'Deleted domain “spare”' }]);
  });

  it('is done without when the role lacks it, and the permission is named', async () => {
    const { world, account, ids, azure } = await watching();
    const environment = { DRIFTLINE_AZURE_TOKEN: azure.addToken({ readsActivity: false }), DRIFTLINE_AZURE_URL: ARM };
    const cdn = tap(world, { environment });
    account.update(ids.origin('web', 'east'), { weight: 5 });
    expect((await world.scan()).paths).toEqual(['changed weight']);
    expect(await cdn.records()).toEqual({
      events: [],
      versions: [],
      notes: [expect.stringContaining('Microsoft.Insights/eventtypes/values/read')],
    });
  });

  it('is not followed to a next page on another origin', async () => {
    const { world, azure, clock } = await watching();
    const origins = new Set();
    const fetch = (request, init) => {
      const url = new URL(request.url ?? request);
      origins.add(url.origin);
      return url.pathname.endsWith('/values')
        ? Response.json({ value: [], nextLink: `https://elsewhere.invalid${url.pathname}` })
        : azure.fetch(request, init);
    };
    const cdn = tap(world, { transport: { fetch: async (...given) => fetch(...given), clock } });
    await cdn.scan();
    await expect(cdn.records()).rejects.toThrow('another address');
    expect([...origins]).toEqual([ARM]);
  });
});

describe('the history stamp', () => {
  const movesIn = async (cdn, scans) => {
    const stamps = new Set();
    for (let scan = 0; scan < scans; scan++) stamps.add((await cdn.scan()).historyStamp);
    return stamps.size - 1;
  };

  it('moves every ten minutes while all is quiet, and reads no log itself', async () => {
    const { cdn, azure } = await watching();
    expect([await movesIn(cdn, 19), await movesIn(cdn, 21)]).toEqual([0, 1]);
    expect(azure.requests.all().filter(({ path }) => path.includes('eventtypes'))).toEqual([]);
  });

  it('moves with the profile, and then each minute while the log catches up', async () => {
    const { cdn, account, ids } = await watching();
    const before = (await cdn.scan()).historyStamp;
    account.update(ids.origin('web', 'east'), { weight: 5 });
    expect((await cdn.scan()).historyStamp).not.toBe(before);
    expect([await movesIn(cdn, 19), await movesIn(cdn, 19)]).toEqual([9, 0]);
  });
});

it('a reorder of rule sets while Driftline is stopped is one event, and no drift', async () => {
  const { world, account, ids, clock, store } = await watching();
  const order = (...names) =>
    account.force(ids.route('main', 'site'), { ruleSets: references(...names.map(ids.ruleSet)) });
  account.put(ids.ruleSet('Other'));
  order('Security', 'Other');
  world.record();
  await world.scan();
  // As when a mask widens.
  await store.archive.drop(`azure:${world.service.id}`);
  await world.scan();
  const stopped = clock.now();
  order('Other', 'Security');
  tap(world);
  expect(await world.scan()).toMatchObject({ paths: [], rules: expect.arrayContaining(['azure/rule-sets-reordered']) });
  const cdn = tap(world);
  await cdn.scan();
  expect((await cdn.records(stopped)).events).toMatchObject([
    { kind: 'edit', summary: 'Reordered the rule sets of route “site”', path: ['rule_set_order'] },
  ]);
});

it('each resource has the table that its fields follow', async () => {
  const { cdn } = await watching();
  for (const resource of [...cdn.services.values()].flatMap(({ resources }) => resources)) {
    const fields = Object.keys(resource.fields.entries).filter((name) => name !== 'id');
    expect(Object.keys(cdn.provider.tableOf(resource))).toEqual(expect.arrayContaining(fields));
  }
});

it('an episode gets its author once the log has caught up', async () => {
  const world = await createAzureWorld();
  const { account, ids, engine } = world;
  const authors = async () => {
    await world.scan();
    await engine.history.catchUp();
    return (await world.view()).episodes
      .filter(({ problem }) => problem.type === 'difference')
      .map(({ cause }) => cause?.by);
  };
  await authors();
  world.clock.advance(1000);
  account.as('dana@example.com').update(ids.origin('web', 'east'), { weight: 5 });
  expect(await authors()).toEqual([undefined]);
  world.clock.advance(LAG_MS);
  expect(await authors()).toEqual(['dana@example.com']);
});
