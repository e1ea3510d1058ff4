// Akamai's published answers about zones and lists through the product's parsers, and the simulators against its schemas.
import { describe, expect, test } from 'vitest';
import { normalise } from '../../src/core/value/normalise.ts';
import { keysAt, toPlain } from '../../src/core/value/value.ts';
import { ANSWERS, findRecord, findZone, listRecords, listZones } from '../../src/providers/akamai/dns/api.ts';
import { RECORD, recordValues, ZONE, zoneValues } from '../../src/providers/akamai/dns/fields.ts';
import { CLIENT_LISTS as clientLists } from '../../src/providers/akamai/lists/client-lists.ts';
import { NETWORK_LISTS as networkLists } from '../../src/providers/akamai/lists/network-lists.ts';
import { familyWorld } from '../contract/families/suite.ts';
import { DNS, WWW } from '../providers/akamai/dns.ts';
import { A, C, NETWORK_LISTS } from '../providers/akamai/lists.ts';
import { CORPUS, corpusJson } from '../support/files.ts';
import { runToEnd } from '../support/repairs.ts';
import { misfitsOf, observed } from './schema.ts';

const LIVE = { side: 'live', mask: (value) => value } as const;

const specOf = (name) => corpusJson(`vendor/akamai/spec/${name}.json`);
const answersIn = (name) => corpusJson(`vendor/akamai/test-answers/${name}.json`);
const contentOf = (operation) => operation.responses[200].content['application/json'] ?? {};

/** Each with the path that it answers. */
function published() {
  const examples = ['config-dns', 'network-lists']
    .map(specOf)
    .flatMap(({ basePath, operations }) =>
      operations.flatMap((one) => (contentOf(one).examples ?? []).map(({ value }) => [basePath + one.path, value])),
    );
  const ofSdk = ['edge-dns', 'network-lists', 'client-lists']
    .flatMap((name) => answersIn(`sdk-${name}`))
    // The SDK's test of one network list answers with the list of them all.
    .map(({ url, body }) => [url.split('?')[0].replace(/\/Test$/, ''), body]);
  const ofProvider = [...answersIn('provider-client-lists'), ...answersIn('provider-network-lists')].flatMap(
    ({ body }) => {
      if (body.listId && body.type !== 'USER_ID') return [['/lists/id', body]];
      return body.uniqueId ? [['/network-lists/id', body]] : [];
    },
  );
  return [...examples, ...ofSdk, ...ofProvider];
}

const whole = (api, entries) => async (http, body) => {
  const list = await api.find(http, 'id');
  expect(list).toMatchObject({ name: body.name, version: body.syncPoint ?? body.version });
  expect(keysAt(normalise(api.table, list.values, LIVE), entries)).toHaveLength(body[entries]?.length ?? 0);
};

const status = (api) => async (http, body) =>
  expect((await api.activationOn(http, 'id', 'STAGING')).status).toBe((body.networkList ?? body).activationStatus);

const READS: [RegExp, (http, body) => Promise<void>][] = [
  [/\/zones$/, async (http, body) => expect(await listZones(http)).toHaveLength(body.zones.length)],
  [
    /\/zones\/[^/]+$/,
    async (http, { type, masters = [], outboundZoneTransfer }) =>
      expect(toPlain(normalise(ZONE, zoneValues(await findZone(http, 'z')), LIVE))).toMatchObject({
        type: type.toUpperCase(),
        masters,
        outbound_zone_transfer: outboundZoneTransfer ? { acl: outboundZoneTransfer.ACL } : {},
      }),
  ],
  [
    /\/zones\/[^/]+\/recordsets$/,
    async (http, body) => expect((await listRecords(http, 'z')).size).toBe(body.recordsets.length),
  ],
  [
    /\/types\/[^/]+$/,
    async (http, { ttl, rdata }) =>
      expect(toPlain(normalise(RECORD, recordValues(await findRecord(http, 'z#n#A')), LIVE))).toMatchObject({
        ttl,
        target: rdata.toSorted().join('\n'),
      }),
  ],
  [
    /\/network-lists$/,
    async (http, body) => expect(await networkLists.all(http, false)).toHaveLength(body.networkLists.length),
  ],
  [/\/network-lists\/[^/]+$/, whole(networkLists, 'list')],
  [/\/network-lists\/.*\/status$/, status(networkLists)],
  [/\/history$/, async (http, body) => expect((await networkLists.valuesAt(http, 'id', 1)).list).toEqual(body.list)],
  [/\/lists$/, async (http, body) => expect(await clientLists.all(http, false)).toHaveLength(body.content.length)],
  [/\/lists\/[^/]+$/, whole(clientLists, 'items')],
  [/\/lists\/.*\/status$/, status(clientLists)],
];

describe.skipIf(!CORPUS)('Edge DNS and the lists', () => {
  test.for(READS)('every published answer to %s is understood', async ([path, check]) => {
    const bodies = published().flatMap(([one, body]) => (path.test(one) ? [body] : []));
    expect(bodies).not.toEqual([]);
    for (const body of bodies) await check({ get: async () => ({ status: 200, headers: new Headers(), body }) }, body);
  });

  test('what is read and written in a repair fits the specification', async () => {
    const specs = ['config-dns', 'network-lists'].map(specOf);
    const [misfits, seen] = [[], new Set()];
    const observe = ({ method, url, request, status, answer }) => {
      const operation = specs
        .flatMap(({ basePath, operations }) => operations.map((one) => ({ ...one, path: basePath + one.path })))
        .find(({ path }) => new RegExp(`^${path.replace(/{\w+}/g, '[^/]+')}$`).test(url.pathname));
      if (!operation || status >= 300) return;
      seen.add(`${method} ${operation.path}`);
      const { schema } = contentOf(operation);
      // The specification in the corpus has reads only. A write sends the same object, without what is read-only.
      const body =
        method === 'GET' ? answer.body : { ...(schema.properties.uniqueId && { uniqueId: 'any' }), ...request.body };
      const unlisted = [...url.searchParams.keys()].filter(
        (key) => !operation.parameters.some(({ name }) => name === key),
      );
      misfits.push(...unlisted, ...misfitsOf(schema, body).map((misfit) => `${operation.path}: ${misfit}`));
    };
    const options = { wrapFetch: (fetch) => observed(fetch, observe) };
    const [dns, lists] = [await familyWorld(DNS, options), await familyWorld(NETWORK_LISTS, options)];
    // The SDK has this setting, and the specification does not.
    dns.dns.editZone(WWW[0], { outboundZoneTransfer: undefined });
    dns.dns.deleteRecord(...WWW);
    lists.lists.edit(lists.list, { list: [A, C] });
    for (const [world, id] of [
      [dns, WWW[0]],
      [lists, lists.list],
    ]) {
      await world.scan(id);
      const repair = await world.engine.repairs.prepare(
        { service: { provider: 'akamai', id }, offer: 'restore' },
        'ana',
      );
      expect((await runToEnd(world, repair)).status).toBe('succeeded');
    }
    expect([misfits, seen.size]).toEqual([[], 10]);
  });
});

test("only an API's own 404 says that something is gone", () => {
  const problem = (type) => ({
    status: 404,
    body: { type: `https://problems.luna.akamaiapis.net/${type}`, title: 'Not Found' },
  });
  expect(ANSWERS.isAbsent(problem('authoritative-dns/notFound'))).toBe(true);
  expect(clientLists.answers.isAbsent(problem('client-list/error-types/NOT-FOUND'))).toBe(true);
  for (const answers of [ANSWERS, networkLists.answers, clientLists.answers])
    expect(answers.isAbsent(problem('-/resource-impl/not-found'))).toBe(false);
});
