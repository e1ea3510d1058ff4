import { describe, expect, it } from 'vitest';
import { createHarness } from './testing/harness.ts';

const V = '/service/shop/version';

describe('versions', () => {
  it('clones any version into the highest number, and keeps the two apart', async () => {
    const { send, account } = createHarness();
    account.draft('shop', { backend: [{ name: 'extra', address: 'extra.example.com' }] });

    expect((await send(`PUT ${V}/1/clone`)).body).toMatchObject({ number: 3, locked: false, active: false });
    await send(`PUT ${V}/3/backend/west`, { form: { weight: '0' } });

    expect(account.object('shop', 'backend', 'extra', 3)).toBeUndefined();
    expect(account.object('shop', 'backend', 'west', 3)?.weight).toBe(0);
    expect(account.object('shop', 'backend', 'west', 1)?.weight).toBe(100);
  });

  it('gives rate limiters new ids in a clone, and nothing else', () => {
    const { account } = createHarness();
    const limiter = { name: 'limit', action: 'log_only', rps_limit: 10, window_size: 1, penalty_box_duration: 1 };
    const before = account.version('shop', account.change('shop', { 'rate-limiters': [limiter] })).objects;
    const after = account.version('shop', account.change('shop')).objects;

    expect(after['rate-limiters']?.[0]?.id).not.toBe(before['rate-limiters']?.[0]?.id);
    for (const kind of ['dictionary', 'acl', 'snippet'] as const) expect(after[kind]).toEqual(before[kind]);
  });

  it.each([
    `POST ${V}/1/domain`,
    `PUT ${V}/1/backend/west`,
    `DELETE ${V}/1/backend/west`,
    `DELETE ${V}/1/director/pool/backend/west`,
    `PUT ${V}/1/settings`,
    `POST ${V}/1/http3`,
    `PATCH ${V}/1/image_optimizer_default_settings`,
  ])('refuses %s on a locked version', async (line) => {
    expect(await createHarness().send(line)).toMatchObject({ status: 422, body: { msg: 'Version locked' } });
  });

  it('moves updated_at of both versions on an activation, and of one on a deactivation', async () => {
    const { send, get, account, clock } = createHarness();
    account.draft('shop');
    clock.advance(60_000);
    await send(`PUT ${V}/2/activate`);
    clock.advance(60_000);
    await send(`PUT ${V}/2/deactivate`);

    expect(await get(V)).toMatchObject([
      { active: false, locked: true, updated_at: '2026-03-02T09:01:00Z' },
      { active: false, locked: true, updated_at: '2026-03-02T09:02:00Z' },
    ]);
  });

  it('lists the active number as `version`, or the highest when none is active', async () => {
    const { get, account } = createHarness();
    account.draft('shop');
    expect(await get('/service')).toMatchObject([{ version: 1 }]);
    account.deactivate('shop');
    expect(await get('/service')).toMatchObject([{ version: 2 }]);
    expect(await get('/service/shop/details?version=1')).toMatchObject({
      active_version: null,
      version: { number: 1 },
    });
  });

  it.each([
    ['domain', 'shop.example.com', 'Version has no domain'],
    ['condition', 'is/static', "backend 'west' refers to unknown condition 'is/static'"],
  ] as const)('will not activate a version that lost its %s', async (kind, name, msg) => {
    const { send, account } = createHarness();
    account.draft('shop', (draft) => draft.remove(kind, name));

    expect(await send(`GET ${V}/2/validate`)).toMatchObject({ status: 200, body: { status: 'error', msg } });
    expect(await send(`PUT ${V}/2/activate`)).toMatchObject({ status: 400, body: { detail: msg } });
    expect(account.activeVersion('shop')).toBe(1);
  });

  it('accepts a versionless domain in place of a versioned one', async () => {
    const { get, account } = createHarness();
    account.draft('shop', (draft) => draft.remove('domain', 'shop.example.com'));
    account.createDomain('shop.example.com', { service_id: 'shop' });
    expect(await get(`${V}/2/validate`)).toMatchObject({ status: 'ok' });
  });

  it('stages a version without serving it', async () => {
    const { send, get, account } = createHarness();
    await send(`PUT ${V}/${account.draft('shop')}/activate/staging`);
    expect(await get('/service/shop/details')).toMatchObject({
      active_version: { number: 1 },
      environments: [{ name: 'staging', active_version: 2 }],
    });
  });

  it('resumes a paused service with a new version, even a locked one, but not with an old one', async () => {
    const { get, account } = createHarness();
    account.pause('shop');
    account.activate('shop', 1);
    expect(await get('/service')).toMatchObject([{ paused: true }]);
    account.lock('shop', account.draft('shop'));
    account.activate('shop', 2);
    expect(await get('/service')).toMatchObject([{ paused: false }]);
  });

  it('deletes only a service that is off, which then answers only its details', async () => {
    const { send, get, account } = createHarness();
    expect((await send('DELETE /service/shop')).status).toBe(400);
    account.deactivate('shop');
    await send('DELETE /service/shop');

    expect(await get('/service')).toEqual([]);
    expect((await send(`GET ${V}`)).status).toBe(404);
    expect(await get('/service/shop/details')).toMatchObject({ deleted_at: '2026-03-02T09:00:00Z' });
  });
});
