// Fastly's recorded answers, replayed through the client and the field tables.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createMask } from '../../src/core/secrets/mask.ts';
import { normalise } from '../../src/core/value/normalise.ts';
import { toPlain } from '../../src/core/value/value.ts';
import { FastlyClient } from '../../src/providers/fastly/api/client.ts';
import { bodyOf } from '../../src/providers/fastly/api/errors.ts';
import { AnyObject, Domain, NewVersion, SnippetContent, Version } from '../../src/providers/fastly/api/schemas.ts';
import { PRODUCT_FIELDS, VERSION_TABLES } from '../../src/providers/fastly/fields/service.ts';
import { ACL_ENTRIES } from '../../src/providers/fastly/fields/versionless.ts';
import { extrasOf, readCore, readExtra } from '../../src/providers/fastly/read/raw-version.ts';
import { activeVersion } from '../../src/providers/fastly/read/versions.ts';
import { CORPUS, corpusJson } from '../support/files.ts';

const read = (table, raw) => toPlain(normalise(table, raw, { side: 'live', mask: createMask(new Uint8Array(32)) }));
const answerOf = ({ status, headers, body }) => ({ status, headers: new Headers(headers), body });
const REF = { service: 's', version: 1 };

/** The recorded exchanges whose path matches, each with a client that gets its answer. There must be some. */
function recorded(pattern, method = 'GET') {
  const all = readdirSync(join(CORPUS, 'fastly/recorded')).flatMap((file) => corpusJson(`fastly/recorded/${file}`));
  const matching = all.filter((exchange) => exchange.method === method && pattern.test(new URL(exchange.url).pathname));
  expect(matching, `recordings of ${pattern}`).not.toEqual([]);
  return matching.map((exchange) => ({
    ...exchange,
    client: new FastlyClient({ get: async () => answerOf(exchange) }),
  }));
}

describe.skipIf(!CORPUS)('recorded answers', () => {
  test('the service list is followed to its last page', async () => {
    const pages = recorded(/^\/service$/);
    const client = new FastlyClient({
      get: async (_, { page }) => answerOf(pages.find(({ url }) => url.includes(`&page=${page}&`))),
    });
    const { services, fault } = await client.services();
    const listed = pages.flatMap(({ body }) => body);
    expect(fault).toBeUndefined();
    expect(services.map((service) => [service.id, activeVersion(service) !== undefined]).sort()).toEqual(
      listed.map(({ id, versions }) => [id, versions.some(({ active }) => active)]).sort(),
    );
  });

  test('services and their details', async () => {
    for (const { client, body } of recorded(/^\/service\/\w{20,}$/))
      expect((await client.service('s')).name).toBe(body.name);
    for (const { client, body } of recorded(/\/details$/)) {
      const version = read(
        VERSION_TABLES.vcl,
        (await readCore(client, { ...REF, version: body.version.number }, 'vcl')).raw,
      );
      expect(version.default_ttl).toBe(body.version.settings['general.default_ttl']);
      expect(Object.keys(version.backend)).toEqual(body.version.backends.map(({ name }) => name));
      expect((await client.serviceFromDetails('s')).id).toBe(body.id);
    }
  });

  const LISTS = [
    'acl',
    'backend',
    'condition',
    'dictionary',
    'director',
    'domain',
    'gzip',
    'header',
    'healthcheck',
    'response_object',
    'snippet',
    'vcl',
  ];
  test.each([
    ...LISTS.map((name) => [name, name]),
    ['cache_setting', 'cache_settings'],
    ['request_setting', 'request_settings'],
  ])('a list of %s has the fields of its table', (name, path) => {
    const field = VERSION_TABLES.vcl[name];
    const elements = recorded(new RegExp(`/version/\\d+/${path}$`)).flatMap(({ body }) =>
      Object.values(read({ [name]: field }, { [field.api]: body })[name]),
    );
    expect(new Set(elements.flatMap(Object.keys))).toEqual(new Set(Object.keys(field.fields)));
  });

  test.each([...extrasOf('vcl').map((name) => [name, 'vcl']), ['package', 'compute'], ['resource_link', 'compute']])(
    '%s is read, with its secrets masked',
    async (name, platform) => {
      const field = VERSION_TABLES[platform][name];
      for (const { client, status, body } of recorded(new RegExp(`/version/\\d+/${field.api ?? name}$`))) {
        const value = read(VERSION_TABLES[platform], await readExtra(client, REF, platform, name))[name];
        if (field.type === 'bool') expect(value).toBe(status === 200);
        else
          expect(Object.keys(value)).toEqual(
            field.type === 'block' ? Object.keys(field.fields) : body.map((one) => one.name),
          );
        const redacted = JSON.stringify(value).match(/\w+(?=":"REDACTED)/g) ?? [];
        expect(redacted.filter((key) => !/_cert$|^public_key$/.test(key))).toEqual([]);
      }
    },
  );

  test('items, entries and snippets', async () => {
    const asMap = (items) => Object.fromEntries(items.map((item) => [item.item_key, item.item_value]));
    for (const { client, body } of recorded(/\/dictionary\/\w+\/items$/))
      expect(await client.dictionaryItems('s', 'd')).toEqual(asMap(body));
    for (const { client, body } of recorded(/\/config\/\w+\/items$/))
      expect(await client.storeItems('s')).toEqual(asMap(body));
    for (const { body } of recorded(/^\/service\/\w+\/snippet\/\w+$/))
      expect(SnippetContent.parse(body)).toEqual({ content: body.content });
    for (const { client, body } of recorded(/\/entries$/)) {
      const { entry } = read(ACL_ENTRIES, { entry: await client.aclEntries('s', 'a') });
      expect(Object.values(entry).map(({ negated }) => negated)).toEqual(body.map(({ negated }) => negated === '1'));
    }
  });

  test('products and their settings', async () => {
    for (const { client, status } of recorded(/^\/enabled-products\/.*\/services\/\w+$/))
      expect(await client.isProductOn('s', 'p')).toBe(status === 200);
    for (const { client, body } of recorded(/\/configuration$/)) {
      const settings = read(PRODUCT_FIELDS[body.product.id].fields, await client.productConfiguration('s', 'p'));
      expect(Object.keys(settings).sort()).toEqual(Object.keys(body.configuration).sort());
    }
  });

  test('domains, events, tokens and versions', async () => {
    for (const { client, body } of recorded(/\/v1\/domains$/)) expect(await client.domains()).toEqual(body.data);
    for (const { body } of recorded(/\/v1\/domains\/\w+$/)) expect(Domain.parse(body)).toEqual(body);
    for (const { client } of recorded(/^\/events$/)) {
      const [event] = await client.events('s', 'logging.update');
      expect(Object.keys(event)).toEqual([
        'id',
        'event_type',
        'description',
        'created_at',
        'user_id',
        'admin',
        'changed',
      ]);
      expect(JSON.stringify(event)).not.toContain('pipeline');
    }
    for (const { client } of recorded(/^\/tokens\/self$/)) expect((await client.token()).scope).toBe('global');
    for (const { client, body } of recorded(/\/version\/\d+$/))
      expect((await client.optionalPart(REF, [], Version)).locked).toBe(body.locked);
    for (const exchange of recorded(/\/clone$/, 'PUT'))
      expect(bodyOf(answerOf(exchange), NewVersion, 'clone').number).toBe(exchange.body.number);
  });

  test("every shape of error is recognised as Fastly's", () => {
    for (const exchange of corpusJson('fastly/recorded/errors.json')) {
      expect(() => bodyOf(answerOf(exchange), AnyObject, 'act')).toThrow(
        `Fastly refused to act (HTTP ${exchange.status}: `,
      );
    }
  });
});
