import { describe, expect, test } from 'vitest';
import { serviceResource, stateDocument } from '../../mocks/fastly/terraform.ts';
import { createTeam } from '../support/team.ts';

const [HOUR, DAY] = [3_600_000, 86_400_000];

/** Resolves with all that the stream said, once it has ended. */
const listenAs = async (caller) => ({ ended: (await caller.send('GET', '/api/stream')).text() });

describe('signing in', () => {
  test('leads back to the page that was asked for, under the sub-path, with a cookie that scripts cannot read', async () => {
    const team = await createTeam();
    const welcome = await team.nobody.send('GET', '/holds?x=1');
    expect(welcome.status).toBe(401);
    expect(await welcome.text()).toContain('href="/cdn/auth/login?page=%2Fholds%3Fx%3D1"');

    const back = await team.comeBack('ana', ['operator', 'unrelated'], { page: '/holds?x=1' });
    expect(back.headers.get('location')).toBe('/cdn/holds?x=1');
    expect(back.headers.getSetCookie().at(-1)).toMatch(/Max-Age=43200; Path=\/cdn; HttpOnly; Secure; SameSite=Lax/);
    expect(await (await team.holderOf(back).send('GET', '/holds')).text()).toContain('"/cdn/assets/main.js"');
  });

  test.each(['https://evil.example.com/x', '//evil.example.com/x', '/\\evil.example.com/x', '/cdn//x'])(
    'never leads to another site, such as %s',
    async (page) => {
      const team = await createTeam();
      expect((await team.comeBack('ana', ['viewer'], { page })).headers.get('location')).toBe('/cdn/x');
    },
  );

  test('works from two tabs at once, and each comes back to its own page', async () => {
    const team = await createTeam();
    const tabs = [
      await team.nobody.send('GET', '/auth/login?page=/holds'),
      await team.nobody.send('GET', '/auth/login?page=/review'),
    ];
    const jar = new Map(tabs.map((left) => [team.cookieIn(left).split('=')[0], team.cookieIn(left)]));
    const headers = { cookie: [...jar.values()].join('; ') };
    const pages = [];
    for (const left of tabs) {
      const back = await team.nobody.send('GET', `/auth/callback?name=ana&group=viewer&state=${team.stateIn(left)}`, {
        headers,
      });
      pages.push(back.headers.get('location'));
    }
    expect(pages).toEqual(['/cdn/holds', '/cdn/review']);
  });

  test('leaves only a few cookies behind, however often it is begun', async () => {
    const team = await createTeam();
    const jar = new Map();
    for (let tries = 0; tries < 60; tries++) {
      const left = await team.nobody.send('GET', '/auth/login', { headers: { cookie: [...jar.values()].join('; ') } });
      for (const [cookie] of left.headers.getSetCookie().map((line) => line.split(';')))
        if (cookie.endsWith('=')) jar.delete(cookie.slice(0, -1));
        else jar.set(cookie.split('=')[0], cookie);
    }
    expect([...jar.values()].join('').length).toBeLessThan(4500);
  });

  test('as someone else ends the earlier session, but only once it has worked', async () => {
    const team = await createTeam();
    const first = await team.comeBack('ana', ['operator']);
    const switching = { account: 'other', headers: { cookie: team.cookieIn(first) } };
    await team.comeBack('mal', ['sales'], switching);
    expect(await team.holderOf(first).call('/session')).toMatchObject({ actor: 'ana' });
    await team.comeBack('ben', ['admin'], switching);
    await expect(team.holderOf(first).call('/session')).rejects.toThrow('401');
  });

  test('is refused to someone with no role, and to a browser that did not begin it', async () => {
    const team = await createTeam();
    expect((await team.comeBack('mal', ['sales'])).status).toBe(403);
    expect((await team.nobody.send('GET', '/auth/callback?name=mal&group=admin')).status).toBe(400);
    expect(await team.auditActions()).toEqual(['access.refused']);
    expect((await team.engine.access.view()).credentials).toEqual([]);
  });

  test.each([
    [false, '10.0.0.2', 403],
    [true, '203.0.113.9', 200],
  ])('believes forwarded headers only when told to: %s', async (trustsProxy, address, status) => {
    const team = await createTeam({ site: { trustsProxy } });
    const back = await team.comeBack('ana', ['viewer'], { headers: { 'x-forwarded-for': '1.1.1.1, 203.0.113.9' } });
    expect((await team.engine.views.audit()).entries[0].summary).toBe(`Signed in from ${address}.`);
    const headers = { host: 'driftline:4180', 'x-forwarded-host': 'ops.example.com' };
    expect((await team.holderOf(back).send('GET', '/api/fleet', { headers })).status).toBe(status);
  });
});

describe('a session', () => {
  test('expires, and its event stream ends with it', async () => {
    const team = await createTeam();
    const ana = await team.signIn('ana', 'operator');
    const { ended } = await listenAs(ana);
    team.clock.advance(12 * HOUR - 1);
    expect(await ana.call('/session')).toMatchObject({ actor: 'ana' });
    await team.scan();
    await expect(ana.call('/session')).rejects.toThrow('401');
    expect(await ended).toContain('"ping"');
  });

  test('opens nothing once a restore has suspended it, and people can still sign in to resume a token', async () => {
    const team = await createTeam();
    const before = await team.signIn('ada', 'admin');
    const issue = (name) => before.call('/tokens', { name, role: 'admin', days: 1 });
    const [wanted, leaked] = [await issue('wanted'), await issue('leaked')];
    await team.store.credentials.suspendAll(team.clock.now());
    for (const caller of [before, team.bearer(wanted.secret)])
      await expect(caller.call('/session')).rejects.toThrow('401');

    await team.holderOf(await team.breakGlass()).call(`/credentials/${wanted.id}/resume`, {});
    await expect(team.bearer(wanted.secret).call(`/credentials/${leaked.id}/resume`, {})).rejects.toThrow('403');
    const ada = await team.signIn('ada', 'admin');
    await ada.call(`/credentials/${leaked.id}/revoke`, {});
    await expect(ada.call(`/credentials/${leaked.id}/resume`, {})).rejects.toThrow('404');
  });

  test('can be revoked by an admin, which ends its event stream at once and nobody else’s', async () => {
    const team = await createTeam();
    const [ana, ada] = [await team.signIn('ana', 'operator'), await team.signIn('ada', 'admin')];
    const [anas, adas] = [await listenAs(ana), await listenAs(ada)];
    const { id } = (await ada.call('/credentials')).credentials.find(({ name }) => name === 'ana');
    await ada.call(`/credentials/${id}/revoke`, {});
    await anas.ended;
    await expect(ana.call('/fleet')).rejects.toThrow('401');

    await team.scan();
    await ada.call('/session/end', {});
    expect(await adas.ended).toContain('"service"');
    expect((await team.auditActions()).slice(2)).toEqual(['access.revoked', 'access.signed-out']);
  });
});

describe('an API token', () => {
  test('has its name, its role and its expiry, and is shown once', async () => {
    const team = await createTeam();
    const ada = await team.signIn('ada', 'admin');
    const { secret } = await ada.call('/tokens', { name: 'grafana', role: 'viewer', days: 2 });
    expect(JSON.stringify([await ada.call('/credentials'), await ada.call('/audit')])).not.toContain(secret);

    const grafana = team.bearer(secret);
    expect(await grafana.call('/session')).toMatchObject({ actor: 'grafana (token)' });
    await expect(grafana.call('/repairs', { service: team.service, offer: 'activate' })).rejects.toThrow('403');
    team.clock.advance(2 * DAY);
    await expect(grafana.call('/session')).rejects.toThrow('401');
  });

  test('cannot be issued by a token or in an emergency, which would outlive their own expiry', async () => {
    const team = await createTeam();
    const request = { name: 'root', role: 'admin', days: 1 };
    const { secret } = await (await team.signIn('ada', 'admin')).call('/tokens', request);
    for (const caller of [team.bearer(secret), team.holderOf(await team.breakGlass())])
      await expect(caller.call('/tokens', request)).rejects.toThrow(/^403 Neither a token/);
    const withAccessToken = (role) =>
      team.engine.access.issueToken({ ...request, role }, { name: 'me', role: 'admin' });
    await expect(withAccessToken('operator')).rejects.toThrow('only issue tokens for viewers');
    await expect(withAccessToken('viewer')).resolves.toHaveProperty('secret');
  });
});

describe('the emergency sign-in', () => {
  test('works while the identity provider is down, is audited and notified, and lasts an hour', async () => {
    const team = await (await createTeam()).settle();
    team.provider.isDown = true;
    const failed = await team.nobody.send('GET', '/auth/login');
    expect([failed.status, await failed.text()]).toEqual([502, expect.stringContaining('/cdn/auth/emergency')]);

    const eve = team.holderOf(await team.breakGlass());
    expect((await eve.call('/audit')).entries).toMatchObject([
      { actor: 'Eve (emergency)', action: 'access.emergency', reason: 'INC-7' },
    ]);
    await team.tick();
    expect(team.titles()).toEqual(['Emergency sign-in by Eve']);
    expect(team.pages()).toEqual(['change']);
    team.clock.advance(HOUR);
    await expect(eve.call('/session')).rejects.toThrow('401');
  });

  test('audits wrong tokens without letting them fill the log, or lock the right one out', async () => {
    const team = await createTeam();
    for (let guess = 0; guess < 20; guess++) expect((await team.breakGlass(`guess ${guess}`)).status).toBe(403);
    expect((await team.breakGlass()).status).toBe(303);
    expect(await team.auditActions()).toEqual(['access.refused', 'access.emergency']);
  });
});

describe('a role that is limited by label', () => {
  /** `shop` is production and `shop-2` is staging. Both are switched off. */
  async function setUp(...groups) {
    const team = await createTeam({ services: 2 });
    team.writeState(serviceResource(team.account, 'shop'));
    team.states.push({ name: 'staging.tfstate', text: stateDocument([serviceResource(team.account, 'shop-2')]) });
    for (const id of team.ids) team.account.deactivate(id);
    const { episodes } = await team.scan();
    const hold = { episode: episodes[0].id, reason: 'Migration', until: 'change' };
    const theirs = { hold, repair: await team.prepare('activate'), held: await team.engine.holds.place(hold, 'ana') };
    return { team, theirs, sam: await team.signIn('sam', ...groups) };
  }

  test('sees its own services and no others', async () => {
    const { team, theirs, sam } = await setUp('staging-operator');
    expect((await sam.call('/fleet')).services.map(({ id }) => id)).toEqual(['shop-2']);
    const { ended } = await listenAs(sam);
    team.setTtl(1);
    await team.scan();

    const seen = [];
    const ofFleet = ['/fleet', '/fleet/overview', '/fleet/services?q=o', '/fleet/names', '/fleet/unmanaged'];
    expect((await sam.call('/fleet/overview')).summary).toMatchObject({ services: 1, byHealth: { down: 1 } });
    for (const path of [
      ...ofFleet,
      '/timeline/episodes',
      '/timeline',
      '/episodes',
      '/audit',
      '/audit/export',
      '/holds',
      '/services?name=shop',
    ])
      seen.push(await (await sam.send('GET', `/api${path}`)).text());
    for (const path of ['/services/fastly/shop', `/repairs/${theirs.repair.id}`, '/sources', '/reviews', '/imports'])
      await expect(sam.call(path)).rejects.toThrow('403');
    await sam.call('/session/end', {});
    expect((seen.join() + (await ended)).match(/.{0,20}(shop(?![-_]2)|prod).{0,20}/g)).toBeNull();
  });

  test('changes its own services and no others, even where it may view them', async () => {
    const { team, theirs, sam } = await setUp('staging-operator', 'viewer');
    const rows = Object.fromEntries((await sam.call('/fleet')).services.map((row) => [row.id, row.readOnlyReason]));
    expect(rows).toEqual({ shop: expect.stringContaining('needs the role operator'), 'shop-2': undefined });

    const { id, fingerprint } = theirs.repair;
    for (const [path, body] of [
      ['/repairs', { service: team.service, offer: 'activate' }],
      [`/repairs/${id}/confirm`, { fingerprint }],
      [`/repairs/${id}/cancel`, {}],
      ['/holds', theirs.hold],
      ['/holds', { service: '*', path: [], reason: 'All', until: 'change' }],
      [`/holds/${theirs.held.id}/release`, {}],
      ['/services/fastly/shop/standby', { isStandby: true, reason: 'Quiet' }],
      [`/episodes/${theirs.hold.episode}/accept`, { reason: 'Fine' }],
      ['/episodes/accept', { episodes: [theirs.hold.episode], reason: 'Fine' }],
      ['/holds', { episodes: [theirs.hold.episode], reason: 'Fine', until: 'change' }],
    ])
      await expect(sam.call(path, body), path).rejects.toThrow('403');
    expect((await sam.send('PUT', '/api/states/staging-too', { body: team.states[0].text })).status).toBe(403);

    const [mine] = (await sam.call('/services/fastly/shop-2')).episodes;
    const mixed = { episodes: [mine.id, theirs.hold.episode], reason: 'Fine', until: 'change' };
    for (const path of ['/holds', '/episodes/accept']) await expect(sam.call(path, mixed), path).rejects.toThrow('404');

    const own = await sam.call('/repairs', { service: { provider: 'fastly', id: 'shop-2' }, offer: 'activate' });
    await sam.call(`/repairs/${own.id}/confirm`, own);
    await team.engine.idle();
    expect(team.writes()).toEqual(['PUT -2/version/1/activate']);
  });
});
