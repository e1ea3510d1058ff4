// The shortcuts that keep a large fleet cheap must show what the long way shows.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createServices, siteName } from '../../mocks/large/accounts.ts';
import { rowsAfter } from '../../src/api/fleet-changes.ts';
import { unknownService } from '../../src/core/diff/report.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { DAY, HOUR } from '../../src/core/time/clock.ts';
import { Recorder } from '../../src/engine/scan/recorder.ts';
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

function pageOn({ engine }) {
  let [revision, rows] = [undefined, []];
  return async (first) => {
    const changes = asSent(engine.views.revisions.changes({ since: revision, first }, await engine.views.fleet()));
    [revision, rows] = [changes.revision, rowsAfter(rows, changes.services)];
    return { rows, sent: changes.services, summary: changes.summary };
  };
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

test('a page that is sent only changes has the rows that a new process would draw', { tags: 'long' }, () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(2)), { minLength: 8, maxLength: 12 }),
      async (steps) => {
        const world = await fleetOf(3);
        const [{ engine }, page] = [world, pageOn(world)];
        for (const [step, index] of steps) {
          await STEPS[step]({ ...world, engine }, siteName(index));
          world.clock.advance(30_000);
          await engine.scanner.refresh();
          world.restart();
          expect((await page()).rows).toEqual(asSent((await world.engine.views.fleet()).services));
        }
      },
    ),
    { seed: 1, numRuns: 15 },
  ),
);

test('after a quiet scan, a page is sent no row, and its rows are dated anew', async () => {
  const world = await fleetOf(20);
  const page = pageOn(world);
  await world.scan(siteName(0));
  await page();
  await world.scan(siteName(0));
  const { rows, sent } = await page();
  expect(sent).toEqual([[0, 20, world.clock.now()]]);
  expect(rows.map(({ checkedAt }) => checkedAt)).toEqual(Array(20).fill(world.clock.now()));
});

test('a fleet that changes while it comes in pieces ends whole, and each piece counts every service', async () => {
  const world = await fleetOf(6);
  const page = pageOn(world);
  const opening = await page(2);
  expect(opening.rows).toHaveLength(2);
  expect(opening.summary).toMatchObject({ services: 6, byHealth: { down: 0, 'in-sync': 6 } });
  expect((await page(3)).sent).toMatchObject([[0, 2, null], { id: siteName(2) }]);

  world.account.deactivate(siteName(5));
  await world.engine.scanner.refresh();
  const next = await page(4);
  expect(next.rows.map(({ id }) => id)).toEqual([5, 0, 1, 2].map(siteName));
  expect(next.summary.byHealth).toMatchObject({ down: 1, 'in-sync': 5 });

  expect((await page(9)).rows).toEqual(asSent((await world.engine.views.fleet()).services));
});

test('stale services are counted, and dated by the oldest check', async () => {
  const world = await fleetOf(3);
  const oldestCheck = world.clock.now();
  await world.clock.advance(HOUR);
  const { summary } = await pageOn(world)(1);
  expect(summary).toMatchObject({ stale: { services: 3, oldestCheck }, byHealth: { unknown: 3, 'in-sync': 0 } });
});

test('a revision that the server has forgotten gets every row', async () => {
  const { engine } = await fleetOf(2);
  const { services } = engine.views.revisions.changes({ since: 'forgotten' }, await engine.views.fleet());
  expect(services.map(({ id }) => id)).toEqual([siteName(0), siteName(1)]);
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

test("a viewer's polls share a revision while nothing changes", async () => {
  const team = await createTeam();
  await team.scan();
  const viewer = await team.signIn('vi', 'viewer');
  const { revision } = await viewer.call('/fleet/changes');
  expect(await viewer.call(`/fleet/changes?since=${revision}`)).toMatchObject({ revision, services: [[0, 1, null]] });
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
