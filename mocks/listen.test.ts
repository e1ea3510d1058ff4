import { expect, it, onTestFinished } from 'vitest';
import { createHarness } from './fastly/testing/harness.ts';
import { listen } from './listen.ts';

it('serves a simulator over a socket, faults included', async () => {
  const fastly = createHarness();
  const { url, close } = await listen(fastly.fetch);
  onTestFinished(close);
  const condition = `${url}/service/shop/version/${fastly.account.draft('shop')}/condition/is%2Fstatic`;
  const headers = { 'fastly-key': fastly.token };

  const response = await fetch(condition, { method: 'PUT', headers, body: new URLSearchParams({ priority: '7' }) });
  expect(await response.json()).toMatchObject({ name: 'is/static', priority: '7' });

  fastly.faults.on({ path: /condition/, times: 1 }).disconnect();
  await expect(fetch(condition, { headers })).rejects.toThrow('fetch failed');

  fastly.faults.on({ path: /condition/, times: 1 }).hang();
  await expect(fetch(condition, { headers, signal: AbortSignal.timeout(50) })).rejects.toThrow('timeout');
});
