import { expect, it } from 'vitest';
import { createHarness, ORIGIN } from './testing/harness.ts';

it('refuses an unknown token, and a write with a read-only one', async () => {
  const { call, readOnlyToken, shop } = createHarness();
  expect((await call('GET', shop.id, undefined, 'unknown')).status).toBe(401);
  expect((await call('GET', shop.id, undefined, readOnlyToken)).status).toBe(200);
  expect(await call('DELETE', shop.domain('spare'), undefined, readOnlyToken)).toMatchObject({
    status: 403,
    body: { error: { code: 'AuthorizationFailed' } },
  });
});

it('gives a token for the right secret, which lasts as long as it says', async () => {
  const { fetch, call, clock, client, shop } = createHarness();
  const signIn = (client_secret: string): Promise<Response> => {
    const body = new URLSearchParams({ grant_type: 'client_credentials', client_id: client.clientId, client_secret });
    return fetch(new Request(`${ORIGIN}/${client.tenantId}/oauth2/v2.0/token`, { method: 'POST', body }));
  };
  expect((await signIn('wrong')).status).toBe(401);

  const { access_token, expires_in } = await (await signIn(client.clientSecret)).json();
  clock.advance(expires_in * 1000 - 1);
  expect((await call('GET', shop.id, undefined, access_token)).status).toBe(200);
  clock.advance(1);
  expect((await call('GET', shop.id, undefined, access_token)).body).toMatchObject({
    error: { code: 'ExpiredAuthenticationToken' },
  });
});

it('throttles reads apart from writes, until the time in Retry-After', async () => {
  const { call, clock, shop } = createHarness({ readLimit: 1 });
  expect((await call('GET', shop.id)).headers.get('x-ms-ratelimit-remaining-subscription-reads')).toBe('0');
  clock.advance(60_000);
  const { status, headers } = await call('GET', shop.id);
  expect([status, headers.get('retry-after')]).toEqual([429, '240']);
  expect((await call('DELETE', shop.domain('spare'))).status).toBe(202);
  clock.advance(240_000);
  expect((await call('GET', shop.id)).status).toBe(200);
});

it('carries out no write while it is told to throttle', async () => {
  const { call, clock, account, throttleFor, shop } = createHarness({ synchronous: true });
  throttleFor(5000);
  expect((await call('DELETE', shop.domain('spare'))).headers.get('retry-after')).toBe('5');
  expect(account.has(shop.domain('spare'))).toBe(true);
  clock.advance(5000);
  expect((await call('DELETE', shop.domain('spare'))).status).toBe(200);
});
