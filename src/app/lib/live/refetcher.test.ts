import { QueryClient, QueryObserver } from '@tanstack/react-query';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Refetcher } from './refetcher.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A query on show, whose read takes two seconds and answers with what the server held when it began. */
function watch(client: QueryClient, queryKey: string[]) {
  const server = { value: 0, reads: 0 };
  const queryFn = () => {
    const { value } = server;
    server.reads++;
    return new Promise((resolve) => setTimeout(resolve, 2000, value));
  };
  new QueryObserver(client, { queryKey, queryFn }).subscribe(() => {});
  return server;
}

test('a flood of updates makes few reads, lets each finish, and ends on the last value', async () => {
  const client = new QueryClient();
  const fleet = watch(client, ['fleet']);
  const refetcher = new Refetcher(client, 500);

  while (fleet.value < 1000) {
    fleet.value++;
    refetcher.add([['fleet']]);
    await vi.advanceTimersByTimeAsync(10);
  }
  expect(client.getQueryData(['fleet'])).toBeGreaterThan(500);

  await vi.advanceTimersByTimeAsync(10_000);
  expect(client.getQueryData(['fleet'])).toBe(1000);
  expect(fleet.reads).toBeLessThan(8);
});

test('an update during a read is not answered by that read, and other queries are left alone', async () => {
  const client = new QueryClient();
  const shop = watch(client, ['service', 'fastly', 'shop', '24']);
  const blog = watch(client, ['service', 'fastly', 'blog', '24']);
  await vi.advanceTimersByTimeAsync(1000);

  shop.value = 1;
  new Refetcher(client, 500).add([['service', 'fastly', 'shop']]);
  await vi.advanceTimersByTimeAsync(10_000);

  expect(client.getQueryData(['service', 'fastly', 'shop', '24'])).toBe(1);
  expect(blog.reads).toBe(1);
});
