// Holds the code that keeps a Fastly change to the provider's own schema, so that pasting it gives an empty plan.
import { describe, expect, test } from 'vitest';
import { fieldsOf, KINDS } from '../../../mocks/fastly/schema/kinds.ts';
import { blockName } from '../../../mocks/fastly/terraform/dialects.ts';
import { serviceResource } from '../../../mocks/fastly/terraform.ts';
import { isBlank } from '../../../src/core/value/value.ts';
import { DEFAULTS } from '../../../src/providers/fastly/fields/defaults.ts';
import { CORPUS, corpusJson } from '../../support/files.ts';
import { createWorld, SHOP } from '../../support/world.ts';

/** The blocks and attributes of printed HCL. Each value is left as it is written, and a block is a list. */
function parse(code) {
  const open = [{}];
  for (const line of code
    .replace(/\[\n[^\]]*\]/g, (list) =>
      list
        .replace(/,?\s*\]/, ']')
        .replace(/\[\s+/, '[')
        .replace(/\s+/g, ' '),
    )
    .split('\n')) {
    const [, name, value] = /^\s*(\w+) += (.*?)( # .*)?$/.exec(line) ?? [];
    const [, block] = /^\s*(\w+) .*\{$/.exec(line) ?? [];
    const owner = open.at(-1);
    if (name) owner[name] = value;
    else if (block) {
      open.push({});
      owner[block] = [...(owner[block] ?? []), open.at(-1)];
    } else if (line.trim() === '}') open.pop();
  }
  return open[0].resource[0];
}

async function kept(world) {
  await world.scan();
  const [snippet] = (await world.engine.code.view(world.service)).snippets;
  return { ...snippet, blocks: parse(snippet.code) };
}

const BARE = { id: 'shop', name: 'shop', domain: SHOP.domain };
const LIMITER = { name: 'login', action: 'log_only', rps_limit: 10, window_size: 1, penalty_box_duration: 1 };

describe('a list is written in its live order', () => {
  const lists = (extensions, http_methods) => ({
    gzip: [{ name: 'text', extensions }],
    'rate-limiters': [{ ...LIMITER, http_methods, client_key: ['req.http.A'] }],
  });

  test.each([
    ['in a new block', BARE],
    ['where it gained and lost members', { ...BARE, ...lists('html css otf', ['POST', 'HEAD']) }],
  ])('%s', async (_, service) => {
    const world = await createWorld({ service });
    world.account.change('shop', lists('js css html', ['PUT', 'GET', 'POST']));
    expect((await kept(world)).blocks).toMatchObject({
      gzip: [{ extensions: '["js", "css", "html"]' }],
      rate_limiter: [{ http_methods: '"PUT,GET,POST"' }],
    });
  });
});

test("a new block has only the attributes that state's provider has", async () => {
  const world = await createWorld({ service: { ...SHOP, request_settings: [{ name: 'old' }] } });
  world.editState(({ backend, request_setting }) => {
    for (const one of backend) delete one.prefer_ipv6;
    request_setting[0].geo_headers = false;
  });
  world.account.change('shop', {
    backend: [{ name: 'north', address: 'north.example.com', prefer_ipv6: true }],
    request_settings: [{ name: 'new', geo_headers: true }],
  });
  const { blocks } = await kept(world);
  expect(blocks.backend[0]).not.toHaveProperty('prefer_ipv6');
  expect(blocks.request_setting[0]).toHaveProperty('geo_headers', 'true');
});

test('a log with a codec gets no gzip level, and a word on what the plan shows', async () => {
  const world = await createWorld();
  world.account.change('shop', { 'logging/s3': [{ name: 'archive', compression_codec: 'zstd' }] });
  const { blocks, warnings } = await kept(world);
  expect(blocks.logging_s3[0]).not.toHaveProperty('gzip_level');
  expect(warnings).toEqual([expect.stringContaining('“archive” gets none')]);
});

test('a product that was switched on is written with its settings, which are no differences', async () => {
  const world = await createWorld();
  world.account.enableProduct('shop', 'websockets');
  world.writeState();
  world.account.enableProduct('shop', 'ngwaf', { workspace_id: 'prod', traffic_ramp: 5 });
  expect((await kept(world)).blocks.product_enablement).toEqual([
    { ngwaf: [{ enabled: 'true', traffic_ramp: '5', workspace_id: '"prod"' }] },
  ]);
  const { paths, notCompared } = await world.view();
  expect(paths).toEqual(['changed product_enablement > ngwaf > enabled']);
  expect(notCompared.filter((path) => path.includes('ngwaf'))).toEqual([]);
});

test.skipIf(!CORPUS)('blocks added to a real state are written as the real provider read them back', async () => {
  const folder = 'fastly/real-provider/estate/keep-live';
  const [state, live, plan] = ['terraform.tfstate', 'live.json', 'plan-after-paste.json'].map((file) =>
    corpusJson(`${folder}/${file}`),
  );
  const fetch = async ({ url }) => {
    const { pathname, search } = new URL(url);
    const { status = 404, body = {} } = live[`GET ${pathname}${search}`] ?? live[`GET ${pathname}`] ?? {};
    return Response.json(body, { status });
  };
  const world = await createWorld();
  world.restart({ transport: { fetch, clock: world.clock } });
  world.states[0].text = JSON.stringify(state);
  world.service.id = state.resources[0].instances[0].attributes.id;

  const { blocks, code } = await kept(world);
  const { before } = plan.resource_changes[0].change;
  for (const list of ['extensions', 'content_types'])
    expect(JSON.parse(blocks.gzip[0][list])).toEqual(before.gzip[0][list]);
  for (const log of ['logging_gcs', 'logging_https', 'logging_s3'])
    expect(Number(blocks[log][0].gzip_level)).toBe(before[log][0].gzip_level);
  expect(blocks.request_setting).toHaveLength(before.request_setting.length);
  expect(code).not.toContain('geo_headers');
});

test.skipIf(!CORPUS)("what a patch leaves out of a new block is the provider's default", () => {
  const { blocks } = corpusJson('fastly/provider-schema.json').resources.fastly_service_vcl;
  for (const [block, defaults] of Object.entries(DEFAULTS))
    for (const [name, value] of Object.entries(defaults)) expect(blocks[block].attributes[name].default).toBe(value);
});

describe.skipIf(!CORPUS).each([
  ['fastly_service_vcl', BARE],
  ['fastly_service_compute', { ...BARE, type: 'wasm', package: { name: 'app', source: 'one' } }],
])('every kind of block added to a %s', (type, service) => {
  const BLANK = { text: '', int: 0, bool: false, list: [] };
  const FULL = { text: 'a', int: 7, bool: true, list: ['B:', 'A:'] };

  /** Every field that can stand alone, set to the value for its type where Fastly takes that. */
  function objectOf(kind, values) {
    const fields = Object.entries(fieldsOf(kind)).flatMap(([key, { type, choices, required, refersTo }]) => {
      if (refersTo || ['compression_codec', 'iam_role', 'dynamic', 'main', 'log_processing_region'].includes(key))
        return [];
      if (type === 'response') return [[key, { status: 429, content: values.text, content_type: values.text }]];
      return [[key, choices?.[0] ?? (required && type === 'text' ? FULL : values)[type]]];
    });
    return { ...Object.fromEntries(fields), name: 'it', ...(kind === 'vcl' && { main: true }) };
  }

  /** How what is written departs from the schema, or from the state that a refresh would record. */
  function faultsOf(written, { attributes }, defaults, refreshed, at) {
    const unknown = Object.keys(written).filter((name) => !attributes[name]?.required && !attributes[name]?.optional);
    const faults = unknown.map((name) => `${at}.${name} cannot be set`);
    for (const [name, schema] of Object.entries(attributes)) {
      const [value, live] = [written[name], refreshed?.[name]];
      const fallback = defaults.attributes?.[name]?.default;
      if (schema.attributes && value) {
        const inner = defaults.blocks?.[name] ?? defaults.attributes[name];
        for (const one of value) {
          const twin = live?.find((other) => JSON.stringify(other.name) === one.name) ?? live?.[0];
          faults.push(...faultsOf(one, schema, inner, twin, `${at}.${name}`));
        }
      } else if (at === type) {
        // A snippet leaves the resource's other attributes as they are.
      } else if (value === undefined && schema.required) faults.push(`${at}.${name} is required`);
      else if (value === undefined && !isBlank(fallback ?? '') && name !== 'name' && live !== undefined) {
        // The simulator's state has -1 for a level of 0, but a refresh records 0 for a log that state lacked.
        if ((name === 'gzip_level' ? Math.max(0, live) : live) !== fallback)
          faults.push(`${at}.${name} gets its default`);
      } else if (value && schema.type === 'list' && live?.length && value.replaceAll(' ', '') !== JSON.stringify(live))
        faults.push(`${at}.${name} is out of order`);
    }
    return faults;
  }

  test.each([
    ['blank', BLANK],
    ['set', FULL],
  ])('is valid and complete with its fields %s', async (_, values) => {
    const world = await createWorld({ service });
    world.account.enableProduct('shop', 'websockets');
    world.writeState();
    const kinds = KINDS.filter((kind) => blockName(type, kind) !== null);
    world.account.change('shop', (draft) => {
      for (const kind of kinds) draft.put(kind, objectOf(kind, values));
      if (!kinds.includes('snippet')) return;
      draft.put('snippet', { ...objectOf('snippet', values), name: 'dynamic', dynamic: true });
      draft.put('gzip', { name: 'it', extensions: 'js css', content_types: 'text/html text/css' });
    });
    for (const product of ['ngwaf', 'ddos_protection', 'bot_management'])
      world.account.enableProduct('shop', product, { workspace_id: 'prod' });

    const { blocks } = await kept(world);
    expect(Object.keys(blocks)).toEqual(expect.arrayContaining(kinds.map((kind) => blockName(type, kind))));
    const schema = corpusJson('vendor/fastly/provider-attributes.json').resources[type];
    const defaults = corpusJson('fastly/provider-schema.json').resources[type];
    const refreshed = serviceResource(world.account, 'shop').instances[0].attributes;
    expect(faultsOf(blocks, schema, defaults, refreshed, type)).toEqual([]);
  });
});
