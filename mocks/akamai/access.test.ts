import { describe, expect, it } from 'vitest';
import { listen } from '../listen.ts';
import { itemsOf, setUp } from './testing/harness.ts';

describe('signatures', () => {
  it.each(['client_secret', 'client_token', 'access_token'])('refuses a wrong %s', async (key) => {
    const { send, credentials } = setUp();
    expect((await send('GET /groups', { credentials: { ...credentials, [key]: 'wrong' } })).status).toBe(401);
  });

  it('covers the query, the port and the body of a POST', async () => {
    const { sign, fetch, site } = setUp();
    const { url, headers } = await sign(`POST ${site}/versions`, { body: { createFromVersion: 1 } });
    const post = async (to: string, body = '{"createFromVersion":1}') =>
      (await fetch(new Request(to, { method: 'POST', headers, body }))).status;
    expect(await post(`${url}?a=1`)).toBe(401);
    expect(await post(url.replace('.invalid', '.invalid:8443'))).toBe(401);
    expect(await post(url, '{"createFromVersion":2}')).toBe(401);
    expect(await post(url)).toBe(201);
  });

  it('accepts plain HTTP on a port', async () => {
    const simulator = setUp();
    const server = await listen(simulator.fetch);
    try {
      expect((await fetch(await simulator.sign('GET /groups', { origin: server.url }))).status).toBe(200);
    } finally {
      await server.close();
    }
  });

  it.each([
    [30_000, undefined],
    [-30_000, undefined],
    [31_000, 'Invalid timestamp'],
    [-31_000, 'Invalid timestamp'],
  ])('answers a clock %i ms off with %s', async (skewMs, detail) => {
    const { status, body } = await setUp().send('GET /groups', { skewMs });
    expect([status, body.detail]).toEqual([detail ? 400 : 200, detail]);
  });
});

describe('clients', () => {
  it('lets a client of another account in only with its switch key', async () => {
    const { send, addClient } = setUp();
    const credentials = addClient({ accountSwitchKey: '1-AB:1-CD' });
    const status = async (query: string) => (await send(`GET /groups${query}`, { credentials })).status;
    expect([
      await status(''),
      await status('?accountSwitchKey=other'),
      await status('?accountSwitchKey=1-AB%3A1-CD'),
    ]).toEqual([403, 403, 200]);
  });

  it('lets a read-only client read and not write', async () => {
    const { send, addClient, site } = setUp();
    const credentials = addClient({ readOnly: true });
    expect((await send(`GET ${site}`, { credentials })).status).toBe(200);
    expect((await send(`POST ${site}/versions`, { credentials, body: { createFromVersion: 1 } })).status).toBe(403);
  });

  it('shares a burst of 1,000 between clients, refilled at 100 a minute', async () => {
    const { send, addClient, spendRequests, clock } = setUp();
    spendRequests(998);
    expect((await send('GET /groups')).headers.get('x-ratelimit-remaining')).toBe('1');
    await send('GET /groups', { credentials: addClient({}) });
    const { status, headers } = await send('GET /groups');
    expect(status).toBe(429);
    expect(Date.parse(headers.get('x-ratelimit-next') ?? '') - Date.parse(headers.get('date') ?? '')).toBe(600);
    clock.advance(600);
    expect((await send('GET /groups')).status).toBe(200);
    clock.advance(60_000);
    expect((await send('GET /groups')).headers.get('x-ratelimit-remaining')).toBe('99');
  });

  it('takes ids either way, and writes prefixes as the header asks', async () => {
    const { send, id } = setUp();
    const read = async (prefixes: string) =>
      itemsOf(
        await send(`GET /properties/${id.slice(4)}`, { headers: { 'papi-use-prefixes': prefixes } }),
        'properties',
      );
    expect(await read('true')).toMatchObject([{ propertyId: id, groupId: 'grp_20100' }]);
    expect(await read('false')).toMatchObject([{ propertyId: id.slice(4), groupId: '20100' }]);
  });
});
