// What Fastly's Terraform provider asks of the API beyond what Driftline does.
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { mismatches, shapeOf } from '../shared/shapes.ts';
import { KINDS } from './schema/kinds.ts';
import { createHarness, type Harness, type SendOptions } from './testing/harness.ts';
import { PACKAGE_FILES, uploadOf } from './testing/package.ts';
import { ANY_OBJECT, ANY_OF_KIND, type Exchange } from './testing/replay.ts';

const corpus = process.env.DRIFTLINE_CORPUS;
const read = <T>(path: string): T[] => (corpus ? JSON.parse(readFileSync(join(corpus, path), 'utf8')) : []);
const idIn = (body: unknown): string => /"id":"(\w+)"/.exec(JSON.stringify(body))?.[1] ?? '';

function computeService({ account }: Harness): string {
  return account.createService({ name: 'app', type: 'wasm', domain: [{ name: 'app.example.com' }], activate: false });
}

describe('a package', () => {
  it('is hashed as the provider hashes it, and makes its version valid', async () => {
    const fastly = createHarness();
    const version = `/service/${computeService(fastly)}/version/1`;
    await fastly.send(`PUT ${version}/package`, { upload: await uploadOf() });
    const files_hash = hash('sha512', PACKAGE_FILES['app/bin/main.wasm'] + PACKAGE_FILES['app/fastly.toml']);
    expect(await fastly.get(`${version}/package`)).toMatchObject({
      metadata: { name: 'app', authors: ['ana@example.com'], files_hash },
    });
    expect((await fastly.send(`PUT ${version}/activate`)).status).toBe(200);
    expect((await fastly.send(`PUT ${version}/package`, { upload: await uploadOf() })).status).toBe(422);
  });

  it.each([new Blob(['no gzip']), { 'main.wasm': 'code' }])('needs a manifest', async (archive) => {
    const fastly = createHarness();
    const path = `/service/${computeService(fastly)}/version/1/package`;
    expect((await fastly.send(`PUT ${path}`, { upload: await uploadOf(archive) })).status).toBe(400);
  });
});

describe('a domain', () => {
  it('cannot join a second service while the first serves it', async () => {
    const fastly = createHarness();
    const add = `POST /service/${computeService(fastly)}/version/1/domain`;
    const form = { name: 'SHOP.example.com' };
    expect((await fastly.send(add, { form })).status).toBe(400);
    fastly.account.deactivate('shop');
    expect((await fastly.send(add, { form })).status).toBe(200);
  });

  it('keeps the first service from coming back once the second has it', () => {
    const { account } = createHarness();
    account.deactivate('shop');
    account.createService({ id: 'heir', name: 'heir', domain: [{ name: 'shop.example.com' }] });
    expect(() => account.activate('shop', 1)).toThrow("already taken by service 'heir'");
  });
});

it("a workspace's rules and lists are its own, and go with it", async () => {
  const { send, get } = createHarness();
  const create = async (): Promise<string> => {
    const { body } = await send('POST /ngwaf/v1/workspaces', { json: { name: 'a', description: 'a', mode: 'log' } });
    return `/ngwaf/v1/workspaces/${idIn(body)}`;
  };
  const [one, other] = [await create(), await create()];
  await send(`PATCH ${one}`, { json: { mode: 'block' } });
  await send(`POST ${one}/lists`, { json: { name: 'Bad ones', type: 'ip', entries: ['192.0.2.1'] } });
  expect(await get(one)).toMatchObject({ name: 'a', mode: 'block' });
  expect(await get(`${one}/lists`)).toMatchObject({ data: [{ reference_id: 'site.bad-ones' }] });
  expect(await get(`${other}/lists`)).toMatchObject({ data: [] });
  await send(`DELETE ${one}`);
  expect((await send(`GET ${one}/lists`)).status).toBe(404);
});

describe.skipIf(!corpus)('each kind of request that the provider sent for an estate', () => {
  /** Makes what the request presumes, and answers with its real path and a body. */
  async function arrange(fastly: Harness, method: string, pattern: string): Promise<[string, SendOptions]> {
    const { account, send } = fastly;
    const isOnActive = pattern.endsWith('/deactivate');
    const version = isOnActive ? 1 : account.draft('shop');
    const service = /\/package$/.test(pattern) ? computeService(fastly) : 'shop';
    const ids: [RegExp, () => string][] = [
      [/(?<=\/services?\/)\{id\}/, () => service],
      [/\{n\}/, () => String(service === 'shop' ? version : 1)],
      [/(?<=\/acl\/)\{id\}/, () => account.objectId('shop', 'acl', 'office')],
      [/(?<=\/dictionary\/)\{id\}/, () => account.objectId('shop', 'dictionary', 'flags')],
      [/(?<=\/snippet\/)\{id\}/, () => account.objectId('shop', 'snippet', 'blocklist')],
      [/(?<=\/config\/)\{id\}/, () => account.createConfigStore()],
      [/(?<=\/domains\/)\{id\}/, () => account.createDomain('new.example.com')],
    ];
    let path = ids.reduce((filled, [place, id]) => filled.replace(place, id), pattern);

    const [, list = '', below = ''] = /^(.*\/version\/\d+)\/(.+)/.exec(path) ?? [];
    const kind = KINDS.find((one) => `${below}/`.startsWith(`${one}/`));
    const name = kind && below.slice(kind.length + 1);
    const object = { ...ANY_OBJECT, ...(kind && ANY_OF_KIND[kind]), name: name || 'another' };
    if (name) path = path.replace('{id}', idIn((await send(`POST ${list}/${kind}`, { json: object })).body));

    if (method === 'GET' && path.startsWith('/enabled-products/'))
      await send(`PUT ${path.replace('/configuration', '')}`, { json: { workspace_id: 'workspace' } });
    if (method === 'GET' && below === 'http3') await send(`POST ${path}`);
    if (below === 'package') await send(`PUT ${path}`, { upload: await uploadOf() });
    if (below.startsWith('image_optimizer')) account.enableProduct('shop', 'image_optimizer');
    if (method === 'DELETE' && path === '/service/shop') account.deactivate('shop');

    const others = { fqdn: 'img.example.com', workspace_id: 'workspace', items: [], entries: [] };
    return [path, method === 'GET' ? {} : { json: { ...others, ...object } }];
  }

  it.each(read<{ method: string; path: string }>('fastly/real-provider/estate/provider-requests.json'))(
    '$method $path succeeds',
    async ({ method, path: pattern }) => {
      const fastly = createHarness();
      const [path, options] = await arrange(fastly, method, pattern);
      const { status, body } = await fastly.send(`${method} ${path}`, options);
      expect(status, JSON.stringify(body)).toBeLessThan(300);
    },
  );
});

describe.skipIf(!corpus).each([
  ['config_stores', '/resources/stores/config'],
  ['kv_stores', '/resources/stores/kv'],
  ['secret_stores', '/resources/stores/secret'],
  ['tls_subscriptions', '/tls/subscriptions'],
  ['alerts', '/alerts/definitions'],
  ['ngwaf_workspaces', '/ngwaf/v1/workspaces'],
  ['ngwaf_lists', '/ngwaf/v1/lists'],
  ['ngwaf_lists', '/ngwaf/v1/workspaces/ID/lists'],
  ['ngwaf_rules', '/ngwaf/v1/rules'],
  ['ngwaf_rules', '/ngwaf/v1/workspaces/ID/rules'],
])('as %s records %s', (file, collection) => {
  const generic = (url: string): string => new URL(url).pathname.replace(/\/[A-Za-z0-9]{20,}/g, '/ID');
  const recorded = read<Exchange>(`vendor/fastly/recorded/${file}.json`).filter(({ status }) => status < 300);
  const creations = recorded.filter(({ method, url }) => method === 'POST' && generic(url) === collection);
  const isRead = ({ body }: Exchange): boolean =>
    recorded.some(({ method, url }) => method === 'GET' && url.endsWith(`/${idIn(body)}`));
  const creation = creations.find(isRead) ?? creations[0];

  it('an object is made, read, changed, listed and deleted', async () => {
    const fastly = createHarness();
    const workspace = { name: 'a', description: 'a', mode: 'log' };
    const parent = collection.includes('ID')
      ? await fastly.send('POST /ngwaf/v1/workspaces', { json: workspace })
      : null;
    const path = collection.replace('ID', idIn(parent?.body));

    async function expectAsRecorded(exchange: Exchange | undefined, target: string): Promise<unknown> {
      if (!exchange) return expect.unreachable(`Nothing is recorded for ${target}`);
      const { method, url, requestContentType, requestBody, status, body } = exchange;
      const text = requestBody?.replace(/(?<="service_id":")\w+/, 'shop');
      const sent = text && requestContentType?.includes('json') ? { json: JSON.parse(text) } : { form: text };
      fastly.clock.advance(1000);
      const reply = await fastly.send(`${method} ${target}${method === 'GET' ? '' : new URL(url).search}`, sent);
      expect(reply.status, `${method} ${JSON.stringify(reply.body)}`).toBe(status);
      if (status !== 204) expect(mismatches(shapeOf(body), shapeOf(reply.body)), method).toEqual([]);
      return reply.body;
    }

    const id = idIn(await expectAsRecorded(creation, path));
    const itsOwn = recorded.filter(({ url }) => new URL(url).pathname.endsWith(`/${idIn(creation?.body)}`));
    const [reading, change, deletion] = [['GET'], ['PUT', 'PATCH'], ['DELETE']].map((methods) =>
      [...itsOwn, ...recorded].find(
        ({ method, url }) => methods.includes(method) && generic(url) === `${collection}/ID`,
      ),
    );
    const one = await expectAsRecorded(reading, `${path}/${id}`);
    expect(idIn(one)).toBe(id);
    if (change) await expectAsRecorded(change, `${path}/${id}`);
    const lists = recorded.filter(({ method, url }) => method === 'GET' && generic(url) === collection);
    const fullest = lists.find(({ body }) => idIn(body)) ?? lists[0];
    // The workspaces of the recorded list were made by other requests, with other optional fields.
    const listed = await (file === 'ngwaf_workspaces' ? fastly.get(path) : expectAsRecorded(fullest, path));
    expect(idIn(listed)).toBe(id);
    await expectAsRecorded(deletion, `${path}/${id}`);
    expect((await fastly.send(`GET ${path}/${id}`)).status).toBe(404);
  });
});
