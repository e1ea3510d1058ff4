import { Readable } from 'node:stream';
import { afterEach, expect, test, vi } from 'vitest';
import { MEGABYTE } from '../../core/limits.ts';
import { createSession, wholeListing } from './session.ts';

const service = { name: 'The store', advice: {} };
const session = createSession(service, async () => 'client');

afterEach(() => vi.useRealTimers());

test('a call that ignores its signal still times out', async () => {
  vi.useFakeTimers();
  const outcome = expect(session.call('', () => new Promise(() => {}))).rejects.toThrow('within 30 seconds');
  await vi.advanceTimersByTimeAsync(30_000);
  await outcome;
});

test('a download that stalls is ended', async () => {
  vi.useFakeTimers();
  const body = new Readable({ read() {} });
  const outcome = expect(session.download('', async () => body)).rejects.toThrow('within 300 seconds');
  await vi.advanceTimersByTimeAsync(300_000);
  await outcome;
  expect(body.destroyed).toBe(true);
});

test('an endless download stops at the limit', async () => {
  const chunk = Buffer.alloc(MEGABYTE);
  const body = new Readable({ read: () => body.push(chunk) });
  await expect(session.download('', async () => body)).rejects.toThrow('200 MB');
  expect(body.destroyed).toBe(true);
});

test("an SDK's error gives its status and the permission, and none of its text", async () => {
  const error = Object.assign(new Error('GET /?sig=hunter2'), { statusCode: 403, code: 'sig=hunter2' });
  await expect(session.call('read access', () => Promise.reject(error))).rejects.toThrow(
    /^The store answered with an error \(403\)\. Access was denied\. The credentials need read access\.$/,
  );
});

test('it connects once, and again after a failure', async () => {
  let connections = 0;
  const { call } = createSession(service, async () => ++connections);
  const current = () => call('', async (connection) => connection);
  expect([await current(), await current()]).toEqual([1, 1]);
  await call('', () => Promise.reject(new Error())).catch(() => {});
  expect(await current()).toBe(2);
});

test('a listing that goes round in a circle is refused', async () => {
  await expect(wholeListing(async () => ({ items: [1], next: 'same' }))).rejects.toThrow('repeats a page');
});
