import { expect, test } from 'vitest';
import { PAGE_KEY } from '../../src/api/page-key.ts';
import { createDashboard } from '../../src/proxy/dashboard.ts';
import { ROUTES } from '../../src/proxy/routes/index.ts';
import { accessTokenSignIn } from '../../src/proxy/sign-in/access-token.ts';
import { createWorld } from '../support/world.ts';

const TOKEN = 'the-access-token';
const SIGNED_IN = { authorization: `Bearer ${TOKEN}` };
const JSON_TYPE = { 'content-type': 'application/json' };

const pageIn = (headers) => headers.get('location').split('#')[0];

async function setUp() {
  const world = await createWorld();
  const dashboard = createDashboard({
    engine: () => world.engine,
    signIn: accessTokenSignIn(TOKEN, { name: 'ana', role: 'admin' }),
    logger: console,
    pages: { files: (_, next) => next(), indexHtml: async () => '<style nonce="__CSP_NONCE__"></style>' },
  });
  return (method, path, headers = {}, body = method === 'POST' ? '{}' : undefined) =>
    dashboard.request(`http://127.0.0.1:4180${path}`, {
      method,
      body,
      headers: { host: '127.0.0.1:4180', ...JSON_TYPE, ...headers },
    });
}

test('for one user, every route is refused without the token, and with a foreign Host or Origin', async () => {
  const send = await setUp();
  for (const { method, path } of ROUTES) {
    const statusWith = async (headers) => (await send(method, `/api${path}`, headers)).status;
    expect(await statusWith({}), path).toBe(401);
    expect(await statusWith({ authorization: 'Bearer wrong' }), path).toBe(401);
    expect(await statusWith({ ...SIGNED_IN, host: 'example.com:4180' }), path).toBe(403);
    expect(await statusWith({ ...SIGNED_IN, origin: 'http://127.0.0.1:9999' }), path).toBe(403);
    expect([200, 400, 404, 422], path).toContain(await statusWith({ ...SIGNED_IN, origin: 'http://127.0.0.1:4180' }));
  }
});

test('the link trades its token for a cookie, and the page needs one or the other', async () => {
  const send = await setUp();
  expect((await send('GET', '/')).status).toBe(401);
  expect((await send('GET', '/?token=wrong')).status).toBe(401);

  const { headers } = await send('GET', `//example.com/x?token=${TOKEN}&q=1`);
  expect(pageIn(headers)).toBe('/example.com/x?q=1');
  expect(headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
  expect((await send('GET', '/', { cookie: headers.get('set-cookie').split(';')[0] })).status).toBe(200);
});

test('the cookie, which every port of the host is sent, opens the API only together with the page key', async () => {
  const send = await setUp();
  const { headers } = await send('GET', `/?token=${TOKEN}`);
  const cookie = headers.get('set-cookie').split(';')[0];
  const [value, key] = [cookie.split('=')[1], headers.get('location').split(`#${PAGE_KEY}=`)[1]];
  expect(cookie).not.toContain(TOKEN);
  for (const part of [
    { cookie },
    { [PAGE_KEY]: key },
    { cookie, [PAGE_KEY]: value },
    { authorization: `Bearer ${value}` },
  ])
    expect((await send('GET', '/api/session', part)).status).toBe(401);
  expect((await send('GET', '/', { cookie })).headers.has('location')).toBe(false);

  expect(await (await send('GET', '/api/session', { cookie, [PAGE_KEY]: key })).json()).toMatchObject({ actor: 'ana' });
  expect((await send('GET', `/api/episodes?${PAGE_KEY}=${key}`, { cookie })).status).toBe(200);
});

test('signing in leads to the page that was refused, once, and never to another site', async () => {
  const send = await setUp();
  const refused = await send('GET', '/services/fastly/a%2Fb?hours=1&token=old', { accept: 'text/html' });
  const cookie = refused.headers.get('set-cookie').split(';')[0];
  const signIn = async (path, cookie) => (await send('GET', `${path}?token=${TOKEN}`, { cookie })).headers;

  expect(pageIn(await signIn('/', cookie))).toBe('/services/fastly/a%2Fb?hours=1');
  expect((await signIn('/', cookie)).get('set-cookie')).toContain('_wanted=; Max-Age=0');
  expect(pageIn(await signIn('/holds', cookie))).toBe('/holds');
  for (const foreign of ['https://example.com//x', '//example.com/x', 'http://'])
    expect(pageIn(await signIn('/', `driftline_4180_wanted=${foreign}`))).toMatch(/^\/x?$/);
  expect((await send('GET', '/favicon.ico', { accept: 'image/*' })).headers.has('set-cookie')).toBe(false);
});

test('the page has a strict policy with a fresh nonce, and nothing allows another origin', async () => {
  const send = await setUp();
  const [page, again] = [await send('GET', '/services/fastly/a.b', SIGNED_IN), await send('GET', '/', SIGNED_IN)];
  const policy = page.headers.get('content-security-policy');
  expect(policy).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/unsafe/);
  expect(policy).toContain(`'nonce-${/nonce="(.+)"/.exec(await page.text())[1]}'`);
  expect(again.headers.get('content-security-policy')).not.toBe(policy);
  expect((await send('OPTIONS', '/api/scans', SIGNED_IN)).headers.has('access-control-allow-origin')).toBe(false);
});

test.each([
  [415, /JSON/, { 'content-type': 'text/plain' }, '{}'],
  [400, /not valid JSON/, {}, '{'],
  [400, /service\.id/, {}, '{"service":{"provider":"fastly"}}'],
  [413, /1 MB/, {}, ' '.repeat(1024 * 1024 + 1)],
])('a bad body gets %i and its cause', async (status, cause, headers, body) => {
  const answer = await (await setUp())('POST', '/api/scans', { ...SIGNED_IN, ...headers }, body);
  expect([answer.status, (await answer.json()).error]).toEqual([status, expect.stringMatching(cause)]);
});
