// People who act at the same moment, or long after.
import { describe, expect, test } from 'vitest';
import { runToEnd } from '../support/repairs.ts';
import { createWorld } from '../support/world.ts';
import { AKAMAI } from './cdns/akamai.ts';
import { FRONT_DOOR } from './cdns/azure.ts';
import { FASTLY } from './cdns/fastly.ts';
import { confirmationOf } from './harness/operator.ts';
import { stage } from './harness/runs.ts';

const DAY = 86_400_000;

function click({ engine }, repair, actor = 'ana') {
  return engine.repairs.confirm(repair.id, confirmationOf(repair), { name: actor, role: 'operator' });
}

/** Runs a repair into an outage that begins at this step. */
async function interrupt({ wire, operator }, repair, atStep: string) {
  let isDown = false;
  wire.intercept = async ({ step, deliver }) => {
    isDown ||= step === atStep;
    return isDown ? new Response(null, { status: 503 }) : deliver();
  };
  const stopped = await operator.run(repair);
  wire.intercept = undefined;
  expect(stopped.status).toBe('interrupted');
  return stopped;
}

/** Keeps the next request waiting. Answers, once it has arrived, with the way to let it go. */
function delayNextRequest({ wire }): Promise<() => void> {
  return new Promise((arrived) => {
    wire.intercept = ({ deliver }) => {
      wire.intercept = undefined;
      return new Promise((release) => arrived(() => release(deliver())));
    };
  });
}

describe.for([
  ['Fastly', FASTLY.restore],
  ['Fastly, undo', FASTLY.undo],
  ['Akamai', AKAMAI.rules],
  ['Akamai, undo', AKAMAI.undo],
  ['Front Door', FRONT_DOOR.restore],
  ['Front Door, undo', FRONT_DOOR.undo],
])('%s', ([, scenario]) => {
  test('a double click, a second tab and a second operator run it once', async () => {
    const { world, wire, api } = await stage(scenario);
    let [mine, otherTab, theirs] = await Promise.all([api.prepare(), api.prepare(), api.prepare()]);
    do {
      const clicks = [[mine], [mine], [mine, 'ben'], [otherTab], [theirs, 'ben']];
      await Promise.allSettled(clicks.map(([repair, actor]) => click(world, repair, actor)));
      await world.engine.idle();
      mine = await world.engine.repairs.get(mine.id);
    } while (mine.status === 'paused');
    await Promise.allSettled(
      [otherTab, theirs].map((repair) => world.confirm(repair, { typedName: mine.service.name })),
    );

    const ids = [mine, otherTab, theirs].map(({ id }) => id);
    const confirmed = (await api.audit()).filter(
      ({ action, repair }) => action === 'repair.confirmed' && ids.includes(repair),
    );
    expect([mine.status, scenario.isDone(world), confirmed.length]).toEqual(['succeeded', true, 1]);
    expect(wire.writes).toHaveLength(mine.plan.steps.filter(({ wait }) => !wait).length);
  });
});

test('a confirmation that is slow to read cannot start after the same repair ran in another tab', async () => {
  const staged = await stage(FASTLY.membership);
  const { world, wire, api } = staged;
  const [slow, quick] = [await api.prepare(), await api.prepare()];
  const delayed = delayNextRequest(staged);
  const clicks = [click(world, slow)];
  const release = await delayed;
  clicks.push(click(world, quick, 'ben'));
  release();
  await Promise.allSettled(clicks);
  await world.engine.idle();
  expect(wire.writes.filter(({ path }) => path.endsWith('/clone'))).toHaveLength(1);
});

describe('an interrupted repair', () => {
  test('keeps the progress that it made while a slow check was under way', async () => {
    const staged = await stage(FASTLY.membership);
    const { world, api, operator } = staged;
    const stopped = await interrupt(staged, await api.prepare(), 'validate');
    const delayed = delayNextRequest(staged);
    const checking = api.check(stopped.id);
    const release = await delayed;
    const further = await interrupt(staged, stopped, 'read-back');
    release();
    expect((await checking).journal).toEqual(further.journal);
    expect((await operator.run(further)).status).toBe('succeeded');
    expect(world.writes().filter((write) => write.endsWith('/lock'))).toHaveLength(1);
  });

  test('still asks before production when a check has settled the step before', async () => {
    const staged = await stage(AKAMAI.rules);
    const { world, api, operator } = staged;
    const { id } = await interrupt(staged, await api.prepare(), 'read-frozen');
    expect((await operator.confirm(await api.check(id))).status).toBe('paused');
    expect(world.account.activeVersion(world.id)).toBe(2);
  });

  test('does not succeed on the strength of an old check', async () => {
    const staged = await stage(FASTLY.rename);
    const { world, api, operator } = staged;
    const checked = await api.check((await interrupt(staged, await api.prepare(), 'verify')).id);
    world.clock.advance(DAY);
    world.account.rename('shop', 'theirs');
    expect((await operator.confirm(checked)).status).toBe('failed');
  });

  test('does not undo the work of a second one that was finished first', async () => {
    const staged = await stage(FASTLY.membership);
    const { world, api, operator } = staged;
    const first = await interrupt(staged, await api.prepare(), 'read-back');
    const second = await interrupt(staged, await api.prepare(), 'validate');
    expect((await operator.run(second)).status).toBe('succeeded');
    expect(await operator.run(first)).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(/activated v4/),
    });
    expect(world.account.activeVersion('shop')).toBe(4);
  });

  test('cannot be continued once it is being rolled back', async () => {
    const staged = await stage(FASTLY.restore);
    const { world, api } = staged;
    const stopped = await interrupt(staged, await api.prepare(), 'verify');
    const undo = await api.prepareUndo(stopped.id);
    const [, continued] = await Promise.allSettled([
      click(world, undo),
      click(world, await api.check(stopped.id), 'ben'),
    ]);
    await world.engine.idle();
    expect(continued.reason.message).toMatch(/abandoned/);
    expect([world.account.activeVersion('shop'), world.account.items('shop', 'flags').beta]).toEqual([2, 'off']);
  });
});

describe('a hold', () => {
  const holdAll = async ({ engine, clock, service, scan }) => {
    await scan();
    return engine.holds.place({ service: service.id, path: [], reason: 'Hotfix', until: clock.now() + DAY }, 'ben');
  };

  test('that is placed while a repair is paused keeps it from production', async () => {
    const { world, api, operator } = await stage(AKAMAI.rules);
    const paused = await operator.confirm(await api.prepare());
    await holdAll(world);
    await expect(operator.confirm(paused)).rejects.toThrow(/held/);
    expect(world.account.activeVersion(world.id)).toBe(2);
  });

  test('that is placed while a repair is interrupted keeps it from going on', async () => {
    const staged = await stage(FASTLY.membership);
    const stopped = await interrupt(staged, await staged.api.prepare(), 'validate');
    await holdAll(staged.world);
    await expect(staged.operator.confirm(stopped)).rejects.toThrow(/held/);
  });

  test('is not got round by undoing an undo', async () => {
    const { world, api, operator } = await stage(FASTLY.undo);
    const undo = await operator.run(await api.prepare());
    await holdAll(world);
    await expect(operator.run(await api.prepareUndo(undo.id))).rejects.toThrow(/held/);
  });
});

test.for([FASTLY.undo, AKAMAI.undo, FRONT_DOOR.undo])('an undo on $cdn.name can be undone', async (scenario) => {
  const { world, api, operator, start } = await stage(scenario);
  const undo = await operator.run(await api.prepare());
  world.clock.advance(60_000);
  expect((await operator.run(await api.prepareUndo(undo.id))).status).toBe('succeeded');
  expect(scenario.cdn.served(world)).toEqual(start);
  await expect(api.prepare()).rejects.toThrow(/undo the latest/);
});

test.for([
  ['runs if nothing has moved', FASTLY.membership, 'succeeded'],
  ['lapses if its moment has passed', AKAMAI.fallback, 'lapsed'],
])('a repair that is confirmed days later %s', async ([, scenario, status]) => {
  const { world, api, operator } = await stage(scenario);
  const prepared = await api.prepare();
  world.clock.advance(3 * DAY);
  expect([(await operator.run(prepared)).status, scenario.isDone(world)]).toEqual([status, status === 'succeeded']);
});

test('an activation lapses if the service was put on standby after it was prepared', async () => {
  const { world, api, operator } = await stage(FASTLY.activate);
  const prepared = await api.prepare();
  await world.engine.holds.setStandby(world.service, { isStandby: true, reason: 'Retired' }, 'ben');
  expect([(await operator.run(prepared)).status, world.writes()]).toEqual(['lapsed', []]);
});

test.for([400, 409, 500])('a secret that the CDN repeats in a %i is kept nowhere', async (status) => {
  const world = await createWorld();
  world.account.change('shop', { 'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }] });
  const body = { msg: 'Bad request', detail: "Invalid value 'SECRET-dd-1' for token" };
  world.fastly.faults.on({ method: 'PUT', path: /datadog/ }).respond(status, { body });
  const repair = await runToEnd(world, await world.prepare('restore'));
  expect(repair.status).toMatch(/failed|interrupted/);
  expect(JSON.stringify([repair, await world.engine.views.audit()])).not.toContain('SECRET');
});
