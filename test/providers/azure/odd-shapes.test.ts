// An answer of an unexpected form leaves that object unknown. It is never green, never drift, and blinds nothing else.
import { expect, test } from 'vitest';
import { ARM, createAzureWorld } from './world.ts';

/** From now on, the lists whose path ends so are edited on their way. */
function editingLists(world, end, edit) {
  const fetch = async (request) => {
    const response = await world.azure.fetch(request);
    if (!new URL(request.url).pathname.endsWith(end)) return response;
    return Response.json({ value: edit((await response.json()).value) });
  };
  world.restart({ transport: { fetch, clock: world.clock, timeoutMs: 500 } });
}

const short = ({ address }) => address.replace('azurerm_cdn_frontdoor_', '');
const having = ({ report }, status) =>
  report.resources
    .filter((one) => one.status === status)
    .map(short)
    .sort();
const findingsIn = ({ report }) =>
  report.resources.flatMap(({ findings }) => findings).filter(({ severity }) => severity !== 'info');

const east = ({ origin }) => origin('web', 'east');
const site = ({ route }) => route('main', 'site');
const frames = ({ rule }) => rule('Security', 'Frames');

test.each([
  ['weight', east, { weight: { value: 9 } }, ['origin.web_east']],
  ['provisioningState', east, { provisioningState: 7 }, ['origin.web_east']],
  [
    'loadBalancingSettings',
    ({ originGroup }) => originGroup('web'),
    { loadBalancingSettings: [] },
    ['origin_group.web'],
  ],
  ['logScrubbing', ({ id }) => id, { logScrubbing: 'on' }, ['profile.shop']],
  ['cacheConfiguration.queryParameters', site, { cacheConfiguration: { queryParameters: ['a'] } }, ['route.main_site']],
  ['enabledState', site, { enabledState: true }, ['profile.shop', 'route.main_site']],
  ['customDomains', site, { customDomains: ['www'] }, ['profile.shop', 'route.main_site']],
  ['originGroup', site, { originGroup: 'web' }, ['profile.shop', 'route.main_site']],
  ['actions', frames, { actions: {} }, ['profile.shop', 'rule.security_frames']],
])('an odd %s', async (property, idIn, properties, unknown) => {
  const world = await createAzureWorld();
  world.account.force(idIn(world.ids), properties);
  world.account.update(world.ids.origin('web', 'west'), { weight: 9 });
  const view = await world.scan();
  // The findings of origin groups and security policies rest on the routes.
  const restsOnRoutes = (name) => unknown.length > 1 && idIn === site && /^(origin_group|security_policy)/.test(name);
  expect(having(view, 'unknown').filter((name) => !restsOnRoutes(name))).toEqual(unknown);
  expect(having(view, 'drifted')).toEqual(['origin.web_west']);
  expect(findingsIn(view)).toEqual([]);
  expect(view.report.serving).toBe('yes');
  const { reason } = view.report.resources.find((one) => short(one) === unknown.at(-1));
  expect(reason).toMatch(/\(GET \/subscriptions\/[\w*/.]+\)/);
  expect(reason).toContain(`: ${property} is not of the form that was expected`);
  expect(reason).not.toContain(ARM);
});

test('an object with an odd field is not written, and the others are', async () => {
  const world = await createAzureWorld();
  for (const name of ['east', 'west']) world.account.update(world.ids.origin('web', name), { priority: 3 });
  world.account.force(east(world.ids), { weight: [] });
  expect((await world.repair('restore')).status).toBe('succeeded');
  expect(world.writes()).toEqual(['PUT origins/west']);
});

test('nor is one that turns odd after the repair was prepared', async () => {
  const world = await createAzureWorld();
  world.account.update(east(world.ids), { priority: 3 });
  const prepared = await world.prepare('restore');
  world.account.force(east(world.ids), { enabledState: 'Draining' });
  await Promise.allSettled([world.confirm(prepared)]);
  expect(world.writes()).toEqual([]);
});

test.each([
  ['no properties', ({ properties: _, ...rest }) => rest, []],
  ['no id', ({ id: _, ...rest }) => rest, []],
  ['nothing', () => null, ['origin_group.web', 'profile.shop']],
])('a listed item with %s does not spoil its list', async (_, spoil, unknown) => {
  const world = await createAzureWorld();
  editingLists(world, '/web/origins', ([first, ...others]) => [spoil(first), ...others]);
  for (const name of ['east', 'west']) world.account.update(world.ids.origin('web', name), { weight: 9 });
  const view = await world.scan();
  expect(having(view, 'drifted')).toEqual(['origin.web_east', 'origin.web_west']);
  expect(having(view, 'unknown')).toEqual(unknown);
});

test("an odd item among the subscription's profiles blinds none", async () => {
  const world = await createAzureWorld();
  editingLists(world, '/profiles', (profiles) => ['odd', ...profiles]);
  expect(new Set((await world.scan()).statuses)).toEqual(new Set(['in-sync']));
});

test('an odd row of the Activity Log is counted, and the others are kept', async () => {
  const world = await createAzureWorld();
  editingLists(world, '/values', (rows) => [{ eventTimestamp: 'soon' }, ...rows]);
  await world.scan();
  world.clock.advance(1000);
  world.account.as('eve@example.com').update(east(world.ids), { weight: 9 });
  world.clock.advance(600_000);
  await world.scan();
  await world.engine.history.catchUp();
  expect((await world.view()).episodes.map(({ cause }) => cause?.by)).toContain('eve@example.com');
  const { notes } = await world.engine.history.statusOf(world.service);
  expect(notes).toContainEqual(expect.stringContaining('1 row of the Activity Log'));
});
