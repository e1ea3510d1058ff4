import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterEach, expect, test, vi } from 'vitest';
import { exchange, NoAnswer } from './exchange.ts';

const OUTGOING = { party: 'The server', url: 'https://server.invalid/planted', method: 'GET' };
const never = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject));

afterEach(() => vi.useRealTimers());

test('a server that hangs is given up on, even after a garbage collection', async () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const answer = exchange({ ...OUTGOING, timeoutMs: 500 }, never);
  await sleep(0);
  collectGarbage();
  expect(await answer).toMatchObject({ isTimeout: true });
}, 10_000);

test.each([
  [3, { status: 200, body: new Uint8Array([3, 2, 1]) }],
  [30, { message: expect.stringContaining('within 300 s') }],
])('a download of %i slow parts may outlast the limit on silence, but not its time-out', async (parts, outcome) => {
  vi.useFakeTimers();
  let left = parts;
  const pull = async (stream) => {
    await new Promise((resolve) => setTimeout(resolve, 15_000));
    if (left === 0) stream.close();
    else stream.enqueue(new Uint8Array([left--]));
  };
  const limits = { silenceMs: 20_000, timeoutMs: 300_000 };
  const answer = exchange({ ...OUTGOING, ...limits }, async () => new Response(new ReadableStream({ pull })));
  await vi.advanceTimersByTimeAsync(300_000);
  expect(await answer).toMatchObject(outcome);
});

test('where the status is enough, the body is not waited for', async () => {
  const cancel = vi.fn();
  const fetch = async () => new Response(new ReadableStream({ cancel }));
  expect(await exchange({ ...OUTGOING, isStatusEnough: true }, fetch)).toMatchObject({ status: 200 });
  expect(cancel).toHaveBeenCalled();
});

test.each([
  ['a broken connection', {}],
  ['a header that cannot be sent', { headers: { authorization: 'planted\nplanted' } }],
])('%s is told without the URL or the header', async (_, extra) => {
  const answer = await exchange({ ...OUTGOING, ...extra }, ({ url }) => Promise.reject(new Error(url)));
  expect(answer).toBeInstanceOf(NoAnswer);
  expect(answer.message).not.toMatch(/planted|invalid/);
});

test('nothing is sent once the caller has given up', async () => {
  const fetch = vi.fn(async () => new Response());
  expect(await exchange({ ...OUTGOING, signal: AbortSignal.abort() }, fetch)).toBeInstanceOf(NoAnswer);
  expect(fetch).not.toHaveBeenCalled();
});
