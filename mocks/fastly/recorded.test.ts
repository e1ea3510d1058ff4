import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { mismatches, shapeOf } from '../shared/shapes.ts';
import { isLogging, KINDS } from './schema/kinds.ts';
import {
  aclEntriesResource,
  configStoreEntriesResource,
  dictionaryItemsResource,
  domainResource,
  type StateResource,
  serviceResource,
  snippetContentResource,
} from './terraform.ts';
import { createHarness, SHOP } from './testing/harness.ts';
import { type Exchange, replay } from './testing/replay.ts';

const corpus = process.env.DRIFTLINE_CORPUS;
const read = <T>(...path: string[]): T => JSON.parse(readFileSync(join(corpus ?? '', 'fastly', ...path), 'utf8'));

/** Endpoints that the simulator does not have, and checks of field content that it does not make. */
const NOT_MODELLED = [
  /\/(diff|pool|log_stream|kv|alerts|notifications|service-authorizations)\b/,
  /^GET \S+\/service\/\w+\/domain /,
  /include=staging_ips/,
  /^PUT \S+\/package /,
  /^DELETE \S+\/stores\/config\/\w+ /,
  /invalid IAM Role ARN|unrecognized region/,
];

/** This one answer echoes the number it was sent, where every other answer for the endpoint has a string. */
const KNOWN_MISMATCHES = [['PUT', '/logging/gcs/', '.gzip_level: string, not number']];

/** An event's metadata has the keys of whatever changed. */
const isFixedKey = (path: string): boolean => !path.includes('.metadata.old') && !path.includes('.metadata.new');
const lastKey = (path: string): string => path.replace(/^.*\.|\[\]/g, '');

function recordings(): { file: string; exchanges: Exchange[] }[] {
  if (!corpus) return [];
  const isModelled = ({ method, url, body }: Exchange): boolean =>
    !NOT_MODELLED.some((pattern) => pattern.test(`${method} ${url} ${JSON.stringify(body)}`));
  return readdirSync(join(corpus, 'fastly/recorded')).map((file) => ({
    file,
    exchanges: read<Exchange[]>('recorded', file).filter(isModelled),
  }));
}

describe.skipIf(!corpus)('against exchanges recorded with Fastly', () => {
  const files = recordings();

  it('replays most of them', () => {
    expect(files.flatMap(({ exchanges }) => exchanges).length).toBeGreaterThan(280);
  });

  describe.each(files)('$file', ({ exchanges }) => {
    it.each(exchanges)('$method $url answers $status', async (exchange) => {
      const reply = await replay(exchange);
      expect(reply.status, JSON.stringify(reply.body)).toBe(exchange.status);

      const known = KNOWN_MISMATCHES.filter(
        ([method, path = '']) => method === exchange.method && exchange.url.includes(path),
      );
      const actual = shapeOf(reply.status === 204 ? null : reply.body);
      expect(mismatches(shapeOf(exchange.body), actual).filter(isFixedKey)).toEqual(known.map((entry) => entry[2]));
    });
  });

  it('answers with no key that Fastly was never seen to send for that endpoint', async () => {
    const endpointOf = ({ url }: Exchange): string => {
      const path = new URL(url).pathname.replace(/^\/service\/\w+\/version\/\d+\//, '');
      return KINDS.find((kind) => `${path}/`.startsWith(`${kind}/`)) ?? 'other';
    };
    const keysOf = (body: unknown): string[] => [...shapeOf(body).keys()].filter(isFixedKey).map(lastKey);
    const exchanges = files.flatMap((file) => file.exchanges);
    const seen = new Set(exchanges.flatMap((e) => keysOf(e.body).map((key) => `${endpointOf(e)} ${key}`)));
    const seenAnywhere = new Set(exchanges.flatMap(({ body }) => keysOf(body)));

    const invented = new Set<string>();
    for (const exchange of exchanges) {
      const endpoint = endpointOf(exchange);
      for (const key of keysOf((await replay(exchange)).body)) {
        // Details embed objects of every kind, so outside a kind's own endpoint any recorded key will do.
        const isKnown = endpoint === 'other' ? seenAnywhere.has(key) : seen.has(`${endpoint} ${key}`);
        if (!isKnown) invented.add(`${endpoint} ${key}`);
      }
    }
    expect([...invented]).toEqual([]);
  });

  it('answers an activation, a locked version and a bad token as another client reports them', async () => {
    const { responses } = read<{ responses: Exchange[] }>('reported-responses.json');
    const { send, account } = createHarness({ writesPerHour: 2 });
    const replies = [
      await send(`PUT /service/shop/version/${account.draft('shop')}/activate`),
      await send('PUT /service/shop/version/1/backend/west', { form: { port: '81' } }),
      await send('PUT /service/shop/version/1/activate'),
      await send('GET /service', { token: 'wrong' }),
    ];
    expect(replies.map(({ status }) => status)).toEqual([200, 422, 429, 401]);
    for (const { status, body } of replies) {
      const reported = responses.find((response) => response.status === status);
      expect(mismatches(shapeOf(reported?.body), shapeOf(body))).toEqual([]);
    }
  });
});

interface Schema {
  readonly type?: string;
  readonly attributes?: Record<string, Schema>;
  readonly blocks?: Record<string, Schema>;
}

const JSON_TYPES: Record<string, string> = { string: 'string', int: 'number', bool: 'boolean' };

/** Checks names and scalar types at every depth, and that every block has an element to check. */
function expectToFit(value: unknown, schema: Schema, path: string): void {
  const children = { ...schema.attributes, ...schema.blocks };
  if (Object.keys(children).length === 0) {
    if (value !== null) expect(typeof value, path).toBe(JSON_TYPES[schema.type ?? ''] ?? 'object');
    return;
  }
  const [element = {}] = [value].flat() as Record<string, unknown>[];
  expect(Object.keys(element).sort(), path).toEqual(Object.keys(children).sort());
  for (const [key, child] of Object.entries(children)) expectToFit(element[key], child, `${path}.${key}`);
}

const attributesOf = (resource: StateResource | undefined): Record<string, unknown> =>
  resource?.instances[0]?.attributes ?? {};

describe.skipIf(!corpus)('against what the Terraform provider records', () => {
  const { account } = createHarness();
  const shared = {
    ...Object.fromEntries(KINDS.filter(isLogging).map((kind) => [kind, [{ name: kind }]])),
    healthcheck: [{ name: 'health' }],
    imageOptimizer: { webp: true },
  };
  account.change('shop', {
    ...shared,
    header: [{ name: 'h', type: 'cache', action: 'delete', dst: 'http.Server' }],
    gzip: [{ name: 'g' }],
    cache_settings: [{ name: 'c' }],
    request_settings: [{ name: 'r' }],
    response_object: [{ name: 'o' }],
    snippet: [{ name: 's', type: 'recv', content: '#' }],
    vcl: [{ name: 'v', content: '#', main: true }],
    'rate-limiters': [
      {
        name: 'l',
        action: 'response',
        rps_limit: 10,
        window_size: 1,
        penalty_box_duration: 1,
        response: { status: 429, content: 'Slow down', content_type: 'text/plain' },
      },
    ],
  });
  const store = account.createConfigStore({ key: 'value' });
  const compute = account.createService({
    ...shared,
    name: 'app',
    type: 'wasm',
    domain: [{ name: 'app.example.com' }],
    backend: [{ name: 'origin', address: 'origin.example.com' }],
    dictionary: SHOP.dictionary,
    resource: [{ name: 'config', resource_id: store }],
    package: { name: 'app', source: 'a' },
  });
  for (const service of ['shop', compute]) {
    account.enableProduct(service, 'ngwaf', { workspace_id: 'workspace' });
    account.enableProduct(service, 'ddos_protection');
    account.enableProduct(service, 'bot_management');
  }

  it.each([
    serviceResource(account, 'shop'),
    serviceResource(account, compute),
    dictionaryItemsResource(account, 'shop', 'flags'),
    aclEntriesResource(account, 'shop', 'office'),
    snippetContentResource(account, 'shop', 'blocklist'),
    configStoreEntriesResource(account, store),
    domainResource(account, account.createDomain('new.example.com')),
  ])('writes the attributes of $type', (resource) => {
    const schema = read<{ resources: Record<string, Schema> }>('provider-schema.json').resources[resource.type];
    const { id, ...attributes } = attributesOf(resource);
    expect(id).toBeTypeOf('string');
    expectToFit(attributes, schema ?? { attributes: { unknownType: {} } }, resource.type);
  });

  it('writes the attributes of a real fastly_service_v1', () => {
    const { resources } = read<{ resources: StateResource[] }>('real-provider/legacy-service-v1/terraform.tfstate');
    const real = attributesOf(resources.find(({ type }) => type === 'fastly_service_v1'));
    const written = attributesOf(serviceResource(account, 'shop', { legacy: true }));

    expect(Object.keys(written).sort()).toEqual(Object.keys(real).sort());
    for (const [name, block] of Object.entries(real)) {
      if (Array.isArray(block) && block.length > 0) expect(shapeOf(written[name]), name).toEqual(shapeOf(block));
    }
  });
});
