// Every recorded answer to a call that Driftline makes goes through the code that reads it.

import { describe, expect, test } from 'vitest';
import { createMask } from '../../src/core/secrets/mask.ts';
import { normalise } from '../../src/core/value/normalise.ts';
import { isAllowed } from '../../src/http/allow-list.ts';
import { FastlyClient } from '../../src/providers/fastly/api/client.ts';
import { fastlyEndpoint } from '../../src/providers/fastly/api/endpoint.ts';
import { bodyOf } from '../../src/providers/fastly/api/errors.ts';
import * as schemas from '../../src/providers/fastly/api/schemas.ts';
import { SnippetContent } from '../../src/providers/fastly/api/schemas.ts';
import { VERSION_TABLES } from '../../src/providers/fastly/fields/service.ts';
import { DictionaryInfo } from '../../src/providers/fastly/history/contents.ts';
import { extrasOf, listPathOf, readCore, readExtra } from '../../src/providers/fastly/read/raw-version.ts';
import { CORPUS } from '../support/files.ts';
import { misfitsOf, operationOf, recordings } from './fastly.ts';

const REF = { service: 's', version: 1 };
const TABLE = { ...VERSION_TABLES.compute, ...VERSION_TABLES.vcl };
const read = (table, raw) => normalise(table, raw, { side: 'live', mask: createMask(new Uint8Array(32)) });

async function readDetails(client, { body }) {
  const platform = body.type === 'wasm' ? 'compute' : 'vcl';
  const { raw } = await readCore(client, { ...REF, version: Number(body.version.number) }, platform);
  const { backend } = read(VERSION_TABLES[platform], raw).entries;
  expect(Object.keys(backend.entries)).toEqual(body.version.backends.map(({ name }) => name));
  await client.serviceFromDetails('s');
}

/** A list, one object or the answer to a write, for any kind that a version holds. */
async function readPart(client, exchange) {
  const path = /\/((?:logging\/)?[\w-]+)(\/\*)?$/.exec(operationOf(exchange))[1];
  const [name, field] = Object.entries(TABLE).find(([name, { api }]) => api === path || listPathOf(name) === path);
  const platform = name in VERSION_TABLES.vcl ? 'vcl' : 'compute';
  if (field.type !== 'collection' || (Array.isArray(exchange.body) && extrasOf(platform).includes(name)))
    return read(TABLE, await readExtra(client, REF, platform, name));
  const objects = [exchange.body].flat().map((one) => (name === 'director' ? schemas.Director.parse(one) : one));
  expect(Object.keys(read(TABLE, { [field.api]: objects }).entries[name].entries)).toHaveLength(objects.length);
}

const parsedBy = (schema) => (_, exchange) => bodyOf(answerOf(exchange), schema, 'act');

const READERS = [
  [/^GET \/service$/, async (client, { body }) => expect((await client.services()).services).toHaveLength(body.length)],
  [/^(GET|PUT) \/service\/\*$/, (client) => client.service('s')],
  [/details$/, readDetails],
  [/clone$/, parsedBy(schemas.NewVersion)],
  [/version\/\*$/, parsedBy(schemas.Version)],
  [/^GET .*dictionary\/\*\/items$/, (client) => client.dictionaryItems('s', 'd')],
  [/info$/, (_, { body }) => expect(DictionaryInfo.parse(body).changedAt).toBe(Date.parse('2021-11-03T16:15:40Z'))],
  [/^GET .*\/entries$/, (client) => client.aclEntries('s', 'a')],
  [/^GET \/service\/\*\/snippet\/\*$/, (_, { body }) => SnippetContent.parse(body)],
  [/^GET .*configuration$/, (client) => client.productConfiguration('s', 'p')],
  [/^GET \/enabled-products.*\*$/, (client) => client.isProductOn('s', 'p')],
  [/^GET .*v1\/domains$/, (client) => client.domains()],
  [/^GET .*v1\/domains\/\*$/, (_, { body }) => schemas.Domain.parse(body)],
  [/^GET \/events$/, (client) => client.events('s', 'version.activate')],
  [/tokens\/self$/, (client) => client.token()],
  [/^GET .*\/settings$/, (_, { body }) => expect(read(TABLE, body).entries).toHaveProperty('default_ttl')],
  // Of these only the status is used. A probe reads what they did.
  [
    /^(DELETE|PATCH) |(activate|lock|main|settings|director\/\*\/backend\/\*)$|^PUT \/(enabled-products|service\/\*\/snippet)/,
    parsedBy(schemas.AnyObject.catch({})),
  ],
  [/version\/\*\/|rate-limiters/, readPart],
];

/** The allow-list's stars let these through, and Driftline never asks for them. */
const NOT_CALLED = /\/(search|pool|diff|generated_vcl|boilerplate)\b/;

/** Each page is read as if it were the last. */
function answerOf({ status, headers, body }) {
  const { link: _, ...rest } = headers ?? {};
  return { status, headers: new Headers(rest), body };
}

function called() {
  const { allowList } = fastlyEndpoint({ FASTLY_API_KEY: 'any' });
  return recordings().filter(({ method, url }) => {
    const path = new URL(url).pathname;
    return isAllowed(allowList, method, path.split('/').slice(1)) && !NOT_CALLED.test(path);
  });
}

describe.skipIf(!CORPUS)("Fastly's recordings", () => {
  test('every success is read', async () => {
    const successes = called().filter(({ status }) => status < 300);
    const failures = [];
    for (const exchange of successes) {
      const isOwnCall = (path) => !operationOf(exchange).endsWith('details') || path.at(-1) === 'details';
      const client = new FastlyClient({
        get: async (path) => answerOf(isOwnCall(path) ? exchange : { status: 200, body: [] }),
      });
      try {
        await READERS.find(([pattern]) => pattern.test(operationOf(exchange)))[1](client, exchange);
      } catch (error) {
        failures.push(`${exchange.file} ${operationOf(exchange)}: ${error.message}`);
      }
    }
    expect(failures).toEqual([]);
    expect(successes.length).toBeGreaterThan(250);
  });

  test("every refusal is recognised as Fastly's own", () => {
    const refusals = called().filter(({ status }) => status >= 400);
    for (const exchange of refusals)
      expect(() => bodyOf(answerOf(exchange), schemas.AnyObject, 'act'), exchange.url).toThrow('Fastly refused to act');
    expect(refusals.length).toBeGreaterThan(20);
  });

  const sending = (path, type, body, answer = undefined) =>
    misfitsOf({
      ...{ method: 'PUT', url: `https://api.fastly.com/service/s/version/2/${path}`, status: 200 },
      request: { headers: new Headers({ 'content-type': type }), body },
      answer: { body: answer },
    }).join();
  const FORM = 'application/x-www-form-urlencoded';

  test.each([
    ['backend/east', 'weight=9', { weight: 9 }, /^$/],
    ['backend/east', 'wieght=9', undefined, /sends .wieght, which Fastly never had/],
    ['settings', 'general.stale_if_error=1', undefined, /as a digit/],
    ['logging/s3/logs', 'placement=', undefined, /is sent as a form/],
    ['backend/east', 'weight=9', { weight: '9' }, /answers .weight as a string/],
    ['backend/east', 'weight=9', { mass: 9 }, /answers .mass, which Fastly never did/],
  ])('judge a write of %s with %s, answered by %o', (path, body, answer, verdict) => {
    expect(sending(path, FORM, body, answer)).toMatch(verdict);
  });
});
