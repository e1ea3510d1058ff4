import { describe, expect, it } from 'vitest';
import { createHarness } from './testing/harness.ts';

const weight = (value: number): object => ({ properties: { weight: value } });

describe('a long-running operation', () => {
  it('shows the new values at once and ends by the clock', async () => {
    const { call, poll, clock, account, shop } = createHarness({ operationMs: 4000 });
    const id = shop.origin('web', 'east');
    const write = await call('PATCH', id, weight(7));
    expect(write).toMatchObject({ status: 202, body: { properties: { weight: 7, provisioningState: 'Updating' } } });
    expect(write.headers.get('retry-after')).toBe('4');

    clock.advance(3999);
    expect(await poll(write)).toMatchObject({ status: 'InProgress' });
    expect((await call('GET', write.headers.get('location') ?? '')).status).toBe(202);
    expect((await call('PATCH', id, weight(8))).status).toBe(409);
    clock.advance(1);
    expect(await poll(write)).toEqual({ status: 'Succeeded', error: { code: 'None', message: null } });
    expect(account.get(id).properties).toMatchObject({ weight: 7, provisioningState: 'Succeeded' });
  });

  it('keeps a resource, as Deleting, until it ends', async () => {
    const { call, clock, shop } = createHarness();
    const id = shop.domain('spare');
    expect(await call('DELETE', id)).toMatchObject({ status: 202, body: null });
    expect((await call('GET', id)).body).toMatchObject({ properties: { provisioningState: 'Deleting' } });
    clock.advance(10_000);
    expect((await call('GET', id)).status).toBe(404);
    expect((await call('DELETE', id)).status).toBe(204);
  });

  it('is polled only at the URL that was given', async () => {
    const { call, shop } = createHarness();
    const { headers } = await call('PATCH', shop.origin('web', 'east'), weight(7));
    const { pathname } = new URL(headers.get('azure-asyncoperation') ?? '');
    expect((await call('GET', pathname)).status).toBe(400);
  });

  it('is left out when writes are synchronous', async () => {
    const { call, shop } = createHarness({ synchronous: true });
    const write = await call('PATCH', shop.origin('web', 'east'), weight(7));
    expect(write).toMatchObject({ status: 200, body: { properties: { provisioningState: 'Succeeded' } } });
    expect(write.headers.has('azure-asyncoperation')).toBe(false);
  });

  it('can fail late, once, and leave the old values', async () => {
    const { call, poll, clock, account, shop, failNextOperation } = createHarness();
    const id = shop.origin('web', 'east');
    failNextOperation(/origins\/east$/, { message: 'No capacity.' });
    const [other, write] = [
      await call('PATCH', shop.origin('web', 'west'), weight(7)),
      await call('PATCH', id, weight(7)),
    ];
    clock.advance(10_000);
    expect(await poll(other)).toMatchObject({ status: 'Succeeded' });
    expect(await poll(write)).toMatchObject({ status: 'Failed', error: { message: 'No capacity.' } });
    expect(account.get(id).properties).toMatchObject({ weight: 50, provisioningState: 'Failed' });

    await call('PATCH', id, weight(7));
    clock.advance(10_000);
    expect(account.get(id).properties).toMatchObject({ weight: 7, provisioningState: 'Succeeded' });
  });
});

describe('deleting a domain that a route has just let go of', () => {
  const unlink = { properties: { customDomains: null, linkToDefaultDomain: 'Enabled' } };
  const partners = { status: 'Failed', error: { message: expect.stringContaining('still referenced by partners') } };

  it('is accepted and fails, until the partners have let go too', async () => {
    const { call, poll, clock, account, shop } = createHarness({ partnersMs: 15_000 });
    await call('PATCH', shop.route('main', 'api'), unlink);
    clock.advance(24_999);
    const early = await call('DELETE', shop.domain('api'));
    clock.advance(10_000);
    expect(await poll(early)).toMatchObject(partners);
    expect(account.has(shop.domain('api'))).toBe(true);

    await call('DELETE', shop.domain('api'));
    clock.advance(10_000);
    expect(account.has(shop.domain('api'))).toBe(false);
  });

  it("fails while the route's own operation runs", async () => {
    const { call, poll, clock, shop } = createHarness();
    await call('PATCH', shop.route('main', 'api'), unlink);
    const early = await call('DELETE', shop.domain('api'));
    clock.advance(10_000);
    expect(await poll(early)).toMatchObject(partners);
  });

  it('fails after the route was deleted', () => {
    const { account, shop } = createHarness({ partnersMs: 15_000 });
    account.delete(shop.route('main', 'api'));
    expect(() => account.delete(shop.domain('api'))).toThrow('still referenced by partners');
  });
});
