import { describe, expect, test } from 'vitest';
import { action } from '../../../mocks/azure/console/rule-parts.ts';
import { resourceOf } from '../../../mocks/azure/terraform/resources.ts';
import { planDocument, UNTIL_APPLY } from '../../../mocks/shared/plan-document.ts';
import {
  addressOf,
  blockersOf,
  briefly,
  bytesOf,
  changed,
  connectedTo,
  hazardsOf,
  previewOf,
  resource,
  review,
  without,
} from '../../support/review.ts';
import { createAzureWorld } from './world.ts';

const DOMAINS = 'cdn_frontdoor_custom_domain_ids';
const TAKEN = ['high azure/not-unique'];

async function shop() {
  const world = await createAzureWorld();
  const { ids, account } = world;
  const like = (id, attributes) =>
    changed([resourceOf(account, id, { name: 'new' })], id, { id: UNTIL_APPLY, name: 'new', ...attributes })[0];
  const named = {
    site: ids.route('main', 'site'),
    api: ids.route('main', 'api'),
    east: ids.origin('web', 'east'),
    web: ids.originGroup('web'),
    www: ids.domain('www'),
    frames: ids.rule('Security', 'Frames'),
    profile: ids.id,
    waf: ids.waf,
  };
  return { world, ids, like, named, ...named, before: world.resources() };
}

const LIMIT = {
  name: 'Limit',
  enabled: true,
  priority: 1,
  action: 'Block',
  type: 'RateLimitRule',
  rate_limit_threshold: 10,
};
const tls = (more) => ({ tls: [{ certificate_type: 'ManagedCertificate', ...more }] });
const suite = (type) => tls({ cipher_suite: [{ type }] });
const forwarding = (forwarding_protocol, https_redirect_enabled) => ({ forwarding_protocol, https_redirect_enabled });
const override = (forwarding_protocol) => ({
  actions: [{ route_configuration_override_action: [{ forwarding_protocol }] }],
});

test.each([
  ['site', { https_redirect_enabled: true }, { https_redirect_enabled: false }, 'high azure/https-redirect-removed'],
  ['site', forwarding('HttpsOnly', true), forwarding('HttpOnly', true), 'high azure/tls-weakened'],
  ['site', forwarding('HttpsOnly', false), forwarding('MatchRequest', false), 'high azure/tls-weakened'],
  ['site', forwarding('HttpsOnly', true), forwarding('MatchRequest', true), undefined],
  ['site', {}, { cdn_frontdoor_rule_set_ids: [] }, 'medium azure/security-header-removed'],
  ['site', {}, { enabled: false }, 'high azure/domain-unrouted'],
  ['site', {}, { patterns_to_match: ['/shop/*'] }, 'medium azure/domain-unrouted'],
  ['frames', override('HttpsOnly'), override('HttpOnly'), 'high azure/tls-weakened'],
  [
    'east',
    { certificate_name_check_enabled: true },
    { certificate_name_check_enabled: false },
    'high azure/tls-weakened',
  ],
  ['east', { private_link: [{ location: 'westeurope' }] }, { private_link: [] }, 'high azure/protection-removed'],
  ['web', { health_probe: [{ path: '/' }] }, { health_probe: [] }, 'medium azure/protection-removed'],
  ['www', tls({ minimum_version: 'TLS12' }), tls({ minimum_version: 'TLS10' }), 'high azure/tls-weakened'],
  ['www', suite('TLS12_2023'), suite('TLS12_2022'), 'medium azure/tls-weakened'],
  [
    'profile',
    { log_scrubbing_rule: [{ match_variable: 'RequestUri' }] },
    { log_scrubbing_rule: [] },
    'medium azure/protection-removed',
  ],
  ['waf', { log_scrubbing: [{ enabled: true }] }, { log_scrubbing: [] }, 'medium azure/protection-removed'],
  [
    'waf',
    { custom_rule: [LIMIT] },
    { custom_rule: [{ ...LIMIT, rate_limit_threshold: 99 }] },
    'medium azure/waf-weakened',
  ],
])('%s from %j to %j, and back', async (name, from, to, hazard) => {
  const { before, named } = await shop();
  const [strict, loose] = [from, to].map((edit) => changed(before, named[name], edit));
  expect(await hazardsOf(strict, loose)).toEqual(hazard ? [hazard] : []);
  expect(await hazardsOf(loose, strict)).toEqual([]);
});

test('a rule can take over the redirect to HTTPS, and is then needed', async () => {
  const { before, site, frames } = await shop();
  const byRoute = changed(without(before, frames), site, { https_redirect_enabled: true });
  const byRule = changed(changed(before, site, { https_redirect_enabled: false }), frames, {
    actions: [{ url_redirect_action: [{ redirect_protocol: 'Https' }] }],
    conditions: [{ request_scheme_condition: [{ match_values: ['HTTP'] }] }],
  });
  expect(await hazardsOf(byRoute, byRule)).toEqual([]);
  expect(await hazardsOf(byRule, without(byRule, frames))).toEqual(['high azure/https-redirect-removed']);
});

test('a route can go while another answers its paths, and leaves a gap when it is replaced', async () => {
  const { world, before, api, www } = await shop();
  const narrow = changed(before, api, { [DOMAINS]: [www], patterns_to_match: ['/api/*'] });
  expect(await hazardsOf(narrow, without(narrow, api))).toEqual([]);
  const replaced = [addressOf(resourceOf(world.account, api))];
  expect(await hazardsOf(before, changed(before, api, { id: UNTIL_APPLY }), { replaced })).toEqual([
    'medium azure/domain-unrouted',
  ]);
});

describe('what Azure wants unique', () => {
  test('the order of a rule in its set, in the end and on the way', async () => {
    const { ids, before, frames, like } = await shop();
    const second = ids.rule('Security', 'Second');
    const ordered = (a, b) => [...changed(before, frames, { order: a }), like(frames, { id: second, order: b })];
    expect(await hazardsOf(ordered(1, 2), ordered(2, 2))).toEqual(TAKEN);
    expect(await hazardsOf(ordered(1, 2), ordered(2, 1))).toEqual(TAKEN);
    expect(await hazardsOf(ordered(1, 2), ordered(2, 3))).toEqual(['medium azure/not-unique']);
    expect(await hazardsOf(ordered(1, 2), ordered(1, 3))).toEqual([]);
    expect(await hazardsOf(before, [...before, like(frames)])).toEqual(TAKEN);
  });

  test('the order in a batch, and the priority of a WAF rule', async () => {
    const { ids, before, waf } = await shop();
    const batch = (order) => [
      resource('azurerm_cdn_frontdoor_batch_rule_set', {
        id: ids.ruleSet('Batch'),
        rule: [
          { name: 'a', order: 1 },
          { name: 'b', order },
        ],
      }),
    ];
    const limits = (priority) => changed(before, waf, { custom_rule: [LIMIT, { ...LIMIT, name: 'Other', priority }] });
    for (const numbered of [batch, limits]) {
      expect(await hazardsOf(numbered(2), numbered(1))).toEqual(TAKEN);
      expect(await hazardsOf(numbered(2), numbered(3))).toEqual([]);
    }
  });

  test("a domain's host name, and a security policy's domains and WAF policy", async () => {
    const { ids, before, www, like } = await shop();
    expect(await hazardsOf(before, [...before, like(www)])).toEqual(TAKEN);
    expect(await hazardsOf(before, [...before, like(www, { host_name: 'new.example.com' })])).toEqual([]);
    const withPolicy = (cdn_frontdoor_firewall_policy_id, cdn_frontdoor_domain_id) => {
      const firewall = [{ cdn_frontdoor_firewall_policy_id, association: [{ domain: [{ cdn_frontdoor_domain_id }] }] }];
      return hazardsOf(before, [...before, like(ids.securityPolicy('edge'), { security_policies: [{ firewall }] })]);
    };
    expect(await withPolicy(ids.waf, ids.domain('api'))).toEqual(TAKEN);
    expect(await withPolicy(`${ids.waf}2`, www)).toEqual(TAKEN);
    expect(await withPolicy(`${ids.waf}2`, ids.domain('api'))).toEqual([]);
  });

  test('a name', async () => {
    const { before, east, waf, like } = await shop();
    expect(await hazardsOf(before, [...before, like(east, { name: 'EAST' })])).toEqual(TAKEN);
    expect(await hazardsOf(before, [...before, like(east), { ...like(east), name: 'twin' }])).toEqual(TAKEN);
    expect(await hazardsOf(before, [...without(before, east), like(east, { name: 'east' })])).toEqual([
      'medium azure/not-unique',
    ]);
    expect(await hazardsOf(before, [...before, like(waf, { name: 'shopwaf' })])).toEqual(['medium azure/not-unique']);
    expect(await hazardsOf(before, [...before, like(waf)])).toEqual([]);
  });
});

describe('a route that only the portal has', () => {
  async function judged(plan, { world, before, api }) {
    world.writeState(without(before, api));
    await world.scan();
    const dashboard = (service) => world.engine.views.service(service, { hours: 1 });
    const onScreen = await world.engine.reviews.submit('pr-1', bytesOf(plan), 'ci');
    return [await review(plan, connectedTo(world)), await review(plan, { dashboard }), onScreen.review].map(briefly);
  }

  test('keeps its domain from being deleted', async () => {
    const setUp = await shop();
    const managed = without(setUp.before, setUp.api);
    const plan = planDocument(managed, without(managed, setUp.ids.domain('api')));
    expect(await judged(plan, setUp)).toEqual(Array(3).fill(['high azure/deleted-while-referenced']));
    expect((await review(plan)).skipped).toContainEqual(
      expect.objectContaining({ check: expect.stringContaining('no state manages') }),
    );
  });

  test('conflicts with a new one, in a plan that has nothing else', async () => {
    const setUp = await shop();
    const plan = planDocument([], [setUp.like(setUp.api)]);
    expect(await judged(plan, setUp)).toEqual(Array(3).fill(['high azure/route-conflict']));
    setUp.world.azure.faults.on({ path: /\/routes/ }).respond(403);
    expect(blockersOf(await review(plan, connectedTo(setUp.world)))).toHaveLength(1);
  });
});

test.each(['rule', 'batch rule set'])('a %s that only the portal has keeps its origin group', async (holder) => {
  const { world, ids, web, east } = await shop();
  const { account } = world;
  const [group, origin, ruleSet] = [ids.originGroup('spare'), ids.origin('spare', 'east'), ids.ruleSet('Portal')];
  account.put(group, { properties: account.get(web).properties });
  account.put(origin, { properties: account.get(east).properties });
  const managed = world.resources();
  const originGroupOverride = { originGroup: { id: group }, forwardingProtocol: 'HttpsOnly' };
  const rule = { order: 1, actions: [action('RouteConfigurationOverride', { originGroupOverride })] };
  const batch = { batchMode: true, rules: [{ ruleName: 'Spare', ...rule }] };
  account.put(ruleSet, { properties: holder === 'rule' ? {} : batch });
  if (holder === 'rule') account.put(ids.rule('Portal', 'Spare'), { properties: rule });

  const plan = planDocument(managed, without(managed, group, origin));
  expect(briefly(await review(plan, connectedTo(world)))).toEqual(['high azure/deleted-while-referenced']);
});

describe('new resources of azure-native and azapi', () => {
  const onDomain = (id) => ({
    customDomains: id ? [{ id }] : [],
    linkToDefaultDomain: 'Disabled',
    patternsToMatch: ['/*'],
  });
  const ROUTE = 'Microsoft.Cdn/profiles/afdEndpoints/routes@2024-09-01';

  test('a route of azure-native', async () => {
    const { ids, www } = await shop();
    const place = { resourceGroupName: ids.id.split('/')[4], profileName: 'shop', endpointName: 'main' };
    const old = { ...place, routeName: 'site', ...onDomain(www) };
    const type = 'azure-native:cdn:Route';
    const site = { op: 'same', type, name: 'site', id: ids.route('main', 'site'), old, inputs: old };
    const beside = (domain) => review(previewOf(site, { type, inputs: { ...place, ...onDomain(domain) } }));
    expect(briefly(await beside(www))).toEqual(['high azure/route-conflict']);
    expect(briefly(await beside(undefined))).toEqual(['high azure/route-without-domain']);
    expect(await beside(ids.domain('spare'))).toMatchObject({ verdict: 'clear', unsupported: [] });
  });

  test('a route of azapi', async () => {
    const { ids, before, www } = await shop();
    const made = (body, parent_id = ids.endpoint('main')) =>
      review(
        planDocument(before, [
          ...before,
          resource('azapi_resource', { id: UNTIL_APPLY, type: ROUTE, name: 'new', parent_id, body }),
        ]),
      );
    const route = (domain) => ({ properties: { ...onDomain(domain), supportedProtocols: ['Https'] } });
    expect(briefly(await made(route(www)))).toEqual(['high azure/route-conflict']);
    expect(briefly(await made(route(undefined), UNTIL_APPLY))).toEqual(['high azure/route-without-domain']);
    for (const body of [route(ids.domain('spare')), UNTIL_APPLY])
      expect(await made(body)).toMatchObject({ verdict: 'clear', unsupported: [] });
  });

  test('an overlay is judged by what it sets, and only leaves state when it is destroyed', async () => {
    const { before: plain, site } = await shop();
    const before = changed(plain, site, { https_redirect_enabled: true });
    const overlay = (properties) => [
      ...before,
      resource('azapi_update_resource', { id: site, resource_id: site, type: ROUTE, body: { properties } }),
    ];
    const [off, on] = ['Disabled', 'Enabled'].map((httpsRedirect) => overlay({ httpsRedirect }));
    expect(await hazardsOf(before, off)).toEqual(['high azure/https-redirect-removed']);
    expect((await review(planDocument(on, before))).verdict).toBe('clear');
    expect(blockersOf(await review(planDocument(on, overlay({ grpcState: 'Enabled' }))))).toEqual([
      expect.stringContaining('grpcState'),
    ]);
    const unknown = await review(planDocument(on, overlay(UNTIL_APPLY)));
    expect([unknown.hazards, blockersOf(unknown)]).toEqual([[], []]);
  });
});
