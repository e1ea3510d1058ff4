// The step machinery on its own, with steps that no CDN has.
import { expect, test } from 'vitest';
import { Execution } from '../../src/engine/repair/execution.ts';
import { RepairLog } from '../../src/engine/repair/repair-log.ts';
import { createWorld } from '../support/world.ts';

const step = (id, more = {}) => ({ id, summary: id, call: id, intent: { op: id }, ...more });

async function setUp(steps) {
  const world = await createWorld();
  world.account.rename('shop', 'other');
  const repairLog = new RepairLog(world.store, world.clock, world.engine.updates);
  const prepared = await world.prepare('restore-name');
  await repairLog.change(prepared, { plan: { ...prepared.plan, steps } });
  const sent = [];
  const run = async ({
    probe = () => ({ result: 'done' }),
    isAttended = true,
    signal = new AbortController().signal,
  } = {}) => {
    const stopped = await repairLog.get(prepared.id);
    const running = await repairLog.change(stopped, { status: 'running' });
    const send = async (intent) => {
      sent.push({ ...intent, journalled: (await repairLog.get(prepared.id)).journal.at(-1) });
      return { outputs: { etag: `after ${intent.op}` } };
    };
    const runner = { send, probe: async (intent) => probe(intent) };
    await new Execution(running, {
      runner,
      repairLog,
      clock: world.clock,
      signal,
      isAttended,
      isPauseConfirmed: isAttended && stopped.status === 'paused',
      rescan: async () => {},
    }).run();
    return repairLog.get(prepared.id);
  };
  return { clock: world.clock, sent, run };
}

test("a step is journalled before it is sent, and gets an earlier step's output", async () => {
  const { run, sent } = await setUp([
    step('a'),
    step('b', { intent: { op: 'b', etag: { step: 'a', output: 'etag' } } }),
  ]);
  await run();
  expect(sent).toMatchObject([
    { journalled: { step: 'a', status: 'started' } },
    { etag: 'after a', journalled: { step: 'b', status: 'started' } },
  ]);
});

test('a step that needs a further confirmation waits for a person, even across a restart', async () => {
  const { run, sent } = await setUp([step('staging'), step('production', { confirmation: 'Go on to production?' })]);
  const probe = ({ op }) => ({ result: sent.some((one) => one.op === op) ? 'done' : 'not-done' });
  expect(await run({ probe })).toMatchObject({ status: 'paused', message: 'Go on to production?' });
  expect((await run({ probe, isAttended: false })).status).toBe('paused');
  expect(sent).toHaveLength(1);
  expect((await run({ probe })).status).toBe('succeeded');
  expect(sent.map(({ op }) => op)).toEqual(['staging', 'production']);
});

test("a waiting step's deadline survives a restart", async () => {
  const { run, clock } = await setUp([step('wait', { wait: { everyMs: 60_000, forMs: 600_000 } })]);
  const start = clock.now();
  const stopping = new AbortController();
  const probe = () => {
    if (clock.now() - start === 240_000) stopping.abort();
    return { result: 'not-done', reason: 'Still pending.' };
  };
  expect((await run({ probe, signal: stopping.signal })).status).toBe('running');
  expect(await run({ probe, isAttended: false })).toMatchObject({
    status: 'failed',
    message: 'Still pending.',
    endedAt: start + 600_000,
  });
});
