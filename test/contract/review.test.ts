// A plan is clear only when every change to a CDN resource was judged.

import { expect, test } from 'vitest';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { isFullyJudged } from '../../src/core/review/review.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { planRules } from '../../src/providers/kit/hazards/check-plan.ts';
import { defineKinds } from '../../src/providers/kit/kinds.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { blockersOf, bytesOf, connectedTo, previewOf, resource, review } from '../support/review.ts';
import { akamai } from './cdns/akamai.ts';
import { fastly } from './cdns/fastly.ts';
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
  const dashboard = (service) => world.engine.views.service(service, { hours: 1 });
  return {
    world,
    plan,
    directly: (given = plan) => review(given, connectedTo(world)),
    throughServer: (given = plan, more = {}) => review(given, { dashboard, ...more }),
    onScreen: async (given = plan) => (await world.engine.reviews.submit('pr-1', bytesOf(given), 'ci')).review,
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
  const { world, plan, directly, throughServer, onScreen } = await setUp(createWorld);
  const mend = world.simulator.faults.on({ path: A_PART[cdn] }).respond(403);
  await world.scan();
  for (const reviewed of [directly, throughServer, onScreen]) expect(await reviewed()).toMatchObject(NOT_CLEARED);

  mend();
  expect((await throughServer(plan, connectedTo(world))).verdict).toBe('clear');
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
  Fastly: [['fastly_tsig_key'], ['sigsci_site_rule'], ['fastly:index/user:User']],
  Akamai: [['akamai_appsec_slow_post'], ['akamai:index/gtmDomain:GtmDomain']],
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

test.each(['aws_cloudfront_distribution', 'aws:cloudfront/distribution:Distribution', 'cloudflare_ruleset'])(
  'a change to a CDN that has no provider is not judged: %s',
  async (type) => {
    for (const plan of plansFor(type)) expect(await review(plan)).toMatchObject(NOT_CLEARED);
  },
);

onEveryCdn('what stays, is forgotten or belongs to no CDN stops no plan', async (createWorld, cdn) => {
  const before = [...(await createWorld()).resources(), resource(UNREAD_TYPES[cdn][0][0], { id: 'x' })];
  const others = [
    resource('aws_s3_bucket', { id: 'b' }),
    resource('cloudflare_r2_bucket', { id: 'c' }),
    resource('azapi_resource', { id: 'a', type: 'Microsoft.Insights/diagnosticSettings@2021-05-01' }),
  ];
  expect((await review(planDocument([...before, ...others], before))).verdict).toBe('clear');
  const forgetting = planDocument(before, before.slice(0, -1)).replace('["delete"]', '["forget"]');
  expect((await review(forgetting)).verdict).toBe('clear');
});

onEveryCdn('destroying a kind that has no rule is not judged', async (createWorld) => {
  const before = (await createWorld()).resources();
  const providers = PROVIDERS.map((provider) => ({
    ...provider,
    review: planRules(defineKinds({}), { ...provider.review, rules: [] }),
  }));
  expect(blockersOf(await review(planDocument(before, []), { providers }))).toHaveLength(before.length);
  expect(blockersOf(await review(planDocument(before, [])))).toEqual([]);
});

const undoneIn = ({ hazards }) => hazards.filter(({ rule }) => rule === 'outside-change-undone');

/** Leaves state as a failed apply does, and gives the plan that tries again once `meanwhile` has happened. */
async function retryOfFailedApply(world, meanwhile = () => {}) {
  await world.scan();
  world.failApply('new.example.com');
  await world.scan();
  const stored = JSON.parse(world.states[0].text).resources;
  meanwhile();
  await world.scan();
  return planDocument(world.resources(), stored, { stored });
}

onEveryCdn('applying again after a failed apply undoes no hotfix', async (createWorld, cdn) => {
  const { world, throughServer, directly, onScreen } = await setUp(createWorld);
  const plan = await retryOfFailedApply(world);
  // A version tells which side moved. Front Door has none, and only Fastly's plans show that it stayed the same.
  const unwatched = { Fastly: [directly, review], Akamai: [directly], 'Front Door': [] }[cdn];
  for (const reviewed of [throughServer, onScreen, ...unwatched])
    expect(await reviewed(plan)).toMatchObject({ verdict: 'clear' });
});

onEveryCdn('applying again after a failed apply is told of a hotfix made since', async (createWorld) => {
  const { world, throughServer, directly, onScreen } = await setUp(createWorld);
  const plan = await retryOfFailedApply(world, () => world.origin.set('hotfix.example.com'));
  for (const reviewed of [throughServer, onScreen, directly, review])
    expect(undoneIn(await reviewed(plan))).toContainEqual(expect.objectContaining({ path: world.origin.path }));
});

/** Holds the finding over some damage, and reviews a plan that takes the damage back and one that leaves it. */
async function expectHoldToCount(createWorld, { isInState }) {
  const { world, throughServer, onScreen } = await setUp(createWorld);
  const sound = world.resources();
  world.damage.make();
  const damaged = world.resources();
  if (isInState) world.writeState(damaged);
  const { episodes } = await world.scan();
  const stored = isInState ? damaged : sound;
  const mending = planDocument(damaged, sound, { stored });
  expect(undoneIn(await onScreen(mending)).filter(({ severity }) => severity === 'critical')).toEqual([]);

  const episode = episodes.find(({ problem }) => problem.rule === world.damage.rule).id;
  await world.engine.holds.place({ episode, reason: 'Under attack', until: 'change' }, 'Dana');
  for (const reviewed of [throughServer, onScreen]) {
    expect(undoneIn(await reviewed(mending))[0]).toMatchObject({
      severity: 'critical',
      message: expect.stringContaining('Under attack'),
    });
    expect(undoneIn(await reviewed(planDocument(damaged, damaged, { stored })))).toEqual([]);
  }
}

onEveryCdn('a plan that overwrites a value under a held finding is critical', (createWorld) =>
  expectHoldToCount(createWorld, { isInState: false }),
);

// Front Door's finding is about differing from state.
test.each([fastly, akamai])('that is so where state agrees with the held value: $name', ({ createWorld }) =>
  expectHoldToCount(createWorld, { isInState: true }),
);
