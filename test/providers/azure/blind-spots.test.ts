import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { action, condition } from '../../../mocks/azure/console/rule-parts.ts';
import { managedResource } from '../../../mocks/shared/state-document.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { contentsOf, temporaryFolder } from '../../support/files.ts';
import { createAzureWorld, references } from './world.ts';

const WITHOUT_WAF = 'azure/domain-without-waf';
const rewrite = (destination) => [action('UrlRewrite', { sourcePattern: '/', destination })];
const pulumiSecret = (value) => ({
  '4dabf18193072939515e22adb298388d': '1b47061264138c4ac30d75fd1eb44270',
  plaintext: JSON.stringify(value),
});
const overlay = (id, properties) =>
  managedResource(
    { provider: 'azure/azapi', type: 'azapi_update_resource' },
    { id, resource_id: id, body: JSON.stringify({ properties }) },
  );

/** Makes the state an azure-native stack of one object, as it is live now. */
function recordNative({ account, states }, type, id, edit) {
  const { name, properties, sku } = account.get(id);
  const outputs = structuredClone({ ...properties, sku });
  const resource = { urn: `urn:pulumi:p::p::azure-native:${type}::${name}`, type: `azure-native:${type}`, id, outputs };
  edit(resource);
  states[0].text = JSON.stringify({ version: 3, deployment: { resources: [{ custom: true, ...resource }] } });
}

/** Answers in the simulator's place wherever `answer` gives a response. */
function intercept(world, answer) {
  const fetch = async (request) => (await answer(request.url)) ?? world.azure.fetch(request);
  world.restart({ transport: { clock: world.clock, fetch } });
}

describe('a secret shows as changed, and not its value', () => {
  async function expectHidden(world) {
    const view = await world.scan();
    expect(view.differences).toHaveLength(1);
    expect(JSON.stringify(view)).not.toContain('HUNTER');
  }

  it('deep inside an azure-native property', async () => {
    const world = await createAzureWorld();
    const id = world.ids.rule('Security', 'Frames');
    world.account.force(id, { actions: rewrite('/HUNTER2') });
    recordNative(world, 'cdn:Rule', id, ({ outputs }) => {
      outputs.actions = rewrite(pulumiSecret('/HUNTER2'));
    });
    world.account.force(id, { actions: rewrite('/HUNTER3') });
    await expectHidden(world);
  });

  it('in a set that Terraform marks', async () => {
    const world = await createAzureWorld();
    const id = world.ids.rule('Security', 'Frames');
    const match = (value) => world.account.force(id, { conditions: [condition('RequestUri', 'Contains', [value])] });
    match('key=HUNTER2');
    world.record();
    const mark = ['conditions', 0, 'request_uri_condition', 0, 'match_values', 0].map((value) =>
      value === 0 ? { type: 'index', value: { value, type: 'number' } } : { type: 'get_attr', value },
    );
    world.editResource(id, (_, { instances }) => Object.assign(instances[0], { sensitive_attributes: [mark] }));
    match('key=HUNTER3');
    await expectHidden(world);
  });

  it('in a rewrite that carries a SAS token, which a repair beside it keeps', async () => {
    const world = await createAzureWorld();
    const id = world.ids.rule('Security', 'Frames');
    world.account.force(id, { actions: rewrite('/c?sv=2022&sig=HUNTER2') });
    world.record();
    const [{ parameters }] = rewrite('/c?sv=2022&sig=HUNTER3');
    world.account.force(id, { actions: [action('UrlRewrite', parameters)] });
    await expectHidden(world);

    world.account.force(id, { actions: [action('UrlRewrite', { ...parameters, sourcePattern: '/other' })] });
    const { selectable } = (await world.scan()).report.offers.find((offer) => offer.id === 'restore');
    const pattern = selectable.filter((subject) => subject.includes('source_pattern'));
    expect(await world.repair('restore', pattern)).toMatchObject({ status: 'succeeded' });
    expect(world.live(id).actions).toMatchObject([{ parameters }]);
  });
});

describe('an azapi overlay', () => {
  it("that sets only a domain's certificate is no drift", async () => {
    const world = await createAzureWorld();
    const [id, secret] = [world.ids.domain('www'), { id: world.ids.secret('own') }];
    world.account.force(id, { tlsSettings: { certificateType: 'CustomerCertificate', secret } });
    world.record(overlay(id, { tlsSettings: { secret } }));
    expect((await world.scan()).differences).toEqual([]);
  });

  it('lists the properties that are not compared', async () => {
    const world = await createAzureWorld();
    const properties = { novelty: { scope: 'a' }, loadBalancingSettings: { sampleSize: 4, future: true } };
    world.record(overlay(world.ids.originGroup('web'), properties));
    const { report } = await world.scan();
    expect(report.resources.flatMap(({ notCompared }) => notCompared.map(({ path }) => path.join('.')))).toEqual([
      'body.novelty',
      'body.loadBalancingSettings.future',
    ]);
  });
});

describe('an azure-native stack', () => {
  it('ignores every field of a property in ignoreChanges', async () => {
    const world = await createAzureWorld();
    const { waf } = world.ids;
    world.account.force(waf, { policySettings: { mode: 'Prevention' } });
    recordNative(world, 'frontdoor:Policy', waf, (resource) => {
      resource.ignoreChanges = ['policySettings'];
    });
    world.account.force(waf, { policySettings: { mode: 'Detection', enabledState: 'Disabled' } });
    const [report] = (await world.scan(waf.toLowerCase())).report.resources;
    expect(report.differences).toEqual([]);
    expect(report.ignored.flatMap(({ differences }) => differences)).toHaveLength(2);
  });

  it('from before cipher suites says nothing about them', async () => {
    const world = await createAzureWorld();
    const id = world.ids.domain('www');
    recordNative(world, 'cdn:AFDCustomDomain', id, ({ outputs }) => {
      outputs.tlsSettings = { certificateType: 'ManagedCertificate', minimumTlsVersion: 'TLS12' };
    });
    world.account.force(id, { tlsSettings: { cipherSuiteSetType: 'TLS12_2023' } });
    expect(await world.scan()).toMatchObject({ differences: [], statuses: ['in-sync'] });
  });
});

describe('a WAF policy that is switched off', () => {
  it('is a finding on the profile, which a failed read does not end and its own state excuses', async () => {
    const world = await createAzureWorld();
    world.writeState(world.resources().filter(({ type }) => !type.endsWith('firewall_policy')));
    await world.scan();
    world.account.force(world.ids.waf, { policySettings: { enabledState: 'Disabled' } });
    expect((await world.scan()).rules).toContain(WITHOUT_WAF);

    intercept(world, (url) => (/firewallPolicies/i.test(url) ? Response.json({}, { status: 403 }) : undefined));
    const blind = await world.scan();
    expect(blind.rules).toContain(WITHOUT_WAF);
    expect(JSON.stringify(blind.report)).toContain('is on is not known');

    world.restart();
    world.record();
    expect((await world.scan()).rules).not.toContain(WITHOUT_WAF);
  });
});

describe('reading', () => {
  it('draws no picture while a route cannot be read from state', async () => {
    const world = await createAzureWorld();
    world.editResource(world.ids.route('main', 'site'), (attributes) => Object.assign(attributes, { enabled: 'x' }));
    expect((await world.scan()).report.diagram).toBeUndefined();
  });

  it('stops at a page that links to itself', async () => {
    const world = await createAzureWorld();
    const pages = [];
    intercept(world, (url) =>
      url.includes('/routes?') ? pages.push(url) && Response.json({ value: [], nextLink: url }) : undefined,
    );
    expect((await world.scan()).statuses).toContain('unknown');
    expect(pages.length).toBeLessThan(5);
  });

  it('holds back the requests that were queued when a 429 came', async () => {
    const world = await createAzureWorld();
    for (let index = 0; index < 40; index++) world.account.put(world.ids.ruleSet(`Set${index}`));
    const refused = [];
    intercept(world, async (url) => {
      if (!url.includes('/rules?')) return undefined;
      await new Promise((resolve) => setTimeout(resolve, refused.push(url)));
      return Response.json({}, { status: 429, headers: { 'retry-after': '372' } });
    });
    expect((await world.scan()).statuses).toContain('unknown');
    expect(refused.length).toBeLessThanOrEqual(16);
  });

  it('remembers across a restart that rule sets were reordered', async () => {
    const world = await createAzureWorld();
    const { account, ids } = world;
    const order = (...names) =>
      account.force(ids.route('main', 'site'), { ruleSets: references(...names.map(ids.ruleSet)) });
    account.put(ids.ruleSet('Other'));
    order('Security', 'Other');
    world.record();
    await world.scan();
    order('Other', 'Security');
    await world.scan();
    world.restart();
    await world.scan();
    expect((await world.scan()).rules).toContain('azure/rule-sets-reordered');
    order('Security', 'Other');
    expect((await world.scan()).rules).not.toContain('azure/rule-sets-reordered');
  });
});

it('a value that becomes secret after its repair is left nowhere in the store', async () => {
  const folder = temporaryFolder();
  const world = await createAzureWorld({ database: join(folder, 'store.db') });
  world.account.patch(world.ids.origin('web', 'east'), { properties: { originHostHeader: 'hunter2.example.com' } });
  await world.scan();
  expect(await world.repair('restore')).toMatchObject({ status: 'succeeded' });
  expect(contentsOf(folder)).toContain('hunter2');

  world.restart({ policy: { ...NO_POLICY, secrets: [{ path: ['origin_host_header'] }] } });
  await world.scan();
  await world.store.close();
  expect(contentsOf(folder)).not.toContain('hunter2');
});
