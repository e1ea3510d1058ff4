// The fixture has the plan of each scenario as the release with store format 5 made it, and the journal that it had
// written when the repair ended, or was throttled at each step in turn.
// @module-tag long
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { isUndoable } from '../../src/core/repair/repair.ts';
import { sampleOf } from '../support/sample.ts';
import { SCENARIOS } from './cdns/index.ts';
import { stage } from './harness/runs.ts';

const RECORDED = gunzipSync(readFileSync(new URL('../fixtures/repairs-5.jsonl.gz', import.meta.url)))
  .toString()
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** Today's code takes the CDN as far as the release had got, and the release's record then replaces its own. */
async function upgradedAt(scenario, plan, { at, status, journal }) {
  const staged = await stage(scenario);
  const { world, wire, api, operator } = staged;
  let isThrottled = false;
  wire.intercept = async ({ step, deliver }) => {
    isThrottled ||= at !== undefined && step === at;
    return isThrottled ? Response.json({}, { status: 429, headers: { 'retry-after': '3600' } }) : deliver();
  };
  const stopped = await operator.run(await api.prepare());
  wire.intercept = undefined;
  world.clock.advance(60_000);
  expect(await world.store.repairs.update({ ...stopped, plan, journal }, status)).toBe(true);
  return { ...staged, repair: await api.check(stopped.id) };
}

async function expectUndone({ scenario, world, api, operator, start }, repair) {
  const undo = await api.prepareUndo(repair.id);
  if (repair.plan.irreversible?.length && undo.blocker) return expect(undo.blocker).toMatch(/cannot (be )?undo/);
  expect([undo.blocker, (await operator.run(undo)).status]).toEqual([undefined, 'succeeded']);
  expect(scenario.cdn.served(world)).toEqual(start);
}

describe.for(RECORDED)('$cdn, $name, as the release journalled it', { timeout: 120_000 }, (recorded) => {
  const { cdn, name, plan, stops } = recorded;
  const scenario = SCENARIOS.find((one) => one.cdn.name === cdn && one.name === name);

  test('is finished from any step, and then undone', async () => {
    for (const stop of [stops[0], ...sampleOf(stops.slice(1), name)]) {
      const staged = await upgradedAt(scenario, plan, stop);
      const repair = stop.at ? await staged.operator.run(staged.repair) : staged.repair;
      expect([stop.at, repair.message ?? repair.status]).toEqual([stop.at, 'succeeded']);
      expect([repair.plan.steps, scenario.isDone(staged.world)]).toEqual([plan.steps, true]);
      if (isUndoable(repair)) await expectUndone(staged, repair);
    }
  });

  test.runIf(!plan.isDraftOnly)('is rolled back from the wait after its first write that is noticed', async () => {
    const noticed = Math.max(
      0,
      plan.steps.findIndex(({ takesEffect }) => takesEffect),
    );
    const staged = await upgradedAt(
      scenario,
      plan,
      stops.find(({ at }) => at === plan.steps[noticed + 1].id),
    );
    await expectUndone(staged, staged.repair);
  });
});

// More is read and masked now than when the release hashed what it had read, so its hash may not match today's.
test.for(['sourceHash', 'seal'])('a repair whose %s no longer matches stops, and says what to do', async (key) => {
  const isHashed = ({ intent }) => typeof intent[key] === 'string';
  const { cdn, name, plan, stops } = RECORDED.find((one) => one.plan.steps.some(isHashed));
  const steps = plan.steps.map((step) => (isHashed(step) ? { ...step, intent: { ...step.intent, [key]: '0' } } : step));
  const scenario = SCENARIOS.find((one) => one.cdn.name === cdn && one.name === name);
  const stop = stops.find(({ at }) => at === steps.find(isHashed).id);
  const { world, operator, repair } = await upgradedAt(scenario, { ...plan, steps }, stop);
  const served = scenario.cdn.served(world);
  expect(await operator.run(repair)).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('Prepare the repair again.'),
  });
  expect(scenario.cdn.served(world)).toEqual(served);
});
