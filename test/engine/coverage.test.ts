import { expect, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { planDocument } from '../../mocks/shared/plan-document.ts';
import { stateDocument } from '../../mocks/shared/state-document.ts';
import { jsonReport } from '../../src/cli/output/json-report.ts';
import { markdownReport } from '../../src/cli/output/markdown-report.ts';
import { textReport } from '../../src/cli/output/text-report.ts';
import { check } from '../../src/engine/scan/check.ts';
import { createPlanWorld, GTM, planOf } from '../support/reported.ts';
import { resource } from '../support/review.ts';
import { DEV_PUSH_TOKEN } from '../support/team.ts';

async function createEstate() {
  const world = await createPlanWorld();
  const resources = [
    serviceResource(world.account, 'shop'),
    resource('fastly_user', { id: 'u1' }),
    resource('aws_cloudfront_distribution', { id: 'E1' }),
    resource('random_string', { id: 'x' }),
  ];
  world.writeState(...resources);
  await world.step();
  return Object.assign(world, { whole: planDocument(resources, resources) });
}

const standings = ({ groups }) => groups.map(({ standing, types }) => `${standing} ${types.map(({ type }) => type)}`);

test('each resource counts once, the same on the fleet and in `check`', async () => {
  const world = await createEstate();
  const before = await world.coverage();
  expect(standings(before)).toEqual([
    'direct fastly_service_vcl',
    'no-plan fastly_user',
    'other-cdn aws_cloudfront_distribution',
  ]);
  expect(before).toMatchObject({
    total: 3,
    direct: 1,
    notWatched: 2,
    otherTypes: [{ type: 'random_string', count: 1 }],
  });
  expect((await check(world.options, () => true)).coverage).toEqual(before);

  await world.send('/states/ci/edge?refreshed=true', world.whole);
  expect(await world.coverage()).toMatchObject({ total: 3, direct: 1, reported: 1, notWatched: 1 });
});

test('several plans of a state that is not watched count once', async () => {
  const world = await createEstate();
  world.writeState();
  await world.send('/states/ci/pr-1?proposal=true', world.whole);
  await world.send('/states/ci/edge?refreshed=true', world.whole);
  expect(await world.coverage()).toMatchObject({ reported: 1, notWatched: 1 });
});

test('a plan that fits two workspaces vouches for neither', async () => {
  const world = await createPlanWorld();
  for (const name of ['a', 'b'])
    world.states.push({ name, text: stateDocument([resource('akamai_gtm_property', GTM, 'www')]) });
  await world.push([{}]);
  expect(await world.coverage()).toMatchObject({ reported: 1, notWatched: 2 });
});

test('a plan does not vouch for a state beyond its labels', async () => {
  const world = await createEstate();
  await world.send('/states/dev/edge?refreshed=true', world.whole, DEV_PUSH_TOKEN);
  expect(standings(await world.coverage())).toContain('no-plan fastly_user');
});

test('what is forbidden, long unscanned or filtered out is not watched', async () => {
  const world = await createEstate();
  expect(standings((await check(world.options, () => false)).coverage)).toContain('filtered fastly_service_vcl');
  world.clock.advance(3_600_000);
  expect(standings(await world.coverage())[0]).toBe('unread fastly_service_vcl');

  world.start({
    transport: { clock: world.clock, fetch: async () => Response.json({ msg: 'Forbidden' }, { status: 403 }) },
  });
  await world.engine.scanner.refresh();
  expect(await world.coverage()).toMatchObject({ total: 3, direct: 0, notWatched: 3 });
  expect((await check(world.options, () => true)).coverage).toEqual(await world.coverage());
});

test('`check` gives the figure and what a plan reports, in every format', async () => {
  const world = await createEstate();
  world.states.push({
    name: 'gtm.json',
    text: planOf([{ live: { ...GTM, dynamic_ttl: 5 } }], { at: world.clock.now() }),
  });
  const result = await check(world.options, () => true);
  for (const text of [textReport(result), markdownReport(result).replaceAll('\\', '')]) {
    expect(text).toContain('2 of 4 resources watched (50%): 1 read directly, 1 reported by a plan, 2 not watched');
    expect(text).toMatch(/Reported by Terraform at 2026-03-02 09:\d\d UTC[\s\S]*dynamic_ttl: 60 → 5/);
    expect(text).toMatch(/fastly_user \(1\).*push --refreshed/);
  }
  const json = JSON.parse(jsonReport(result));
  expect(json.coverage).toMatchObject({ total: 4, direct: 1, reported: 1, notWatched: 2 });
  expect(json.reported).toMatchObject([{ plan: 'gtm.json', resources: [{ status: 'drifted' }] }]);
  expect(json.resources.find(({ type }) => type === 'akamai_gtm_property').status).toBe('not-compared');
});
