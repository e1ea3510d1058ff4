// One live change, seen through each way in which a state can describe the object.
import { expect, it } from 'vitest';
import { action, condition, responseHeader } from '../../../mocks/azure/console/rule-parts.ts';
import { stackExport } from '../../../mocks/formats/pulumi.ts';
import { createAzureWorld } from './world.ts';

const rule = (path, cacheDuration = '1.00:00:00') => ({
  order: 1,
  conditions: [condition('UrlPath', 'BeginsWith', [path], { negateCondition: true })],
  actions: [
    responseHeader('X-Frame-Options', 'DENY'),
    action('RouteConfigurationOverride', {
      cacheConfiguration: {
        cacheBehavior: 'OverrideAlways',
        cacheDuration,
        queryStringCachingBehavior: 'UseQueryString',
        isCompressionEnabled: 'Enabled',
      },
    }),
  ],
});

const RULE_5 = {
  name: 'Frames',
  order: 1,
  behaviour_on_match: 'Continue',
  conditions: [{ request_path: [{ operator: 'NotBeginsWith', values: ['api/'], transforms: null }], request_url: [] }],
  actions: [
    {
      modify_response_header: [{ operator: 'Overwrite', header_name: 'X-Frame-Options', header_value: 'DENY' }],
      route_configuration_override: [
        {
          origin_group: [],
          caching: [
            {
              behaviour: 'OverrideAlways',
              duration: '1.00:00:00',
              compression_enabled: true,
              query_string_behaviour: 'UseQueryString',
              query_string_parameters: null,
            },
          ],
        },
      ],
    },
  ],
};

const PULUMI_CLASSIC = {
  order: 1,
  behaviorOnMatch: 'Continue',
  conditions: { urlPathConditions: [{ operator: 'BeginsWith', negateCondition: true, matchValues: ['api/'] }] },
  actions: {
    responseHeaderActions: [{ headerAction: 'Overwrite', headerName: 'X-Frame-Options', value: 'DENY' }],
    routeConfigurationOverrideAction: {
      cacheBehavior: 'OverrideAlways',
      cacheDuration: '1.00:00:00',
      compressionEnabled: true,
      queryStringCachingBehavior: 'UseQueryString',
    },
  },
};

const terraform = (type, attributes) => (world) =>
  world.writeState({ mode: 'managed', type, name: 'it', provider: 'provider["example"]', instances: [{ attributes }] });

const pulumi = (type, id, outputs, more) => (world) => {
  world.states[0].text = stackExport([
    { urn: `urn:pulumi:prod::edge::${type}::it`, custom: true, type, id, inputs: {}, outputs, ...more },
  ]);
};

const IN_4 = 'changed actions > route_configuration_override_action > cache_duration';
const IN_5 = 'changed actions > route_configuration_override > caching > duration';

it.each([
  ['azurerm 4', () => (world) => world.record(), IN_4],
  ['azurerm 5', (id) => terraform('azurerm_cdn_frontdoor_rule', { id, ...RULE_5 }), IN_5],
  ['azapi', (id) => terraform('azapi_resource', { id, body: JSON.stringify({ properties: rule('api/') }) }), IN_4],
  ['Pulumi azure', (id) => pulumi('azure:cdn/frontdoorRule:FrontdoorRule', id, PULUMI_CLASSIC), IN_4],
  ['Pulumi azure-native', (id) => pulumi('azure-native:cdn/v20210601:Rule', id, rule('api/')), IN_4],
])('compares, restores and recreates a rule of %s', async (_, state, path) => {
  const world = await createAzureWorld();
  const id = world.ids.rule('Security', 'Frames');
  world.account.put(id, { properties: rule('api/') });
  const before = world.live(id);
  state(id)(world);
  expect(new Set((await world.scan()).statuses)).toEqual(new Set(['in-sync']));

  world.account.put(id, { properties: rule('api/', '00:05:00') });
  expect((await world.scan()).paths).toEqual([path]);
  expect((await world.repair('restore')).status).toBe('succeeded');
  expect(world.live(id)).toEqual(before);

  world.account.delete(id);
  expect((await world.repair('restore')).status).toBe('succeeded');
  expect(world.live(id)).toMatchObject(rule('api/'));
});

it('writes a batch rule set as a whole', async () => {
  const world = await createAzureWorld();
  const id = world.ids.ruleSet('Batch');
  const write = (...rules) => world.account.put(id, { properties: { batchMode: true, rules } });
  write({ ruleName: 'Frames', ...rule('api/') });
  terraform('azurerm_cdn_frontdoor_batch_rule_set', { id, name: 'Batch', rule: [RULE_5] })(world);
  expect((await world.scan()).statuses).toEqual(['in-sync']);

  write({ ruleName: 'Frames', ...rule('api/', '00:05:00') });
  expect((await world.scan()).paths).toEqual([IN_5.replace('actions', 'rule > Frames > actions')]);
  expect((await world.repair('restore')).status).toBe('succeeded');
  expect(world.writes()).toEqual(['PUT ruleSets/Batch']);
});

it("reads 3.x's name for an origin's switch", async () => {
  const { ids, account, scan, editResource } = await createAzureWorld();
  editResource(ids.origin('web', 'east'), (origin) =>
    Object.assign(origin, { enabled: null, health_probes_enabled: true }),
  );
  expect((await scan()).paths).toEqual([]);
  account.update(ids.origin('web', 'east'), { enabledState: 'Disabled' });
  expect((await scan()).paths).toEqual(['changed enabled']);
});

it('compares only what an azapi body has', async () => {
  const world = await createAzureWorld();
  const id = world.ids.origin('web', 'east');
  terraform('azapi_resource', { id, body: { value: { properties: { weight: 7 } }, type: [] } })(world);
  world.account.update(id, { weight: 8, priority: 3 });
  expect((await world.scan()).paths).toEqual(['changed weight']);
});

it("honours azure-native's ignoreChanges", async () => {
  const world = await createAzureWorld();
  const id = world.ids.origin('web', 'east');
  pulumi('azure-native:cdn:AFDOrigin', id, world.live(id), { ignoreChanges: ['originHostHeader'] })(world);
  world.account.update(id, { originHostHeader: 'other.example.com', priority: 3 });
  expect((await world.scan()).paths).toEqual(['changed priority']);
});

it("compares a secret's certificate, and not the version that rotates", async () => {
  const world = await createAzureWorld();
  const id = world.ids.secret('cert');
  const secretSource = { id: world.ids.id.replace(/Microsoft\.Cdn.*/, 'Microsoft.KeyVault/vaults/KV/secrets/shop') };
  world.account.put(id, {
    properties: { parameters: { type: 'CustomerCertificate', secretSource, useLatestVersion: true } },
  });
  const naming = (name) => ({
    id,
    secret: [
      { customer_certificate: [{ key_vault_certificate_id: `https://kv.vault.azure.net/certificates/${name}` }] },
    ],
  });
  terraform('azurerm_cdn_frontdoor_secret', naming('shop'))(world);
  expect((await world.scan()).statuses).toEqual(['in-sync']);
  terraform('azurerm_cdn_frontdoor_secret', naming('other'))(world);
  expect((await world.scan()).statuses).toEqual(['drifted']);
});
