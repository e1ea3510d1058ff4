// The shortcuts that keep a large fleet cheap must show what the long way shows.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createServices, siteName } from '../../mocks/large/accounts.ts';
import { unknownService } from '../../src/core/diff/new-report.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { DAY, HOUR } from '../../src/core/time/clock.ts';
import { Recorder } from '../../src/engine/scan/recorder.ts';
import { overviewOf } from '../../src/engine/views/fleet-overview.ts';
import { tap } from '../support/connected.ts';
import { createTeam } from '../support/team.ts';
import { createWorld } from '../support/world.ts';

const asSent = (value) => JSON.parse(JSON.stringify(value));

async function fleetOf(count) {
  const world = await createWorld();
  world.writeState(createServices(world.account, count));
  await world.engine.scanner.refresh();
  await world.engine.history.catchUp();
  return world;
}

const STEPS = {
  nothing: () => {},
  edit: ({ account }, id) => account.activeVersion(id) && account.change(id, { settings: { default_ttl: 60 } }),
  deactivate: ({ account }, id) => account.activeVersion(id) && account.deactivate(id),
  revert: ({ account }, id) => account.activeVersion(id) !== 1 && account.activate(id, 1),
  fail: ({ fastly }) => fastly.faults.on({ times: 1 }).respond(403),
  standby: ({ engine }, id) =>
    engine.holds.setStandby({ provider: 'fastly', id }, { isStandby: true, reason: 'Idle' }, 'ana'),
  pause: ({ clock }) => clock.advance(DAY / 2),
};

test('the rows that a process keeps are those that a new one would draw', { tags: 'long' }, () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(2)), { minLength: 8, maxLength: 12 }),
      async (steps) => {
        const world = await fleetOf(3);
        const { engine } = world;
        for (const [step, index] of steps) {
          await STEPS[step]({ ...world, engine }, siteName(index));
          world.clock.advance(30_000);
          await engine.scanner.refresh();
          world.restart();
          expect(asSent((await engine.views.fleet()).services)).toEqual(
            asSent((await world.engine.views.fleet()).services),
          );
        }
      },
    ),
    { seed: 1, numRuns: 15 },
  ),
);

test('pages add up to the fleet whichever process answers, and the overview counts all of it', async () => {
  const team = await createTeam({ services: 5 });
  await team.scan();
  team.account.deactivate(team.ids[4]);
  await team.engine.scanner.refresh();
  const { call } = await team.signIn('vi', 'viewer');
  const { services } = await call('/fleet');

  const first = await call('/fleet/services?limit=3');
  team.restart();
  const second = await call('/fleet/services?limit=3&offset=3');
  expect([...first.services, ...second.services]).toEqual(services);
  expect([first.found, first.services[0].id]).toEqual([5, team.ids[4]]);
  expect((await call('/fleet/overview')).summary).toMatchObject({ services: 5, byHealth: { down: 1, 'in-sync': 4 } });
  expect((await call('/scans', { limit: 0 })).services).toEqual([]);
  expect((await call('/scans', {})).services).toHaveLength(5);
  await expect(call('/fleet/services?offset=-1')).rejects.toThrow(/^4\d\d .*offset/s);
});

test('a service that is renamed on the CDN is found by either name', async () => {
  const team = await createTeam();
  team.account.rename('shop', 'Storefront');
  const { call } = await team.signIn('vi', 'viewer');
  // No scan has listed the account yet, as with a command that runs by itself.
  expect((await call('/services?name=Storefront')).services).toMatchObject([{ id: 'shop' }]);
  await team.engine.scanner.refresh();
  for (const path of ['/services?name=Storefront', '/fleet/services?q=storef', '/fleet/services?q=shop'])
    expect((await call(path)).services, path).toMatchObject([{ id: 'shop', name: 'shop' }]);
});

test('a hold lowers the count of problems, and never raises it', async () => {
  const world = await fleetOf(1);
  world.account.change(siteName(0), { settings: { default_ttl: 60, stale_if_error: true, stale_if_error_ttl: 5 } });
  const { episodes } = await world.scan(siteName(0));
  const counts = [];
  for (const { id } of episodes) {
    await world.engine.holds.place({ episode: id, reason: 'Trial', until: 'change' }, 'ana');
    await world.scan(siteName(0));
    counts.push((await world.engine.views.fleet()).services[0].problemCount);
  }
  expect(counts).toEqual([2, 1, 0]);
});

test('stale services are counted, and dated by the oldest check', async () => {
  const world = await fleetOf(3);
  const oldestCheck = world.clock.now();
  await world.clock.advance(HOUR);
  const { summary } = overviewOf(await world.engine.views.fleet());
  expect(summary).toMatchObject({ stale: { services: 3, oldestCheck }, byHealth: { unknown: 3, 'in-sync': 0 } });
});

test('a failed read that is recorded right behind a good one is not taken for unchanged', async () => {
  const world = await createWorld();
  const tapped = tap(world);
  const good = await tapped.scan();
  const { store, clock, engine } = world;
  const recorder = new Recorder({
    policy: {},
    store,
    clock,
    mask: createMask(new Uint8Array(32)),
    updates: engine.updates,
  });
  const { resources } = tapped.service();
  const seen = (scan, report = good.report) => ({
    ...good,
    report,
    resources,
    lock: 'free',
    scan,
    readAt: clock.now(),
    longestGapMs: DAY,
  });
  await recorder.record(seen(1));
  expect(recorder.takeAsUnchanged(seen(2))).toBe(true);

  const failed = unknownService(good.report, resources, 'It did not answer.');
  await Promise.all([recorder.record(seen(3)), recorder.record(seen(4, failed))]);
  expect(recorder.takeAsUnchanged(seen(5))).toBe(false);
});

test('readers who ask for the timeline at once each get their own range and services', async () => {
  const { engine } = await fleetOf(3);
  const answers = await Promise.all([
    engine.views.timeline({ hours: 1 }, new Set([`fastly:${siteName(0)}`])),
    engine.views.timeline({ hours: 1 }),
    engine.views.timeline({ hours: 1 }, new Set()),
    engine.views.timeline({ hours: 2 }),
  ]);
  expect(answers.map(({ from, to, slices }) => [(to - from) / HOUR, slices.at(-1).read])).toEqual([
    [1, 1],
    [1, 3],
    [1, 0],
    [2, 3],
  ]);
});
