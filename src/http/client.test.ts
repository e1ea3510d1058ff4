// The rules that hold alike for a CDN and for a hosted source.
import { afterEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { status } from '../../mocks/backends/http-server.ts';
import { MAX_STATE_BYTES, MEGABYTE } from '../core/limits.ts';
import { Client } from '../sources/hosted/client.ts';
import { failureOf, testContext } from '../sources/hosted/testing.ts';
import { ApiReader } from './api-reader.ts';
import { answersBy } from './error-rules.ts';
import { Gateway } from './gateway.ts';

const HOME = 'https://server.invalid';
const Ok = z.object({ ok: z.boolean() });
const ok = () => Response.json({ ok: true });

/** Each gives a read at ten requests a second. */
const READS = {
  'a CDN': (context) => {
    const rates = { read: { perMinute: 600, burst: 1 } };
    const endpoint = { label: 'It', baseUrl: HOME, allowList: ['GET /thing'], rates, sign: () => ({}) };
    const gateway = new Gateway(endpoint, context);
    const answers = answersBy({ label: 'It', problemIn: () => undefined, unauthorized: 'HTTP 401' });
    return () => new ApiReader(gateway.reader('watch'), answers).read('read', Ok, ['thing']);
  },
  'a hosted source': (context) => {
    const client = new Client({ label: 'It', base: () => HOME, headers: () => ({}), advice: {} }, context);
    return () => client.get('/thing', Ok);
  },
};

afterEach(() => vi.useRealTimers());

describe.each(Object.entries(READS))('%s', (_, readWith) => {
  /** Requests get `answers` in turn, and the last one ever after. */
  function scripted(...answers) {
    const times = [];
    const context = testContext(async (request) => {
      times.push(context.clock.now() - start);
      return (answers[times.length - 1] ?? answers.at(-1))(request);
    });
    const start = context.clock.now();
    return { read: readWith(context), times, clock: context.clock };
  }

  test('is asked no faster than its rate', async () => {
    const { read, times } = scripted(ok);
    for (let i = 0; i < 11; i++) await read();
    expect(times.at(-1)).toBe(1000);
  });

  test.each([
    [429, '7'],
    [429, 'Mon, 02 Mar 2026 09:00:07 GMT'],
    [503, '7'],
  ])('is asked again after a %i with Retry-After: %s', async (code, value) => {
    const { read, times } = scripted(() => status(code, { 'retry-after': value }), ok);
    await read();
    expect(times).toEqual([0, 7000]);
  });

  test('fails at once on a long pause, and is sent nothing until it is over', async () => {
    const { read, times, clock } = scripted(() => status(429, { 'retry-after': '120' }), ok);
    expect(await failureOf(read())).toContain('a wait of 2 min');
    await clock.sleep(60_000);
    expect(await failureOf(read())).toContain('a wait of 1 min');
    await clock.sleep(60_000);
    await read();
    expect(times).toEqual([0, 120_000]);
  });

  test('does not get all that waited at once when a pause ends', async () => {
    vi.useFakeTimers({ now: 0 });
    const times = [];
    const fetch = async () => (times.push(Date.now()) === 1 ? status(429, { 'retry-after': '5' }) : ok());
    const clock = { now: Date.now, sleep: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) };
    const read = readWith({ fetch, clock });
    const reads = Promise.all([read(), read(), read(), read()]);
    await vi.advanceTimersByTimeAsync(6000);
    await reads;
    expect(times).toEqual([0, 5000, 5100, 5200, 5300]);
  });

  test.each([
    [429, 3],
    [500, 3],
    [503, 3],
    [501, 1],
    [401, 1],
  ])('is given up on after a %i and %i tries, and is not quoted', async (code, tries) => {
    const { read, times } = scripted(() => new Response('hunter2', { status: code }));
    const message = await failureOf(read());
    expect(message).toContain(`HTTP ${code}`);
    expect(message).not.toContain('hunter2');
    expect(times).toHaveLength(tries);
  });

  test('is asked again after a broken connection', async () => {
    expect(await scripted(() => Promise.reject(new TypeError('fetch failed')), ok).read()).toEqual({ ok: true });
  });

  test.each([
    ['never starts', ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject))],
    ['stalls', () => new Response(new ReadableStream())],
  ])('times out when the answer %s', async (_, answer) => {
    vi.useFakeTimers();
    const message = failureOf(scripted(answer).read());
    await vi.advanceTimersByTimeAsync(20_000);
    expect(await message).toContain('did not answer within 20 s');
  });

  test('has an endless body read only up to the limit, and only once', async () => {
    const chunk = new Uint8Array(MEGABYTE);
    let pulled = 0;
    const pull = (stream) => {
      pulled++;
      stream.enqueue(chunk);
    };
    expect(await failureOf(scripted(() => new Response(new ReadableStream({ pull }))).read())).toContain('200 MB');
    expect(pulled).toBeLessThan(205);
  });

  test('has a body refused that is announced as too large', async () => {
    const headers = { 'content-length': `${MAX_STATE_BYTES + 1}` };
    expect(await failureOf(scripted(() => new Response('', { headers })).read())).toContain('200 MB');
  });

  test.each(['<html>hunter2', '{"ok":"hunter2"}'])('is not quoted when it answers %s', async (body) => {
    const message = await failureOf(scripted(() => new Response(body)).read());
    expect(message).toContain('does not understand');
    expect(message).not.toContain('hunter2');
  });

  test('has an untrusted certificate named', async () => {
    const cause = Object.assign(new Error(), { code: 'SELF_SIGNED_CERT_IN_CHAIN' });
    const { read } = scripted(() => Promise.reject(new TypeError('fetch failed', { cause })));
    expect(await failureOf(read())).toContain('NODE_EXTRA_CA_CERTS');
  });
});
