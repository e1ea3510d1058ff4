import { describe, expect, test } from 'vitest';
import { createManualClock } from '../../mocks/clock.ts';
import { parseBaseUrl } from '../core/base-url.ts';
import { maskErrorText } from './error-text.ts';
import { NoAnswer } from './exchange.ts';
import { Gateway } from './gateway.ts';

const answer =
  (status, headers = {}) =>
  () =>
    Response.json({}, { status, headers });

function setUp(answers = [], read = { perMinute: 6000, burst: 100 }, transport = { timeoutMs: 20 }) {
  const clock = createManualClock(0);
  const sent = [];
  const endpoint = {
    label: 'The CDN',
    baseUrl: 'https://cdn.invalid/v1',
    allowList: ['GET /things/*', 'PUT /things/*'],
    rates: { read, write: read },
    sign: (access) => ({ authorization: access }),
  };
  const fetch = async (request) => {
    sent.push(request);
    return (answers.shift() ?? answer(200))(request);
  };
  const stopping = new AbortController();
  return {
    clock,
    sent,
    stopping,
    gateway: new Gateway(endpoint, { fetch, clock, signal: stopping.signal, ...transport }),
  };
}

test('names are encoded as one segment, and redirects are not followed', async () => {
  const { gateway, sent } = setUp();
  await gateway.reader('watch').get(['things', '../a b/%2F?#']);
  expect(sent).toMatchObject([{ url: 'https://cdn.invalid/v1/things/..%2Fa%20b%2F%252F%3F%23', redirect: 'manual' }]);
});

test('nothing outside the allow-list is sent, and a scan has no way to write', async () => {
  const { gateway, sent } = setUp();
  await expect(gateway.reader('watch').get(['things', 'a', 'b'])).rejects.toThrow(/allow-list/);
  await expect(gateway.writer().write('DELETE', ['things', 'a'])).rejects.toThrow(/allow-list/);
  await expect(gateway.reader('watch').get(['things', '..'])).rejects.toThrow(/cannot be addressed/);
  expect(Object.keys(gateway.reader('repair'))).toEqual(['get']);
  expect(sent).toEqual([]);
});

test.each([
  ['read', (gateway, options) => gateway.reader('backfill').get(['things', 'a'], {}, options)],
  ['write', (gateway, options) => gateway.writer().write('PUT', ['things', 'a'], options)],
])('a %s may have a time-out of its own', async (_, send) => {
  const never = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject));
  const { gateway } = setUp([never], undefined, {});
  await expect(send(gateway, { timeoutMs: 5 })).rejects.toThrow('did not answer within 0.005 s');
});

test('a read is retried after a 5xx, with growing pauses, three times in all', async () => {
  const { gateway, sent, clock } = setUp([500, 502, 200, 500, 500, 503].map((status) => answer(status)));
  expect((await gateway.reader('watch').get(['things', 'a'])).status).toBe(200);
  expect(clock.now()).toBeGreaterThanOrEqual(750);
  await expect(gateway.reader('watch').get(['things', 'a'])).rejects.toThrow(/HTTP 503/);
  expect(sent).toHaveLength(6);
});

test.each([
  ['a 500', answer(500)],
  ['a time-out', ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject))],
])('a write is never sent again after %s, and its outcome is unclear', async (_, failure) => {
  const { gateway, sent } = setUp([failure]);
  await expect(gateway.writer().write('PUT', ['things', 'a'])).rejects.toBeInstanceOf(NoAnswer);
  expect(sent).toHaveLength(1);
});

describe('after a 429', () => {
  test('Retry-After is obeyed, for 30 seconds in all', async () => {
    const throttled = answer(429, { 'retry-after': '20' });
    const { gateway, clock, sent } = setUp([throttled, answer(200), throttled]);
    const reader = gateway.reader('watch');
    await reader.get(['things', 'a']);
    await expect(reader.get(['things', 'b'])).rejects.toThrow(/HTTP 429/);
    expect([clock.now(), sent.length]).toEqual([20_000, 3]);
  });

  test('a long pause holds back later scans too, for five minutes at most', async () => {
    const { gateway, clock, sent } = setUp([answer(429, { 'retry-after': new Date(600_000).toUTCString() })]);
    await expect(gateway.reader('watch').get(['things', 'a'])).rejects.toThrow(/10 min/);
    await expect(gateway.reader('watch').get(['things', 'a'])).rejects.toThrow(/10 min/);
    expect(sent).toHaveLength(1);
    clock.advance(300_000);
    expect((await gateway.reader('watch').get(['things', 'a'])).status).toBe(200);
  });

  test('a person may try once during a long pause, and an answer ends it', async () => {
    const throttled = answer(429, { 'retry-after': '86400' });
    const { gateway, sent } = setUp([throttled, throttled]);
    await expect(gateway.reader('watch').get(['things', 'a'])).rejects.toThrow(/429/);
    const refresh = gateway.reader('refresh');
    for (const id of ['a', 'b']) await expect(refresh.get(['things', id])).rejects.toThrow(/429/);
    expect(sent).toHaveLength(2);

    for (const priority of ['refresh', 'watch'])
      expect((await gateway.reader(priority).get(['things', 'a'])).status).toBe(200);
  });
});

test('the budget spaces requests out after a burst, and the most urgent goes first', async () => {
  const { gateway, clock, sent } = setUp([], { perMinute: 60, burst: 1 });
  const order = ['watch', 'backfill', 'watch', 'refresh', 'repair'];
  await Promise.all(order.map((priority) => gateway.reader(priority).get(['things', priority])));
  expect(sent.map(({ url }) => url.split('/').at(-1))).toEqual(['watch', 'repair', 'refresh', 'watch', 'backfill']);
  expect(clock.now()).toBe(4000);
});

test('backfill leaves half of the burst, so a scan that follows it does not wait', async () => {
  const { gateway, clock } = setUp([], { perMinute: 60, burst: 10 });
  const send = (priority, count) =>
    Promise.all(Array.from({ length: count }, () => gateway.reader(priority).get(['things', 'a'])));
  await send('backfill', 25);
  expect(clock.now()).toBe(20_000);
  await send('watch', 5);
  expect(clock.now()).toBe(20_000);
});

test('backfill that gets no answers leaves slots for a scan', async () => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const slow = async ({ url }) => (url.endsWith('old') ? held : Promise.resolve()).then(answer(200));
  const { gateway, sent } = setUp(Array(21).fill(slow));
  const backfill = Array.from({ length: 20 }, () => gateway.reader('backfill').get(['things', 'old']));
  await expect.poll(() => sent.length).toBe(4);
  expect((await gateway.reader('watch').get(['things', 'new'])).status).toBe(200);
  expect(sent).toHaveLength(5);
  release();
  await Promise.all(backfill);
});

test('a base URL may be plain http only on loopback', () => {
  expect(parseBaseUrl('http://127.0.0.1:9/api/', 'URL')).toBe('http://127.0.0.1:9/api');
  for (const url of [
    'http://example.com',
    'http://127.0.0.1.example.com',
    'ftp://localhost',
    'https://a:b@example.com',
    'example.com',
  ]) {
    expect(() => parseBaseUrl(url, 'THE_URL')).toThrow(/^THE_URL must/);
  }
});

test("a CDN's error text keeps its cause and loses what it quotes", () => {
  expect(maskErrorText("Couldn't use 'hunter2' or AKIAIOSFODNN7EXAMPLE\nset req.http.Key = hunter2")).toBe(
    "Couldn't use '…' or …",
  );
});

test('a write that was waiting for its turn does not leave once Driftline is stopping', async () => {
  const { gateway, sent, stopping } = setUp();
  const writing = gateway.writer().write('PUT', ['things', 'a']);
  stopping.abort();
  await expect(writing).rejects.toThrow('stopped');
  expect(sent).toEqual([]);
});
