import { expect, test } from 'vitest';
import { NO_ANSWERS, StepGoesOn } from '../../../core/repair/step.ts';
import { guardedWrite } from './guarded-write.ts';

/** A write that sets each key of `live` from `old` to `new`. */
function writeTo(live: Record<string, string>) {
  const sent = [];
  const { send, probe } = guardedWrite({
    cdn: 'Acme',
    wanted: () => ({ subject: 'the list', changes: Object.keys(live).map((key) => ({ path: [key] })) }),
    look: async () => ({
      statusOf: ({ path }) => ({ new: 'done', old: 'pending' })[live[path[0]]] ?? 'overtaken',
      async write({ pending }) {
        sent.push(pending.map(({ path }) => path[0]));
        return {};
      },
    }),
  });
  return { sent, send: () => send({}, NO_ANSWERS), probe: () => probe({}) };
}

test('sends nothing over a value that someone else has set', async () => {
  const { send, sent } = writeTo({ a: 'old', b: 'theirs' });
  await expect(send()).rejects.toThrow('Someone changed b of the list meanwhile.');
  expect(sent).toEqual([]);
});

test("a change that was there before the first try is someone else's", async () => {
  expect((await writeTo({ a: 'new' }).send()).outputs).toEqual({ wasSent: false });
});

test("a change that shows late, after a restart left its write in doubt, is the repair's", async () => {
  const live = { a: 'old' };
  const { send, probe, sent } = writeTo(live);
  expect((await probe()).result).toBe('not-done');
  live.a = 'new';
  expect([(await send()).outputs, sent]).toEqual([undefined, []]);
});

test("has someone else's part journalled before it sends the rest", async () => {
  const { send, sent } = writeTo({ a: 'old', b: 'new' });
  const pause = await send().catch((error) => error);
  expect([pause instanceof StepGoesOn, pause.outputs, sent]).toEqual([true, { alreadySo: '1' }, []]);
  await send();
  expect(sent).toEqual([['a']]);
});

test('does not let a write that shows in part be sent again unasked', async () => {
  const live = { a: 'old', b: 'old' };
  const { send, probe } = writeTo(live);
  await send();
  live.a = 'new';
  expect((await probe()).result).toBe('cannot-tell');
});
