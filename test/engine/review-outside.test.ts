// What a review makes of changes outside the code, of states, and of what a dashboard knows.

import { describe, expect, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform/service.ts';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { managedResource, stateDocument } from '../../mocks/shared/state-document.ts';
import { verdictInWords } from '../../src/core/review/review.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { memorySource } from '../../src/sources/memory.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { briefly, bytesOf, changed, hazardsOf, review } from '../support/review.ts';
import { createWorld, EAST } from '../support/world.ts';

const VCL = 'fastly_service_vcl';

/** Dana lowers a weight in the console. The code still has the old one. */
async function hotfixed(options) {
  const world = await createWorld(options);
  const stored = [serviceResource(world.account, 'shop')];
  await world.scan();
  world.clock.advance(10_000);
  world.account.as('Dana').change('shop', { backend: [{ name: EAST, weight: 9 }] });
  const live = [serviceResource(world.account, 'shop')];
  await world.scan();
  await world.engine.history.catchUp();
  return {
    world,
    stored,
    live,
    undoing: planDocument(live, stored, { stored }),
    submit: async (plan) => (await world.engine.reviews.submit('pr-1', bytesOf(plan), 'ci')).review,
    hold: async () =>
      world.engine.holds.place(
        { episode: (await world.view()).episodes[0].id, reason: 'East is sick', until: 'change' },
        'Dana',
      ),
  };
}

describe('an outside change that the apply undoes', () => {
  test("has its field's severity, from the plan alone", async () => {
    const { undoing, stored, live } = await hotfixed();
    expect((await review(undoing)).hazards).toMatchObject([
      { rule: 'outside-change-undone', severity: 'high', path: ['backend', EAST, 'weight'] },
    ]);
    expect(await hazardsOf(live, changed(live, VCL, { default_ttl: 5 }), { stored })).toEqual([]);
  });

  test('names its author, from the CDN or from the dashboard', async () => {
    const { world, undoing, submit } = await hotfixed();
    const environment = { FASTLY_API_KEY: world.fastly.token, FASTLY_API_URL: 'https://fastly.invalid' };
    const direct = await review(undoing, { environment, transport: { fetch: world.fastly.fetch, clock: world.clock } });
    world.fastly.requests.clear();
    for (const { hazards, caveats } of [direct, await submit(undoing)])
      expect([hazards, caveats]).toMatchObject([[{ message: expect.stringContaining('by Dana') }], []]);
    expect(world.fastly.requests.all()).toEqual([]);
  });

  test('is critical when it is held, even after a refresh has hidden it', async () => {
    const { world, stored, live, undoing, submit, hold } = await hotfixed();
    await hold();
    expect((await submit(undoing)).hazards).toMatchObject([
      { severity: 'critical', message: expect.stringContaining('East is sick') },
    ]);
    world.clock.advance(HOUR);
    world.writeState();
    await world.scan();
    const afterRefresh = planDocument(live, stored);
    expect(briefly(await review(afterRefresh))).toEqual([]);
    expect(briefly(await submit(afterRefresh))).toEqual(['critical outside-change-undone']);
  });

  test('is critical when a held deactivation is undone', async () => {
    const { world, live, submit } = await hotfixed();
    world.account.deactivate('shop');
    const outage = (await world.scan()).episodes.find(({ severity }) => severity === 'critical');
    await world.engine.holds.place({ episode: outage.id, reason: 'Under attack', until: 'change' }, 'Dana');
    expect(briefly(await submit(planDocument(live, changed(live, VCL, { default_ttl: 5 }))))).toEqual([
      'critical fastly/service-reactivated',
    ]);
  });

  test('is critical when a held deletion is undone', async () => {
    const world = await createAzureWorld();
    const stored = world.resources();
    await world.scan();
    world.account.delete(world.ids.origin('web', 'east'));
    const { episodes } = await world.scan();
    await world.engine.holds.place({ episode: episodes[0].id, reason: 'East is sick', until: 'change' }, 'Dana');
    const plan = planDocument(world.resources(), stored, { stored });
    expect(briefly(await review(plan))).toEqual(['medium outside-change-undone']);
    const { review: held } = await world.engine.reviews.submit('pr-1', bytesOf(plan), 'ci');
    expect(briefly(held)).toEqual(['critical outside-change-undone']);
  });

  test('is told with the others when there are many', async () => {
    const items = (value) => [
      managedResource(
        { provider: 'fastly/fastly', type: 'fastly_configstore_entries' },
        { store_id: 's', entries: Object.fromEntries([...Array(50).keys()].map((key) => [key, value])) },
      ),
    ];
    const { hazards } = await review(planDocument(items('live'), items('code'), { stored: items('code') }));
    expect([hazards.length, hazards.at(-1).title]).toEqual([11, '40 more outside changes are undone']);
  });
});

describe('a plan that is not the whole truth is never cleared', () => {
  test('one that has not seen a change on the CDN', async () => {
    const { stored, live, submit } = await hotfixed();
    expect(await submit(planDocument(stored, stored))).toMatchObject({
      verdict: 'incomplete',
      caveats: [{ kind: 'stale' }],
    });
    expect((await submit(planDocument(stored, changed(stored, VCL, { default_ttl: 5 })))).hazards).toMatchObject([
      { title: expect.stringContaining('may be undone') },
    ]);
    expect((await submit(planDocument(stored, live))).hazards).toEqual([]);
  });

  test('one that was made from an earlier state', async () => {
    const { stored, live, undoing } = await hotfixed();
    const beside = (plan, resources) =>
      review(plan, {
        sources: [memorySource('memory', () => [{ name: 'prod.tfstate', text: stateDocument(resources) }])],
      });
    expect(verdictInWords(await beside(planDocument(stored, stored), live))).toBe('Not cleared: the plan is stale');
    expect((await beside(planDocument(stored, stored), stored)).caveats).toEqual([]);
    // A refresh since has only brought state to where the plan saw it.
    expect((await beside(undoing, live)).caveats).toEqual([]);
  });

  test.each([
    [{ complete: false }, 'Not cleared: the plan is targeted'],
    [{ errored: true }, 'The plan errored, and must not be applied'],
  ])('one with %o', async (options, words) => {
    const { live } = await hotfixed();
    expect(verdictInWords(await review(planDocument(live, live, options)))).toBe(words);
  });

  test('a kept review, once its service has moved', async () => {
    const { world, stored, live } = await hotfixed();
    const { id, review } = await world.engine.reviews.submit(
      'pr-1',
      bytesOf(planDocument(live, live, { stored })),
      'ci',
    );
    await world.scan();
    expect([verdictInWords(review), (await world.engine.reviews.get(id)).verdict]).toEqual(['No hazards', 'clear']);
    expect((await world.engine.reviews.list()).reviews).toMatchObject([{ verdict: 'clear', fullyJudged: true }]);
    world.account.deactivate('shop');
    await world.scan();
    expect(await world.engine.reviews.get(id)).toMatchObject({
      verdict: 'incomplete',
      review: { caveats: [{ kind: 'stale' }] },
    });
    expect((await world.engine.reviews.list()).reviews).toMatchObject([
      { verdict: 'incomplete', fullyJudged: false, isStale: true },
    ]);
  });
});

test.each([
  [
    'the configuration',
    async (world) => {
      world.restart({ policy: { ...NO_POLICY, secrets: [{ path: ['default_host'] }] } });
      await world.engine.recover();
    },
  ],
  [
    'a state',
    async (world) => {
      world.editState((_, instance) =>
        instance.sensitive_attributes.push([{ type: 'get_attr', value: 'default_host' }]),
      );
      await world.scan();
    },
  ],
])('a kept review is masked when %s makes one of its values secret', async (_, widen) => {
  const { world, live, submit } = await hotfixed();
  const plan = planDocument(live, changed(live, VCL, { default_host: 'hush.example.com' }));
  const kept = async () =>
    JSON.stringify(await world.engine.reviews.get((await world.engine.reviews.list()).reviews[0].id));
  await submit(plan);
  expect(await kept()).toContain('hush');
  await widen(world);
  expect(await kept()).not.toContain('hush');
  expect(JSON.stringify(await submit(plan))).not.toContain('hush');
});

test('a state is refused as a plan, and nothing is kept', async () => {
  const { world, submit } = await hotfixed();
  await expect(submit(world.states[0].text)).rejects.toThrow('is a state, not a plan');
  expect((await world.engine.reviews.list()).reviews).toEqual([]);
});

test.each([
  ['other JSON', '{"name": "x"}'],
  ['text', 'hello'],
  ['HCL', 'resource "a" "b" {\n}'],
  ['a lock record', '{"ID": "1", "Operation": "x", "Who": "me"}'],
  ['a backend pointer', '{"version": 3, "backend": {"type": "s3"}}'],
  ['a damaged state', '{"version": 4, "resources": 1}'],
  ['a very old state', '{"version": 1, "modules": []}'],
  ['an encrypted file', '{"encrypted_data": "", "encryption_version": "v0"}'],
  ['Pulumi settings', 'runtime: nodejs'],
  ['UTF-16 with no mark', '{\0"\0a\0"\0'],
])('%s in place of a plan is told how to make a plan, and not a state', async (_, text) => {
  const { submit } = await hotfixed();
  const { message } = await submit(text).catch((error) => error);
  expect(message).toMatch(/show -json|preview --json/);
  expect(message).not.toMatch(/state pull|stack export/);
});
