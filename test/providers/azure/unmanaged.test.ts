import { expect, test } from 'vitest';
import { responseHeader } from '../../../mocks/azure/console/rule-parts.ts';
import { resourceOf } from '../../../mocks/azure/terraform.ts';
import { stateDocument } from '../../../mocks/fastly/terraform.ts';
import { NO_POLICY } from '../../../src/engine/access/policy.ts';
import { createAzureWorld, references } from './world.ts';

const RULE = 'azure/unmanaged-traffic';

function add({ account }, id, properties) {
  account.put(id, { properties });
  return id;
}

const origin = (world, more = {}, group = 'web') =>
  add(world, world.ids.origin(group, 'hotfix'), { hostName: 'hotfix.example.com', ...more });
const rule = (world, set = 'Security') =>
  add(world, world.ids.rule(set, 'Debug'), { order: 9, actions: [responseHeader('X-Debug', '1')] });
const route = (world, more = {}) =>
  add(world, world.ids.route('main', 'debug'), {
    originGroup: { id: world.ids.originGroup('web') },
    customDomains: references(world.ids.domain('www')),
    patternsToMatch: ['/debug/*'],
    ...more,
  });

test.each([
  ['route “debug”', route],
  ['rule “Debug”', rule],
  ['origin “hotfix”', origin],
])('%s is a finding until it is deleted, and is no drift', async (title, addTo) => {
  const world = await createAzureWorld();
  const id = addTo(world);
  const view = await world.scan();
  expect(
    view.report.resources.flatMap(({ findings }) => findings).filter(({ severity }) => severity !== 'info'),
  ).toMatchObject([{ rule: RULE, severity: 'low', title: expect.stringContaining(title) }]);
  expect([view.verdicts.matchesState, view.outcomes]).toEqual(['yes', ['open']]);

  const allow = world.azure.faults.on({ path: /\/(routes|rules|origins)\?/ }).respond(403);
  expect((await world.scan()).outcomes).toEqual(['open']);
  allow();
  world.account.delete(id);
  expect((await world.scan()).outcomes).toEqual(['reverted']);
});

test.each([
  ['route', route, 'routes'],
  ['rule', rule, 'rules'],
  ['rule', rule, 'routes'],
  ['origin', origin, 'origins'],
  ['origin', origin, 'routes'],
])('where no state has the profile, a %s outlasts a failed list (%#)', async (_, addTo, list) => {
  const world = await createAzureWorld();
  const state = JSON.parse(world.states[0].text);
  const resources = state.resources.filter(({ type }) => type !== 'azurerm_cdn_frontdoor_profile');
  world.states[0].text = JSON.stringify({ ...state, resources });
  addTo(world);
  expect((await world.scan()).outcomes).toEqual(['open']);
  world.azure.faults.on({ path: new RegExp(`/${list}\\?`) }).respond(403);
  expect((await world.scan()).outcomes).toEqual(['open']);
});

test('what takes no traffic is none', async () => {
  const world = await createAzureWorld();
  const { account, ids } = world;
  account.put(ids.ruleSet('Unused'));
  account.update(ids.route('main', 'api'), { enabledState: 'Disabled' });
  world.record();
  route(world, { enabledState: 'Disabled' });
  origin(world, { enabledState: 'Disabled' });
  origin(world, {}, 'api');
  rule(world, 'Unused');
  expect((await world.scan()).rules).not.toContain(RULE);
});

test('what another state manages is none', async () => {
  const world = await createAzureWorld();
  world.states.push({ name: 'team.tfstate', text: stateDocument([resourceOf(world.account, route(world))]) });
  expect((await world.scan()).rules).not.toContain(RULE);
});

test('what an ignore names is none, and ends the episode', async () => {
  const world = await createAzureWorld();
  origin(world);
  await world.scan();
  world.restart({ policy: { ...NO_POLICY, ignores: [{ path: ['origins', 'web'], reason: 'Autoscaled.' }] } });
  expect(await world.scan()).toMatchObject({ rules: expect.not.arrayContaining([RULE]), outcomes: ['retired'] });
});

test('a profile that has left its state is still watched, and is not said to serve', async () => {
  const world = await createAzureWorld();
  await world.scan();
  const state = JSON.parse(world.states[0].text);
  world.states[0].text = JSON.stringify({ ...state, serial: state.serial + 1, resources: [] });
  await world.scan();
  await world.engine.states.settle(world.states[0].name, { reason: 'Another team has it', actor: 'ana' });
  await world.engine.idle();
  expect(await world.scan()).toMatchObject({ rules: ['service-left-state'], verdicts: { serving: 'unknown' } });
  expect((await world.engine.views.fleet()).unmanaged.map(({ serving }) => serving)).not.toContain('yes');
});

test('a person can accept it', async () => {
  const world = await createAzureWorld();
  origin(world);
  await world.engine.holds.accept((await world.scan()).episodes[0].id, 'The data team owns it', 'ana');
  expect(await world.scan()).toMatchObject({ rules: expect.not.arrayContaining([RULE]), outcomes: ['accepted'] });
});
