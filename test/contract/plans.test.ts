// Drift that the code has taken on ends as applied, whichever way its plan comes in.
// @module-tag long
import { expect } from 'vitest';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { serviceKey } from '../../src/core/diff/keys.ts';
import { bytesOf, review } from '../support/review.ts';
import { DEV_PUSH_TOKEN, PUSH_TOKEN } from '../support/team.ts';
import { onEveryCdn } from './contract.ts';
import { CI, createTrustWorld, DEV } from './trust.ts';

/** What `review --server` does, with this caller's rights. */
function throughServer(caller, plan) {
  return review(plan, {
    dashboard: ({ provider, id }) => caller.call(`/services/${provider}/${encodeURIComponent(id)}?hours=1`),
    handIn: async (name) => (await caller.send('PUT', `/api/plans/${name}`, { body: plan })).json(),
  });
}

const put = (caller, path, body) => caller.send('PUT', `/api/${path}`, { body });

const WAYS = {
  'review --server': async (world, plan) => throughServer(await world.signIn('ana', 'production-operator'), plan),
  'the Review screen': async (world, plan) => put(await world.signIn('ana', 'operator'), 'reviews/pr-1', plan),
  "a pipeline's review": (world, plan) => put(world.bearer(PUSH_TOKEN), 'reviews/pr-1', plan),
  'a push': (world, plan) => world.push('ci/plan', plan),
};

async function drifted(createWorld, policy = {}) {
  const world = await createTrustWorld(createWorld, policy);
  const original = world.resources();
  await world.scan();
  world.setting.set(42);
  await world.scan();
  const outcomes = async () => {
    await world.engine.idle();
    return (await world.view()).outcomes;
  };
  const record = () => {
    world.writeState(world.resources());
    return world.scan();
  };
  return { world, original, outcomes, record, agreeing: () => planDocument(world.resources(), world.resources()) };
}

for (const [way, give] of Object.entries(WAYS)) {
  onEveryCdn(`a plan that agrees ends absorbed drift, through ${way}`, async (createWorld) => {
    const { world, original, outcomes, record, agreeing } = await drifted(createWorld);
    await record();
    const { prior_state, ...plan } = JSON.parse(agreeing());
    const resources = plan.resource_changes.map(({ change, ...rest }) => ({ ...rest, values: change.before }));
    const sayNothing = [
      planDocument(world.resources(), original),
      planDocument(original, world.resources()),
      planDocument(world.resources(), world.resources(), { errored: true }),
      planDocument(world.resources(), world.resources(), { timestamp: '2001-01-01T00:00:00Z' }),
      JSON.stringify({ ...plan, resource_changes: [], prior_state: { values: { root_module: { resources } } } }),
    ];
    for (const other of sayNothing) {
      await give(world, other);
      expect((await world.scan()).outcomes).toEqual(['open']);
    }

    await give(world, agreeing());
    expect(await outcomes()).toEqual(['applied']);
    expect((await world.engine.views.audit()).entries).toContainEqual(
      expect.objectContaining({ action: 'plan.agreed', service: serviceKey(world.service) }),
    );
    const { verdicts, report } = await world.view();
    expect([verdicts.health, report.offers.flatMap(({ resolves }) => resolves)]).toEqual(['in-sync', []]);
  });

  onEveryCdn(`a plan from before the apply ends the drift when state follows, through ${way}`, async (createWorld) => {
    const { world, original, record } = await drifted(createWorld);
    await give(world, planDocument(world.resources(), world.resources(), { stored: original }));
    world.restart();
    expect((await world.scan()).outcomes).toEqual(['open']);
    expect((await record()).outcomes).toEqual(['applied']);
  });
}

onEveryCdn('a plan for a third value ends the drift when that is applied', async (createWorld) => {
  const { world, original, record } = await drifted(createWorld);
  const before = world.resources();
  world.setting.set(55);
  const plan = planDocument(before, world.resources(), { stored: original });
  world.setting.set(42);
  await WAYS['the Review screen'](world, plan);
  world.setting.set(55);
  expect((await record()).outcomes).toEqual(['applied']);
});

onEveryCdn('a later plan of the same name takes its word back', async (createWorld) => {
  const { world, original, record } = await drifted(createWorld);
  for (const after of [world.resources(), original])
    await WAYS['the Review screen'](world, planDocument(world.resources(), after, { stored: original }));
  expect((await record()).outcomes).toEqual(['open']);
});

onEveryCdn('a plan ends nothing for someone with no right to the service', async (createWorld) => {
  const { world, outcomes, record, agreeing } = await drifted(createWorld);
  await record();
  expect((await world.push('dev/plan', agreeing())).warnings).toEqual([expect.stringContaining('no right')]);
  await put(world.bearer(DEV_PUSH_TOKEN), 'reviews/pr-1', agreeing());
  await throughServer(await world.signIn('vi', 'viewer'), agreeing());
  const outsider = await put(await world.signIn('sam', 'staging-operator'), 'plans/pr-1', agreeing());
  expect(await outsider.json()).toEqual({ states: [], gaps: [], warnings: [] });
  expect((await world.scan()).outcomes).toEqual(['open']);

  world.configure({ pushSources: [CI, { ...DEV, owns: [world.name] }] });
  await world.push('dev/plan', agreeing());
  expect(await outcomes()).toEqual(['applied']);
});

onEveryCdn(
  "with no labels, any pipeline's plan speaks for a listed state and none for another's",
  async (createWorld) => {
    const { world, outcomes, record, agreeing } = await drifted(createWorld, { labels: {} });
    await record();
    await world.push('dev/plan', agreeing());
    expect(await outcomes()).toEqual(['applied']);

    const pushing = await createTrustWorld(createWorld, { labels: {} });
    pushing.states = [];
    await pushing.push('ci/edge');
    pushing.setting.set(42);
    await pushing.scan();
    pushing.clock.advance(3_600_000);
    await pushing.scan();
    await pushing.push('ci/edge', pushing.edited({ serial: 99, resources: pushing.resources() }));
    const plan = planDocument(pushing.resources(), pushing.resources());
    await pushing.push('dev/plan', plan);
    expect((await pushing.scan()).outcomes).toEqual(['open']);
    await pushing.push('ci/plan', plan);
    expect((await pushing.view()).outcomes).toEqual(['applied']);
  },
);

onEveryCdn("a review goes by the server's states, and not by copies of them", async (createWorld) => {
  const { world, original, record, agreeing } = await drifted(createWorld);
  await record();
  await world.push('dev/copy');
  world.states.push({ name: 'prod.backup.tfstate', text: world.good });
  await world.scan();
  const viewer = await world.signIn('vi', 'viewer');

  const current = await throughServer(viewer, agreeing());
  expect(current.caveats).toEqual([]);
  expect(JSON.stringify(current.skipped)).not.toMatch(/state/);
  expect((await world.engine.reviews.submit('pr-1', bytesOf(agreeing()), 'ana')).review.caveats).toEqual([]);
  expect((await throughServer(viewer, planDocument(original, original))).caveats).toContainEqual({
    kind: 'stale',
    message: expect.stringContaining('not made from prod.tfstate'),
  });
});
