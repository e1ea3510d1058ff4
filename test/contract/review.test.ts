// A plan is clear only when every change to a CDN resource was judged.
import { expect } from 'vitest';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { HOUR } from '../../src/core/clock.ts';
import { isFullyJudged } from '../../src/core/review.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { blockersOf, bytesOf, connectedTo, previewOf, resource, review } from '../support/review.ts';
import { onEveryCdn } from './contract.ts';

const EVERYTHING = { path: /./ };
const NOT_CLEARED = {
  verdict: 'incomplete',
  skipped: expect.arrayContaining([expect.objectContaining({ blocking: true })]),
};

/** A harmless plan, and the three ways in which it can be reviewed beside a CDN. */
async function setUp(createWorld) {
  const world = await createWorld();
  const plan = planDocument(world.resources(), world.resources());
  const dashboard = (service) => world.engine.service(service, { hours: 1 });
  return {
    world,
    plan,
    directly: () => review(plan, connectedTo(world)),
    throughServer: (more) => review(plan, { dashboard, ...more }),
    onScreen: async () => (await world.engine.reviews.submit('pr-1', bytesOf(plan), 'ci')).review,
  };
}

for (const [name, inject] of Object.entries({
  'answers 401': (fault) => fault.respond(401),
  'answers 403': (fault) => fault.respond(403),
  'answers 503': (fault) => fault.respond(503),
  hangs: (fault) => fault.hang(),
}))
  onEveryCdn(`no plan is cleared while the CDN ${name}`, async (createWorld) => {
    const { world, directly, throughServer, onScreen } = await setUp(createWorld);
    await world.scan();
    for (const reviewed of [directly, throughServer, onScreen]) expect((await reviewed()).verdict).toBe('clear');

    world.restart({ transport: { ...connectedTo(world).transport, timeoutMs: 20 } });
    inject(world.simulator.faults.on(EVERYTHING));
    await world.scan();
    for (const reviewed of [directly, throughServer, onScreen]) expect(await reviewed()).toMatchObject(NOT_CLEARED);
  });

const A_PART = { Fastly: /\/details/, Akamai: /\/rules/, 'Front Door': /\/securityPolicies/ };

onEveryCdn('no plan is cleared beside a service that was only partly read', async (createWorld, cdn) => {
  const { world, directly, throughServer, onScreen } = await setUp(createWorld);
  const mend = world.simulator.faults.on({ path: A_PART[cdn] }).respond(403);
  await world.scan();
  for (const reviewed of [directly, throughServer, onScreen]) expect(await reviewed()).toMatchObject(NOT_CLEARED);

  mend();
  expect((await throughServer(connectedTo(world))).verdict).toBe('clear');
});

onEveryCdn('a scan that is too old clears nothing', async (createWorld) => {
  const { world, throughServer, onScreen } = await setUp(createWorld);
  await world.scan();
  world.clock.advance(HOUR);
  for (const reviewed of [throughServer, onScreen]) expect(await reviewed()).toMatchObject(NOT_CLEARED);
});

onEveryCdn('credentials that are refused count where the dashboard does not watch the service', async (createWorld) => {
  const { world, plan } = await setUp(createWorld);
  world.simulator.faults.on(EVERYTHING).respond(401);
  expect(await review(plan, { ...connectedTo(world), dashboard: async () => undefined })).toMatchObject(NOT_CLEARED);
  expect((await review(plan, { ...connectedTo(world), isOffline: true })).verdict).toBe('clear');
});

onEveryCdn('having no credentials stops no plan, but malformed ones do', async (createWorld) => {
  const { world, plan, throughServer, onScreen } = await setUp(createWorld);
  world.restart({ environment: {} });
  await world.scan();
  for (const result of [await review(plan), await throughServer(), await onScreen()])
    expect([result.verdict, isFullyJudged(result)]).toEqual(['clear', true]);

  const environment = { FASTLY_API_KEY: 'a b', AKAMAI_HOST: 'only.invalid', DRIFTLINE_AZURE_TOKEN: 'a b' };
  expect(await review(plan, { environment })).toMatchObject(NOT_CLEARED);
});

const UNREAD_TYPES = {
  Fastly: [['fastly_ngwaf_workspace_rule'], ['sigsci_site_rule'], ['fastly:index/alert:Alert']],
  Akamai: [['akamai_appsec_waf_mode'], ['akamai:index/dnsRecord:DnsRecord']],
  'Front Door': [
    ['azurerm_frontdoor'],
    ['azurerm_cdn_endpoint'],
    ['azapi_resource', { type: 'Microsoft.Cdn/profiles/endpoints@2024-09-01' }],
    ['azapi_resource_action', { type: 'Microsoft.Cdn/profiles@2024-09-01' }],
    ['azure:frontdoor/firewallPolicy:FirewallPolicy'],
    ['azure-native:cdn:Endpoint'],
    ['azure-native:network/v20210601:FrontDoor'],
  ],
};

/** One that creates it, one that updates it and one that destroys it. */
function plansFor(type, attributes = {}) {
  const [was, becomes] = ['a', 'b'].map((note) => ({ ...attributes, note }));
  if (type.includes(':'))
    return [{ inputs: becomes }, { op: 'update', old: was, inputs: becomes }, { op: 'delete', old: was }].map((step) =>
      previewOf({ type, id: 'x', ...step }),
    );
  const [before, after] = [was, becomes].map((side) => [resource(type, { id: 'x', ...side })]);
  return [planDocument([], after), planDocument(before, after), planDocument(before, [])];
}

onEveryCdn('a change to a type that is not read is not judged', async (_, cdn) => {
  for (const [type, attributes] of UNREAD_TYPES[cdn])
    for (const plan of plansFor(type, attributes)) expect(await review(plan), type).toMatchObject(NOT_CLEARED);
});

onEveryCdn('what stays, is forgotten or belongs to no CDN stops no plan', async (createWorld, cdn) => {
  const before = [...(await createWorld()).resources(), resource(UNREAD_TYPES[cdn][0][0], { id: 'x' })];
  const others = [
    resource('aws_s3_bucket', { id: 'b' }),
    resource('azapi_resource', { id: 'a', type: 'Microsoft.Insights/diagnosticSettings@2021-05-01' }),
  ];
  expect((await review(planDocument([...before, ...others], before))).verdict).toBe('clear');
  const forgetting = planDocument(before, before.slice(0, -1)).replace('["delete"]', '["forget"]');
  expect((await review(forgetting)).verdict).toBe('clear');
});

onEveryCdn('destroying a kind that has no rule is not judged', async (createWorld) => {
  const before = (await createWorld()).resources();
  const providers = PROVIDERS.map((provider) => ({ ...provider, review: { ...provider.review, kinds: {} } }));
  expect(blockersOf(await review(planDocument(before, []), { providers }))).toHaveLength(before.length);
  expect(blockersOf(await review(planDocument(before, [])))).toEqual([]);
});
