import { describe, expect, test } from 'vitest';
import { rowsInWords } from '../../src/app/lib/row-counts.ts';
import { HOUR } from '../../src/core/time/clock.ts';
import { overviewOf } from '../../src/engine/views/fleet-overview.ts';
import { createPlanWorld, GTM, planOf } from '../support/reported.ts';
import { teamPolicy } from '../support/team.ts';

const EDITED = { ...GTM, dynamic_ttl: 5 };
const CLEAN = [{}];
const DRIFTED = [{ live: EDITED }];
const USER = { type: 'fastly_user', name: 'ana', state: { id: 'u1', role: 'user' } };

test('drift is a difference with a history, one message and no repair', async () => {
  const world = await createPlanWorld();
  await world.push(CLEAN);
  expect(await world.health()).toBe('in-sync');

  await world.push(DRIFTED);
  const { report, summary, checkedAt } = await world.plan();
  expect(report).toMatchObject({ kind: 'Reported by Terraform', labels: ['production'], offers: [] });
  expect(report.resources[0].differences).toEqual([
    { path: ['dynamic_ttl'], kind: 'changed', state: 60, live: 5, severity: 'medium' },
  ]);
  expect(summary).toBe('Dynamic TTL of akamai_gtm_property.www changed from 60 to 5');
  expect(checkedAt).toBe(world.clock.now());
  expect(world.take('webhook').map(({ data }) => data.lines.at(-1))).toEqual([
    expect.stringMatching(/^Reported by Terraform/),
  ]);
  const repair = world.engine.repairs.prepare({ service: report, offer: 'restore' }, 'ana');
  await expect(repair).rejects.toThrow();

  await world.push(CLEAN);
  expect([await world.health(), await world.outcomes()]).toEqual(['in-sync', ['reverted']]);
  expect([world.titles(), world.pages()]).toEqual([[expect.stringMatching(/^Resolved/)], []]);
});

test('a plan’s row is not counted as a service', async () => {
  const world = await createPlanWorld();
  const summary = async () => overviewOf(await world.engine.views.fleet()).summary;
  const services = rowsInWords(await summary());
  await world.push(DRIFTED);
  expect(rowsInWords(await summary())).toBe(`${services} and 1 plan`);
  expect(rowsInWords(await summary(), 'drifted')).toBe('1 plan');
});

test('a pending change is shown, tells nobody, and ends as applied', async () => {
  const world = await createPlanWorld();
  await world.push([{ code: EDITED }, { ...USER, state: null, code: USER.state }]);
  expect((await world.plan()).summary).toBe(
    'An apply would change dynamic TTL of akamai_gtm_property.www from 60 to 5, and 1 more problem',
  );
  await world.push([{ state: EDITED }, USER]);
  expect([await world.outcomes(), world.titles()]).toEqual([['applied', 'applied'], []]);
});

test('drift that a refresh copied into state stays open until the code has it', async () => {
  const world = await createPlanWorld();
  await world.push(DRIFTED);
  await world.push([{ state: EDITED }], { resource_changes: [] });
  await world.push([{ state: EDITED, code: GTM }]);
  expect((await world.plan()).episodes).toMatchObject([{ severity: 'medium' }]);
  expect(await world.outcomes()).toEqual(['open']);
  await world.push([{ state: EDITED }]);
  expect(await world.outcomes()).toEqual(['applied']);
});

test('what was deleted by hand is missing once, also after a refresh has dropped it', async () => {
  const world = await createPlanWorld();
  await world.push([{ live: null }, USER]);
  await world.push([USER], { resource_changes: [] });
  await world.push([{ state: null, code: GTM }, USER]);
  expect([(await world.plan()).summary, await world.outcomes()]).toEqual([
    'akamai_gtm_property.www is missing',
    ['open'],
  ]);
  await world.push([USER]);
  expect(await world.outcomes()).toEqual(['retired']);
});

describe('what proves nothing ends nothing', () => {
  const cases = {
    'a targeted plan': (world) => world.push([{ isLeftOut: true }, USER], { complete: false }),
    'a targeted plan that does not say so': (world) => world.push([{ isLeftOut: true }, USER]),
    'a targeted refresh': (world) => world.push([{}, USER], { complete: false, resource_changes: [] }),
    'an errored plan': (world) => world.push([{}, USER], { errored: true }),
    'an errored plan that lacks it': (world) => world.push([USER], { errored: true }),
    'a plan with no sign of a refresh': (world) => world.push([{}, USER], { query: '' }),
    'an older plan': (world) => world.push([{}, USER], { at: world.clock.now() - HOUR }),
    'an older plan that lacks it': (world) => world.push([USER], { at: world.clock.now() - HOUR }),
    'a proposal': (world) => world.push([{}, USER], { query: '?refreshed=true&proposal=true' }),
    'a plan sent for review': (world) => world.send('/reviews/ci/edge', planOf([{}, USER], { resource_changes: [] })),
    'code that takes the live value and is not applied': (world) => world.push([{ live: EDITED, code: EDITED }, USER]),
    "another sender's plan": (world) => world.push([{}, USER], { name: 'dev/edge' }),
    'a restart': (world) => world.start(),
  };
  test.for(Object.keys(cases))('%s', async (name) => {
    const world = await createPlanWorld();
    await world.push([...DRIFTED, USER]);
    await cases[name](world);
    await world.step();
    expect([await world.health(), await world.outcomes()]).toEqual(['drifted', ['open']]);
  });
});

test("a pull request's plan opens nothing", async () => {
  const world = await createPlanWorld();
  await world.push([{ code: null }], { query: '?proposal=true' });
  await world.send('/reviews/pr-1', planOf([{ code: null }]));
  expect((await world.engine.views.fleet()).services.map(({ id }) => id)).toEqual(['shop']);
});

test('a plan with no sign of a refresh is never green, and its sender is told what to do', async () => {
  const world = await createPlanWorld();
  expect((await world.push(CLEAN, { query: '' })).warnings).toEqual([expect.stringContaining('--refreshed')]);
  expect(await world.coverage()).toMatchObject({ reported: 0, notWatched: 1 });

  const noisy = [{ state: { ...GTM, comments: null }, live: { ...GTM, comments: '' }, code: { ...GTM, comments: '' } }];
  expect((await world.push(noisy, { query: '' })).warnings).toEqual([]);
  expect(await world.health()).toBe('in-sync');
});

describe('an old plan', () => {
  test('is unknown before any scan, keeps its drift as last known, and tells nobody', async () => {
    const world = await createPlanWorld();
    await world.push([...DRIFTED, USER]);
    world.titles();
    await world.step(29 * HOUR);
    expect(await world.health()).toBe('drifted');
    world.clock.advance(2 * HOUR);
    expect(await world.health()).toBe('unknown');
    await world.step();
    await world.step(HOUR);
    expect(await world.plan()).toMatchObject({ summary: expect.stringContaining('when last read') });
    expect(await world.coverage()).toMatchObject({ direct: 1, reported: 0, notWatched: 2 });
    expect([await world.outcomes(), world.titles(), world.pages()]).toEqual([['open'], [], []]);
    expect((await world.engine.views.metrics()).services.get('unknown')).toBe(0);
  });

  test('is not renewed by targeted plans, or by a clock that is ahead', async () => {
    const world = await createPlanWorld();
    await world.push([{}, USER], { at: world.clock.now() + 100 * HOUR });
    world.clock.advance(31 * HOUR);
    await world.push([{ isLeftOut: true }, USER]);
    expect((await world.plan()).report.resources.map(({ status }) => status)).toEqual(['unknown', 'in-sync']);
    expect(await world.health()).toBe('unknown');
  });

  test('is told of where the configuration says how old is old', async () => {
    const world = await createPlanWorld({ policy: { plans: { staleAfterMs: 2 * HOUR } } });
    await world.push(CLEAN);
    await world.step(3 * HOUR);
    await world.step(HOUR);
    expect(world.titles()).toEqual([expect.stringMatching(/^Unknown/)]);
    await world.push(CLEAN);
    expect(world.titles()).toEqual([expect.stringMatching(/^Recovered/)]);
  });
});

test("other providers' types count only where the configuration names them", async () => {
  const edited = (type) => ({ type, state: { id: 'a', ttl: 1 }, live: { id: 'a', ttl: 2 } });
  const plan = ['aws_route53_record', 'aws_iam_role', 'azurerm_resource_group', 'azurerm_cdn_endpoint'].map(edited);
  const world = await createPlanWorld({ policy: { plans: { types: ['aws_route53_*'] } } });
  const types = async () => (await world.plan()).report.resources.map(({ type }) => type);
  await world.push(plan);
  expect(await types()).toEqual(['aws_route53_record', 'azurerm_cdn_endpoint']);
  expect((await world.coverage()).otherTypes).toHaveLength(2);
  world.start({ policy: teamPolicy() });
  await world.step();
  expect(await types()).toEqual(['azurerm_cdn_endpoint']);
});

test('it can be held and ignored, and leaves with its plan', async () => {
  const world = await createPlanWorld();
  await world.push(DRIFTED);
  const [{ id }] = (await world.plan()).episodes;
  await world.engine.holds.place({ episodes: [id], owner: 'ana', reason: 'INC-1', until: 'change' }, 'ana');
  await world.push(DRIFTED);
  expect((await world.plan()).problemCount).toBe(0);

  world.start({ policy: teamPolicy({ ignores: [{ path: ['dynamic_ttl'], reason: 'A controller owns it.' }] }) });
  await world.step();
  expect([await world.health(), await world.outcomes()]).toEqual(['in-sync', ['retired']]);

  await world.engine.states.settle('ci/edge', { actor: 'ana', reason: 'Gone' });
  await world.engine.idle();
  await expect(world.plan()).rejects.toThrow('no such service');
  expect(await world.store.cursors.plan('ci/edge')).toBeUndefined();
});

test('a path that is named a secret later leaves the history', async () => {
  const world = await createPlanWorld();
  await world.push([{ live: { ...GTM, type: 'plain-words' } }]);
  const kept = async () =>
    JSON.stringify([await world.plan(), await world.store.cursors.plan('ci/edge'), await world.store.pushes.all()]);
  expect(await kept()).toContain('plain-words');
  world.start({ policy: teamPolicy({ secrets: [{ path: ['type'] }] }) });
  await world.step();
  expect(await kept()).not.toContain('plain-words');
});

test('a role that is limited by label sees only its own plans, and its own coverage', async () => {
  const world = await createPlanWorld();
  await world.push(DRIFTED);
  await world.push([USER, { ...USER, name: 'bo' }], { name: 'dev/edge' });
  const { services, coverage } = await (await world.signIn('sam', 'staging-operator')).call('/fleet');
  expect(services.map(({ id }) => id)).toEqual(['dev/edge']);
  expect(coverage).toMatchObject({ total: 2, reported: 2 });
});

test('daily plans do not hide from the timeline that no CDN was read', async () => {
  const world = await createPlanWorld();
  await world.push(CLEAN);
  world.clock.advance(20 * HOUR);
  await world.push(CLEAN);
  expect((await world.engine.views.timeline({ hours: 10 })).slices[0].read).toBe(0);
});

test('a replica that has read nothing answers the same', async () => {
  const world = await createPlanWorld();
  await world.push(DRIFTED);
  const coverage = await world.coverage();
  await world.engine.leaderStatus.post();
  world.start();
  await world.engine.leaderStatus.read();
  expect([await world.health(), await world.coverage()]).toEqual(['drifted', coverage]);
});

test('a plan that a source lists is followed as it changes', async () => {
  const world = await createPlanWorld({ policy: { plans: { areRefreshed: true } } });
  const listed = { name: 'ci/edge', text: planOf(DRIFTED) };
  world.states.push(listed);
  await world.step();
  listed.text = planOf(CLEAN);
  await world.step();
  expect(await world.outcomes()).toEqual(['reverted']);
});

test('5,000 drifted resources are one row and one message', { tags: 'long' }, async () => {
  const world = await createPlanWorld();
  await world.push(Array.from({ length: 5000 }, (_, index) => ({ name: `p${index}`, live: EDITED })));
  const { services } = await world.engine.views.fleet();
  expect(services.map(({ problemCount }) => problemCount)).toEqual([5000, 0]);
  expect(world.titles()).toHaveLength(1);
});

describe('a Pulumi preview', () => {
  const type = 'akamai:index/gtmProperty:GtmProperty';
  const urn = `urn:pulumi:prod::edge::${type}::www`;
  const at = (dynamicTtl) => {
    const inputs = { dynamicTtl, token: '[secret]', __defaults: [] };
    return { urn, type, custom: true, id: 'www', inputs, outputs: { ...inputs, __meta: `{"at":${dynamicTtl}}` } };
  };
  const step = (op, old, next) => ({ op, urn, oldState: at(old), newState: at(next) });
  const push = (world, ...steps) =>
    world.send('/states/ci/edge', JSON.stringify({ steps, changeSummary: { [steps.at(-1).op]: 1 } }));

  test('reports what its refresh found, and only a refresh ends that', async () => {
    const world = await createPlanWorld();
    await push(world, step('refresh', 60, 60), step('update', 5, 60));
    const { report } = await world.plan();
    expect(report.kind).toBe('Reported by Pulumi');
    expect(report.resources[0].differences).toMatchObject([{ path: ['dynamicTtl'], state: 60, live: 5 }]);
    await push(world, step('same', 60, 60));
    await push(world, step('refresh', 60, 60));
    expect(await world.outcomes()).toEqual(['open']);
    await push(world, step('refresh', 60, 60), step('same', 60, 60));
    expect(await world.outcomes()).toEqual(['reverted']);
  });
});
