// What `lifecycle { ignore_changes }` covers is no drift, on a bad day too. It hides no finding.
// @module-tag long

import { beforeAll, expect, test } from 'vitest';
import { disableLinkResource } from '../../mocks/azure/terraform.ts';
import { HOUR, MINUTE, SECOND } from '../../src/core/time/clock.ts';
import { check } from '../../src/engine/scan/check.ts';
import { parseHcl } from '../../src/hcl/parse/parse.ts';
import { runToEnd } from '../support/repairs.ts';
import { createPlanWorld, GTM } from '../support/reported.ts';
import { frontDoor } from './cdns/azure.ts';
import { fastly } from './cdns/fastly.ts';
import { inEveryLayout } from './cdns/hostnames.ts';
import { withChannels } from './channels.ts';
import { onEveryCdn } from './contract.ts';
import { reachableRepairs, tryToRun } from './repairing.ts';
import { createWatchedWorld } from './watching.ts';
import { codeFor, withCode } from './with-code.ts';

// The parser starts in real time, which the tests that simulate time would not give it.
beforeAll(() => parseHcl({ path: 'main.tf', text: '' }));

const ignoring = (world, form = (name) => `[${name}]`) => codeFor(world.resources(), form(world.setting.path[0]));
const ignoredIn = ({ report }) =>
  report.resources.flatMap(({ ignored }) => ignored.flatMap(({ differences }) => differences.map(({ path }) => path)));

async function start(createWorld, form = undefined) {
  const world = withChannels(await createWorld());
  await withCode(world, ignoring(world, form)).scan();
  world.messages();
  return world;
}

async function expectQuiet(world) {
  const view = await world.view();
  expect([view.verdicts.health, view.episodes, ignoredIn(view)]).toEqual(['in-sync', [], [world.setting.path]]);
  expect([view.report.offers.filter(({ resolves }) => resolves.length > 0), world.pages()]).toEqual([[], []]);
}

for (const [name, form] of Object.entries({
  'an attribute': undefined,
  'a quoted attribute': (name) => `["${name}"]`,
  all: () => 'all',
  'the quoted wildcard': () => '["*"]',
}))
  onEveryCdn(`ignore_changes with ${name} is an ignore that names its line`, async (createWorld) => {
    const world = await start(createWorld, form);
    world.setting.set(42);
    const view = await world.scan();

    await expectQuiet(world);
    const { ignored } = await world.engine.holds.view();
    const { location } = ignored.flatMap(({ paths }) => paths).find(({ differenceCount }) => differenceCount === 1);
    expect(world.lineAt(location)).toContain('ignore_changes');
    expect(Object.values(view.ignoreLocations)).toContainEqual(location);
  });

onEveryCdn('a difference ends when the code begins to ignore it, and returns when it stops', async (createWorld) => {
  const world = withCode(await createWorld());
  const [plain, ignored] = [codeFor(world.resources()), ignoring(world)];
  world.setting.set(42);
  expect((await world.scan()).outcomes).toEqual(['open']);
  world.commit(ignored);
  const { report, outcomes } = await world.scan();
  expect(outcomes).toEqual(['retired']);

  world.commit(`# Every line moves.\n${ignored}`);
  expect((await world.scan()).report).toEqual(report);
  world.commit(plain);
  expect((await world.scan()).outcomes.sort()).toEqual(['open', 'retired']);
});

onEveryCdn('no repair changes what the code ignores', async (createWorld) => {
  const world = await start(createWorld);
  world.setting.set(42);
  world.switchOff();
  await world.scan();
  for (const repair of await reachableRepairs(world)) await tryToRun(world, repair);
  if (world.isServing()) expect(world.setting.get()).toBe(42);
  else expect((await world.view()).verdicts.health).toBe('down');
});

onEveryCdn('ignore_changes = all hides no outage, and stops no activation', async (createWorld, cdn) => {
  const world = await start(createWorld, () => 'all');
  world.switchOff();
  const view = await world.scan();
  expect([view.verdicts.health, world.pages()]).toEqual(['down', ['trigger']]);

  // Front Door is switched off by a field, which is then not Driftline's to set.
  for (const repair of (await reachableRepairs(world)).slice(0, 1)) await runToEnd(world, repair);
  expect(world.isServing()).toBe(cdn !== 'Front Door');
  const outages = view.episodes.filter(({ problem }) => problem.severity === 'critical');
  const explained = (view.report.unrepairable ?? []).filter(({ reason }) => reason.includes('ignore_changes'));
  expect(explained.map(({ subject }) => subject)).toEqual(
    cdn === 'Front Door' ? outages.map(({ subject }) => subject) : [],
  );
});

onEveryCdn('ignore_changes = all hides no finding', async (createWorld) => {
  const world = await start(createWorld, () => 'all');
  world.damage.make();
  const { rules, differences } = await world.scan();
  expect([rules.includes(world.damage.rule), differences]).toEqual([true, []]);
});

inEveryLayout('ignore_changes = all hides no lost hostname', async (startWithHostnames) => {
  const world = await startWithHostnames();
  await withCode(world, codeFor(world.resources(), 'all')).scan();
  world.serve(false);
  expect([(await world.scan()).verdicts.health, world.pages()]).toEqual(['down', ['trigger']]);
});

const BAD_DAYS = {
  'is broken': (world) => world.commit('resource "a" {'),
  'cannot be reached': (world) => Object.assign(world.repository, { fault: 'No answer.' }),
  'has renamed the resource ahead of its apply': (world) =>
    world.commit(world.repository.files['main.tf'].replace(/^(resource "\w+" ")/gm, '$1new_')),
};

for (const [name, spoil] of Object.entries(BAD_DAYS))
  onEveryCdn(`what was ignored stays so while the code ${name}, across a restart`, async (createWorld) => {
    const world = await start(createWorld);
    spoil(world);
    world.setting.set(42);
    await world.scan();
    await expectQuiet(world);

    world.restart();
    world.clock.advance(HOUR);
    world.setting.set(43);
    await world.scan();
    await expectQuiet(world);
  });

onEveryCdn('a repair says so while the code has never been read', async (createWorld) => {
  const world = withCode(await createWorld(), 'resource "a" {');
  const plain = codeFor(world.resources());
  world.setting.set(42);
  const warnings = async () => {
    await world.scan();
    const [{ plan }] = await reachableRepairs(world);
    return plan.warnings.filter((warning) => warning.includes('ignore_changes'));
  };
  expect(await warnings()).toHaveLength(1);
  world.commit(plain);
  expect(await warnings()).toEqual([]);
  world.commit('resource "a" {');
  expect(await warnings()).toEqual([]);
});

test('what a state or a plan ignored is forgotten with it', async () => {
  const world = await start(fastly.createWorld);
  const { cursors, states } = world.store;
  const [{ stateName }] = (await world.view()).report.resources;
  const paths = await cursors.codeIgnores(stateName);
  expect(paths.size).toBe(1);
  await cursors.saveCodeIgnores('reported:nightly', paths);

  await states.forget(stateName);
  await cursors.dropPlan('nightly');
  expect([await cursors.codeIgnores(stateName), await cursors.codeIgnores('reported:nightly')]).toEqual([
    undefined,
    undefined,
  ]);
});

/** Its repository answers only after this long. */
function slowed(world, ms) {
  const tree = world.repository.tree.bind(world.repository);
  world.repository.tree = () => world.clock.sleep(ms).then(tree);
}

onEveryCdn(
  'after a restart, scans go on without code that hangs, and ignore what it did',
  async (createWorld) => {
    const world = await createWatchedWorld(createWorld);
    withCode(world, ignoring(world)).start();
    await world.pass(MINUTE);
    slowed(world, 24 * HOUR);
    world.setting.set(42);
    world.start();
    await world.pass(5 * SECOND);
    await expectQuiet(world);
    await world.pass(12 * MINUTE);
    await expectQuiet(world);
  },
  { tags: 'long' },
);

onEveryCdn(
  'nobody is paged while the code is being read for the first time',
  async (createWorld) => {
    const world = await createWatchedWorld(createWorld);
    world.start();
    await world.pass(MINUTE);
    void world.engine.stop();
    slowed(withCode(world, ignoring(world)), 2 * MINUTE);
    world.messages();
    world.setting.set(42);
    world.start();
    await world.pass(5 * SECOND);
    expect((await world.view()).outcomes).toEqual(['open']);
    await world.pass(12 * MINUTE);
    expect([(await world.view()).outcomes, world.pages(), world.messages()]).toEqual([['retired'], [], []]);
  },
  { tags: 'long' },
);

onEveryCdn('check obeys ignore_changes, and warns when it cannot', async (createWorld) => {
  const world = await start(createWorld);
  world.setting.set(42);
  const drift = ({ services }) => services.flatMap(({ resources }) => resources.flatMap((one) => one.differences));
  const result = await check(world.options, () => true);
  expect([drift(result), result.warnings]).toEqual([[], []]);

  world.commit('resource "a" {');
  const blind = await check(world.options, () => true);
  expect([drift(blind).length, blind.warnings]).toEqual([1, [expect.stringContaining('main.tf, line 1')]]);
});

test('a key of a map is ignored alone, and a star in it is no wildcard', async () => {
  const world = await fastly.createWorld();
  const resources = [...world.resources(), world.part()];
  world.writeState(resources);
  withCode(world, codeFor(resources, '[items["a*"]]'));
  world.account.putItems('shop', 'flags', { beta: 'on', 'a*': '1', ab: '2' });
  const view = await world.scan();
  expect([ignoredIn(view), view.paths]).toEqual([[['items', 'a*']], ['added items > ab']]);
});

test('a type that only a plan reports is ignored by attribute, nested path and key', async () => {
  const targets = (weight) => [
    { name: 'west', weight, enabled: weight === 1 },
    { name: 'east', weight, enabled: true },
  ];
  const sides = (n) => ({
    ...GTM,
    dynamic_ttl: n,
    tags: { a: `${n}`, b: `${n}` },
    test: [{ port: n }],
    target: targets(n),
  });
  const resource = { type: 'akamai_gtm_property', name: 'www', instances: [{ attributes: sides(1) }] };
  const world = withCode(await createPlanWorld(), codeFor([resource]));
  await world.push([{ state: sides(1), live: sides(2) }]);
  const paths = async () => (await world.plan()).report.resources[0].differences.map(({ path }) => path.join('.'));
  expect(await paths()).toHaveLength(7);
  const { locations } = await world.plan();
  expect(Object.values(locations).map(world.lineAt)).toContain('enabled = true');

  world.commit(codeFor([resource], '[dynamic_ttl, tags["a"], test[0].port, "target.0.weight"]'));
  await world.scan();
  expect(await paths()).toEqual(['tags.b', 'target.east.weight', 'target.west.enabled']);
});

test('a field that is ignored for the sake of another resource is still held to that resource', async () => {
  const world = await frontDoor.createWorld();
  const route = world.ids.route('main', 'api');
  const resources = world.resources();
  world.writeState(resources, disableLinkResource(world.account, route));
  withCode(world, codeFor(resources, '[link_to_default_domain]'));
  world.account.update(route, { linkToDefaultDomain: 'Enabled' });
  const { paths, report } = await world.scan();
  expect(paths).toEqual(['changed link_to_default_domain']);
  expect(report.offers.some(({ resolves }) => resolves.length > 0)).toBe(true);
});

test('the diagram marks no part for a field that is ignored', async () => {
  const world = await start(frontDoor.createWorld, () => 'all');
  world.origin.set('moved.example.com');
  const { report } = await world.scan();
  expect(new Set(report.diagram.nodes.map(({ status }) => status))).toEqual(new Set(['same']));
});
