// Akamai's own published answers, through the product's parsers.

import { describe, expect, test } from 'vitest';
import { StepAsks } from '../../src/core/repair/step.ts';
import { group } from '../../src/core/value/value.ts';
import { AkamaiClient } from '../../src/providers/akamai/api/client.ts';
import { ALLOW_LIST } from '../../src/providers/akamai/api/endpoint.ts';
import { bodyOf } from '../../src/providers/akamai/api/errors.ts';
import { activationIn, bucketChangeIn, versionIn } from '../../src/providers/akamai/api/links.ts';
import { OneActivation, Saved } from '../../src/providers/akamai/api/schemas.ts';
import { contentOf } from '../../src/providers/akamai/fields/content.ts';
import { readBucket } from '../../src/providers/akamai/read/bucket-reader.ts';
import { CP_CODE, EDGE_HOSTNAME } from '../../src/providers/akamai/read/plain.ts';
import { activationOps } from '../../src/providers/akamai/repair/activation-ops.ts';
import { askIfNeeded, refusalIn } from '../../src/providers/akamai/repair/refusals.ts';
import { CORPUS, corpusJson } from '../support/files.ts';
import { answersOf, nameOf, operationOf, papi } from './akamai-spec.ts';

const PLACE = { contractId: '1', groupId: '1' };
const mask = (value) => value;

function published() {
  const examples = papi().operations.flatMap((operation) =>
    Object.keys(operation.responses).flatMap((status) =>
      Object.values(answersOf(operation, status) ?? {})
        .flatMap(({ examples = [] }) => examples)
        .map(({ source, value }) => ({ call: nameOf(operation), source, status: Number(status), body: value })),
    ),
  );
  const ofSdk = ['papi', 'include-activations']
    .flatMap((name) => corpusJson(`vendor/akamai/test-answers/sdk-${name}.json`))
    .flatMap(({ method, url, test: source, status, body }) => {
      const operation = url.includes('/versions/latest') ? undefined : operationOf(method, url.split('?')[0]);
      return operation ? [{ call: nameOf(operation), source, status, body }] : [];
    });
  return [...examples, ...ofSdk].filter(({ call }) => ALLOW_LIST.includes(call));
}

const itemsIn = (body) => Object.values(body).find((value) => value?.items).items;

/** Each takes a client that is given the answer, and checks what comes out against the answer itself. */
const ofAssets = (kind, ref = { id: kind === 'includes' ? 'inc_1' : 'prp_1', ...PLACE }) => {
  const numbered = (items) => items.map((item) => item.propertyVersion ?? item.includeVersion);
  const names = (items) => items.map((item) => item.includeName ?? item.propertyName);
  const versions = (list) => list.map(({ version }) => version);
  return {
    [`GET /${kind}`]: async (client, { body }) =>
      expect((await client.assets(kind, PLACE)).assets.map(({ name }) => name)).toEqual(names(itemsIn(body))),
    [`GET /${kind}/*`]: async (client, { body }) =>
      expect([(await client.asset(ref)).name]).toEqual(names(itemsIn(body))),
    [`GET /${kind}/*/versions`]: async (client, { body }) =>
      expect(versions(await client.versions(ref))).toEqual(numbered(itemsIn(body))),
    [`GET /${kind}/*/versions/*`]: async (client, { body }) =>
      expect(await client.version(ref, 1)).toMatchObject({ etag: itemsIn(body)[0].etag }),
    [`GET /${kind}/*/versions/*/rules`]: async (client, { body }) => {
      const tree = await client.rules(ref, 1);
      expect(tree).toMatchObject({ etag: body.etag, rules: body.rules });
      expect(contentOf(tree, [], mask).entries.rules.entries.name).toBe(body.rules.name);
    },
    [`GET /${kind}/*/activations`]: async (client, { body }) =>
      expect(versions(await client.activations(ref)).sort()).toEqual(numbered(itemsIn(body)).sort()),
    [`GET /${kind}/*/activations/*`]: async (client, { body }) =>
      expect((await client.activation(ref, '1')).activation?.status).toBe(body.activations.items[0]?.status),
    [`POST /${kind}/*/versions`]: (_, answer) =>
      expect(answer.body.versionLink).toContain(`/versions/${versionIn(answer)}`),
    [`PUT /${kind}/*/versions/*/rules`]: saved,
    [`POST /${kind}/*/activations`]: (_, answer) =>
      expect(answer.body.activationLink.split('?')[0].endsWith(activationIn(answer, 'activate'))).toBe(true),
    [`DELETE /${kind}/*/activations/*`]: (_, answer) => {
      const writer = { write: async () => answer };
      const intent = { ...ref, version: 1, network: 'STAGING', replaces: null, activation: '1' };
      return expect(activationOps(undefined, { writer })['await-activation'].cancel(intent)).resolves.toBeUndefined();
    },
  };
};

function saved(_, answer) {
  expect(bodyOf(answer, Saved, 'save').errors?.length).toBe(answer.body.errors?.length);
}

const PROPERTY = { id: 'prp_1', ...PLACE };
const READERS = {
  ...ofAssets('properties'),
  ...ofAssets('includes'),
  'GET /groups': async (client, { body }) =>
    expect(await client.places()).toHaveLength(itemsIn(body).flatMap(({ contractIds }) => contractIds).length),
  'GET /edgehostnames/*': async (_, answer) =>
    expect((await readPlain(EDGE_HOSTNAME, answer)).edgeHostnameDomain).toBe(
      itemsIn(answer.body)[0].edgeHostnameDomain,
    ),
  'GET /cpcodes/*': async (_, answer) =>
    expect((await readPlain(CP_CODE, answer)).cpcodeName).toBe(itemsIn(answer.body)[0].cpcodeName),
  'GET /includes/*/parents': async (client, { body }) =>
    expect(await client.parents({ id: 'inc_1' })).toEqual(itemsIn(body).map(({ propertyName }) => propertyName)),
  'GET /properties/*/hostnames': async (_, answer) => {
    const found = [];
    for (const network of ['PRODUCTION', 'STAGING']) {
      const { hostnames, unknownSettings } = await readBucket(clientGiven(answer), PROPERTY, network);
      expect(unknownSettings).toEqual([]);
      for (const entry of hostnames) expect(entry.edge_hostname_id).toBeDefined();
      found.push(...hostnames.map(({ cname_from }) => cname_from));
    }
    expect(new Set(found)).toEqual(new Set(itemsIn(answer.body).map(({ cnameFrom }) => cnameFrom)));
  },
  'GET /properties/*/hostname-activations': async (client, { body }) => {
    const pages = body.nextLink || body.hostnameActivations.nextLink ? 2 : 1;
    expect(await client.bucketChanges(PROPERTY)).toHaveLength(itemsIn(body).length);
    expect(client.reads).toBe(pages);
  },
  'GET /properties/*/hostname-activations/*': async (client, { body }) =>
    expect((await client.bucketChange(PROPERTY, '1')).status).toBe(itemsIn(body)[0].status),
  'GET /properties/*/versions/*/hostnames': async (client, { body }) => {
    const { etag, hostnames } = await client.hostnames(PROPERTY, 1);
    const { entries } = contentOf({ rules: { name: 'default' } }, hostnames.items, mask).entries.hostnames;
    expect([etag, ...Object.keys(entries)]).toEqual([body.etag, ...itemsIn(body).map(({ cnameFrom }) => cnameFrom)]);
  },
  'PUT /properties/*/versions/*/hostnames': saved,
  'PATCH /properties/*/hostnames': (_, answer) =>
    expect(answer.body.activationId).toContain(bucketChangeIn(answer, 'change')),
};

/** The SDK's answers that are broken on purpose, and what Driftline says of each. */
const UNUSABLE = [
  [/(Property|version|hostname|Code) not found$/, 'may have been deleted'],
  [/CreatePropertyVersion: invalid/, 'did not name the new version'],
  [/Accept header with latest/, 'rules is missing'],
];

async function readPlain(plain, answer) {
  const find = async (schema) => bodyOf(answer, schema, 'read it');
  return (await plain.read({ id: '1', fields: group([]) }, { find })).values;
}

/** Any later page is empty. */
function clientGiven(answer) {
  const empty = { status: 200, body: { hostnames: { items: [] }, hostnameActivations: { items: [] } } };
  const client = new AkamaiClient({
    async get(_, { offset } = {}) {
      client.reads++;
      return offset ? empty : answer;
    },
  });
  return Object.assign(client, { reads: 0 });
}

describe.skipIf(!CORPUS)("Akamai's published answers", () => {
  const answers = CORPUS ? published() : [];
  const successes = answers.filter(({ status }) => status < 300);
  const whyUnusable = ({ source }) => UNUSABLE.find(([test]) => test.test(source))?.[1];

  test('cover every call that Driftline makes', () => {
    expect(new Set(successes.map(({ call }) => call))).toEqual(new Set(ALLOW_LIST));
  });

  const read = async (answer) => READERS[answer.call](clientGiven(answer), answer);

  test.each(successes.filter((one) => !whyUnusable(one)))('$call is read: $source', read);

  test.each(successes.filter(whyUnusable))('$call is not believed: $source', (answer) =>
    expect(read(answer)).rejects.toThrow(whyUnusable(answer)),
  );

  test('that are refusals are told as such, with their status', () => {
    const refusals = answers.filter(({ status }) => status >= 400);
    expect(refusals.length).toBeGreaterThan(ALLOW_LIST.length);
    for (const answer of refusals) expect(() => bodyOf(answer, Saved, 'do it')).toThrow(`HTTP ${answer.status}`);
  });

  test("ask for the compliance record that an include's validation misses", () => {
    const { body } = answers.find(({ source }) => source.includes('ErrMissingComplianceRecord'));
    expect(() => askIfNeeded(refusalIn(OneActivation.parse(body).validation), [])).toThrow(StepAsks);
  });
});
