import { describe, expect, it } from 'vitest';
import { createHarness } from './testing/harness.ts';

const CLONE = 'PUT /service/shop/version/1/clone';

describe('tokens', () => {
  it('lets a read-only token read but not write', async () => {
    const { send, addToken, account } = createHarness();
    const token = addToken({ scope: 'global:read' });
    expect((await send('GET /tokens/self', { token })).body).toMatchObject({ scope: 'global:read' });
    expect((await send(CLONE, { token })).status).toBe(403);
    expect(account.latestVersion('shop')).toBe(1);
  });

  it('hides other services from a limited token', async () => {
    const { send, addToken, account } = createHarness();
    const other = account.createService({ name: 'other', activate: false });
    const token = addToken({ services: [other] });
    expect((await send('GET /service', { token })).body).toMatchObject([{ name: 'other' }]);
    expect((await send('GET /service/shop/details', { token })).status).toBe(403);
    expect((await send('GET /events?filter[service_id]=shop', { token })).body).toMatchObject({ data: [] });
  });

  it('stops accepting a token when it expires', async () => {
    const { send, addToken, clock } = createHarness();
    const token = addToken({ expiresAt: clock.now() + 1000 });
    expect((await send('GET /service', { token })).status).toBe(200);
    clock.advance(1000);
    expect((await send('GET /service', { token })).status).toBe(401);
  });
});

describe('the write limit', () => {
  it('is shared by the tokens of one user, spares reads, and resets on the hour', async () => {
    const { send, addToken, clock } = createHarness({ writesPerHour: 2 });
    clock.advance(59 * 60_000);
    const { headers } = await send(CLONE);
    expect(headers.get('fastly-ratelimit-remaining')).toBe('1');
    expect(Number(headers.get('fastly-ratelimit-reset')) * 1000).toBe(Date.parse('2026-03-02T10:00:00Z'));

    await send(CLONE, { token: addToken({}) });
    expect((await send(CLONE)).status).toBe(429);
    expect((await send('GET /service')).status).toBe(200);
    expect((await send(CLONE, { token: addToken({ user: 'Dana' }) })).status).toBe(200);
    clock.advance(60_000);
    expect((await send(CLONE)).status).toBe(200);
  });
});

describe('events', () => {
  it('name the user who acted, newest first on request', async () => {
    const { get, account } = createHarness();
    account.as('Dana').change('shop');
    const userId = account.events('shop').at(-1)?.userId;

    expect(await get('/events?filter[event_type]=version.activate&sort=-created_at&page[size]=1')).toMatchObject({
      data: [{ attributes: { description: "Version '2' was activated", user_id: userId } }],
      meta: { record_count: 2, total_pages: 2 },
    });
    expect(await get(`/user/${userId}`)).toMatchObject({ name: 'Dana', login: 'dana@example.com' });
  });

  it('are the same from the console and the API, and silent about conditions', async () => {
    const [viaConsole, viaApi] = [createHarness(), createHarness()];
    const earlier = viaApi.account.events('shop').length;
    viaConsole.account.change('shop', {
      condition: [{ name: 'is/static', priority: 1 }],
      backend: [{ name: 'west', port: 81 }],
    });
    await viaApi.send(CLONE);
    await viaApi.send('PUT /service/shop/version/2/condition/is%2Fstatic', { form: { priority: '1' } });
    await viaApi.send('PUT /service/shop/version/2/backend/west', { form: { port: '81' } });
    await viaApi.send('PUT /service/shop/version/2/activate');

    for (const { account } of [viaConsole, viaApi]) {
      expect(
        account
          .events('shop')
          .slice(earlier)
          .map(({ type, metadata }) => [type, metadata]),
      ).toEqual([
        ['version.clone', {}],
        ['backend.update', { old: { port: 80 }, new: { port: 81 } }],
        ['version.activate', {}],
      ]);
    }
  });
});
