import { describe, expect, it, vi } from 'vitest';
import { createHarness } from './testing/harness.ts';

const CLONE = 'PUT /service/shop/version/1/clone';
const clones = { method: 'PUT', path: /\/clone$/ };

describe('faults', () => {
  it('affect only matching requests, as many times as asked, one fault after another', async () => {
    const { send, faults, requests } = createHarness();
    faults.on({ ...clones, times: 2 }).respond(429, { headers: { 'retry-after': '3' } });
    faults.on({ ...clones, times: 1 }).respond(502, { body: '<h1>Bad gateway</h1>' });

    await send('GET /service?page=1');
    await send(CLONE);
    expect((await send(CLONE)).headers.get('retry-after')).toBe('3');
    expect((await send(CLONE)).body).toBe('<h1>Bad gateway</h1>');
    await send(CLONE);

    expect(requests.all()[0]).toEqual({ method: 'GET', path: '/service?page=1', status: 200 });
    expect(requests.writes().map(({ status }) => status)).toEqual([429, 429, 502, 200]);
  });

  it.each([false, true])('hang until the caller gives up (after the effect: %s)', async (afterEffect) => {
    const { send, faults, account, requests } = createHarness();
    faults.on(clones).hang({ afterEffect });
    const caller = new AbortController();
    const reply = send(CLONE, { signal: caller.signal });
    await vi.waitUntil(() => requests.writes().length > 0, 15_000);
    caller.abort(new Error('gave up'));

    await expect(reply).rejects.toThrow('gave up');
    expect(account.latestVersion('shop')).toBe(afterEffect ? 2 : 1);
    expect(requests.writes()).toMatchObject([{ status: 0 }]);
  });

  it.each([false, true])('break the connection (after the effect: %s)', async (afterEffect) => {
    const { send, faults, account } = createHarness();
    faults.on(clones).disconnect({ afterEffect });
    await expect(send(CLONE)).rejects.toThrow(TypeError);
    expect(account.latestVersion('shop')).toBe(afterEffect ? 2 : 1);
  });

  it('delay by the given clock', async () => {
    const { send, faults } = createHarness();
    faults.on(clones).delay(5000);
    expect((await send(CLONE)).body).toMatchObject({ created_at: '2026-03-02T09:00:05Z' });
  });

  it('let another writer in just before and just after', async () => {
    const { send, faults, account } = createHarness();
    faults.on(clones).before(() => account.draft('shop'));
    faults.on(clones).after(() => account.lock('shop', 3));
    expect((await send(CLONE)).body).toMatchObject({ number: 3, locked: false });
    expect(account.version('shop', 3).locked).toBe(true);
  });

  it('show each write to reads only once it is old enough', async () => {
    const { send, get, faults, account, clock } = createHarness();
    faults.staleReads(10_000);
    await send('PUT /service/shop', { form: { name: 'second' } });
    clock.advance(6000);
    account.rename('shop', 'third');

    for (const name of ['shop', 'second', 'third']) {
      expect(await get('/service/shop')).toMatchObject({ name });
      clock.advance(5000);
    }
  });

  it('hide a new clone for a while', async () => {
    const { send, faults, clock } = createHarness();
    faults.slowClones(7000);
    await send(CLONE);
    expect((await send('PUT /service/shop/version/2/settings')).status).toBe(404);
    clock.advance(7000);
    expect((await send('PUT /service/shop/version/2/settings')).status).toBe(200);
  });

  it('end when cleared', async () => {
    const { send, faults } = createHarness();
    faults.on({ path: /./ }).respond(500);
    faults.staleReads(10_000);
    faults.slowClones(10_000);
    faults.clear();
    await send(CLONE);
    expect((await send('GET /service/shop/version/2')).status).toBe(200);
  });
});
