// Each provider's own spelling of a change, as a patch.
import { describe, expect, test } from 'vitest';
import { propertyResource } from '../../mocks/akamai/terraform.ts';
import { responseHeader } from '../../mocks/azure/console/rule-parts.ts';
import { aclEntriesResource, dictionaryItemsResource, serviceResource } from '../../mocks/fastly/terraform.ts';
import { codeOfAll } from '../../src/engine/code/named-code.ts';
import { MemoryRepository } from '../../src/repositories/memory.ts';
import { createAkamaiWorld, shortenTtl } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { withCode } from '../support/code.ts';
import { createWorld, EAST, SHOP } from '../support/world.ts';

async function kept(world) {
  expect((await world.scan()).paths).not.toEqual([]);
  const { patch, view } = await world.engine.code.patch(world.service);
  const reasons = view.snippets.flatMap((snippet) => snippet.reasons.map(({ reason }) => reason));
  return { patch, reasons, diff: view.patch?.files.map(({ diff }) => diff).join('') };
}

/** The edit is patched whole, and applying the patch ends the drift. */
async function expectKept(world, resources, edit) {
  world.writeState(resources);
  const { merge, apply } = withCode(world, resources);
  edit();
  const { patch, reasons, diff } = await kept(world);
  expect(reasons).toEqual([]);
  merge(patch);
  await apply();
  expect((await world.scan()).paths).toEqual([]);
  return diff;
}

describe('Fastly', () => {
  const service = { ...SHOP, gzip: [{ name: 'gzip', extensions: 'js css', content_types: 'text/css' }] };
  const inVersion = (change) => (account) => account.change('shop', change);

  test.each([
    ['a removed block', inVersion((draft) => draft.remove('header', 'HSTS'))],
    ['a first block of its kind', inVersion({ request_settings: [{ name: 'tls', force_ssl: true }] })],
    ["a director's member", inVersion({ director: [{ name: 'pool', backends: [EAST, 'west', 'static'] }] })],
    ['a list in another order', inVersion({ gzip: [{ name: 'gzip', extensions: 'html js css' }] })],
    ['a product with its settings', (account) => account.enableProduct('shop', 'ngwaf', { workspace_id: 'prod' })],
    ['an item', (account) => account.putItems('shop', 'flags', { 'new key': 'on' })],
    ['an entry', (account) => account.putAclEntries('shop', 'office', [{ ip: '203.0.113.0', subnet: 24 }])],
  ])('%s', async (_, edit) => {
    const world = await createWorld({ service });
    const { account } = world;
    account.enableProduct('shop', 'websockets');
    const parts = [dictionaryItemsResource(account, 'shop', 'flags'), aclEntriesResource(account, 'shop', 'office')];
    await expectKept(world, [serviceResource(account, 'shop'), ...parts], () => edit(account));
  });

  test("a new backend goes into the map that makes the backends and the director's members", async () => {
    const world = await createWorld();
    const main = `variable "origins" {}
resource "fastly_service_vcl" "shop" {
  dynamic "backend" {
    for_each = var.origins
    content {
      name    = backend.key
      address = backend.value.address
    }
  }
  director {
    name     = "pool"
    backends = keys(var.origins)
  }
}
`;
    const origins = `origins = {\n  "${EAST}" = { address = "east.example.com" }\n  west = { address = "west.example.com" }\n}\n`;
    world.restart({ code: [codeOfAll(new MemoryRepository({ 'main.tf': main, 'terraform.tfvars': origins }))] });
    world.account.change('shop', {
      backend: [{ name: 'north', address: 'north.example.com' }],
      director: [{ name: 'pool', backends: [EAST, 'west', 'north'] }],
    });
    const { patch, reasons } = await kept(world);
    expect([reasons, patch.files.map(({ path }) => path)]).toEqual([[], ['terraform.tfvars']]);
    expect(patch.files[0].after).toMatch(/north += \{ address = "north.example.com" \}/);
  });

  test('a secret is neither written nor shown beside what is', async () => {
    const world = await createWorld();
    withCode(world, [serviceResource(world.account, 'shop')]);
    world.account.change('shop', { 'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2', region: 'EU' }] });
    const { patch, diff, reasons } = await kept(world);
    expect(reasons).toEqual([expect.stringContaining('secret')]);
    expect(patch.files[0].after).toContain('SECRET-dd-1');
    expect(diff).toMatch(/‹secret[\s\S]*"EU"/);
    expect(diff).not.toContain('SECRET');
  });
});

describe('Akamai', () => {
  const gzip = { name: 'gzipResponse', options: { behavior: 'ALWAYS' } };
  const hotfix = { name: 'Hotfix', behaviors: [gzip], criteria: [], children: [] };
  const images = (root) => root.children[1].children.find(({ name }) => name === 'Images');

  test.each([
    ['an option', shortenTtl.rules],
    ['a value to match', (root) => images(root).criteria[0].options.values.push('heic')],
    ['a last behavior', (root) => images(root).behaviors.push(gzip)],
    [
      'a second behavior of one name',
      (root) => images(root).behaviors.push(structuredClone(images(root).behaviors[0])),
    ],
    ['a removed behavior', (root) => images(root).behaviors.pop()],
    ['a last rule', (root) => root.children.push(hotfix)],
    ['a removed rule', (root) => root.children.shift()],
    ['a new name', (root) => Object.assign(images(root), { name: 'Pictures' })],
  ])('%s', async (_, edit) => {
    const world = await createAkamaiWorld();
    const { account, id } = world;
    await expectKept(world, [propertyResource(account, id)], () =>
      account.change(id, { rules: (root) => void edit(root) }),
    );
  });

  async function withRules(rules, more, change = shortenTtl) {
    const world = await createAkamaiWorld();
    const document = JSON.parse(propertyResource(world.account, world.id).instances[0].attributes.rules);
    const main = `resource "akamai_property" "site" {\n  rules = ${rules}\n}\n${more}`;
    const repository = new MemoryRepository({ 'main.tf': main, 'rules.json': JSON.stringify(document, null, 4) });
    world.restart({ code: [codeOfAll(repository)] });
    world.account.change(world.id, change);
    return kept(world);
  }

  test('a JSON file changes in one line', async () => {
    const { patch, diff } = await withRules('file("rules.json")', '');
    expect(patch.files.map(({ path }) => path)).toEqual(['rules.json']);
    expect(diff.match(/^[-+] .*/gm)).toEqual([expect.stringContaining('"ttl"'), expect.stringContaining('"ttl"')]);
  });

  test.each(['akamai_property_rules_builder', 'akamai_property_rules_template'])('%s falls back', async (type) => {
    const { patch, reasons } = await withRules(`data.${type}.site.json`, `data "${type}" "site" {}\n`);
    expect([patch, reasons]).toEqual([undefined, [expect.stringContaining(`data.${type}.site`)]]);
  });

  test('a rule that moved falls back', async () => {
    const { patch, reasons } = await withRules('file("rules.json")', '', {
      rules: ({ children }) => void children.push(children.shift()),
    });
    expect([patch, reasons]).toEqual([undefined, [expect.stringMatching(/^Move the rule/)]]);
  });
});

test("azurerm: a route's further domain is a reference to the resource that manages it", async () => {
  const world = await createAzureWorld();
  const route = world.ids.route('main', 'api');
  const resources = world.resources();
  const { repository } = withCode(world, resources);
  const idOf = ({ instances }) => instances[0].attributes.id;
  const domains = resources.filter(({ type }) => type === 'azurerm_cdn_frontdoor_custom_domain');
  const referred = domains.reduce(
    (text, domain) => text.replaceAll(`    "${idOf(domain)}"`, `    ${domain.type}.${domain.name}.id`),
    repository.files['main.tf'],
  );
  repository.commit({ 'main.tf': referred.replace(/^ {2}id = .*\n/gm, '') });
  world.account.update(route, {
    customDomains: [...world.live(route).customDomains, { id: world.ids.domain('spare') }],
  });
  const { reasons, diff } = await kept(world);
  expect(reasons).toEqual([]);
  expect(diff).toMatch(/^\+ .*azurerm_cdn_frontdoor_custom_domain\.\w*spare\.id/m);
});

describe('azapi', () => {
  const declared = (type, attributes) => [
    {
      mode: 'managed',
      type,
      name: 'it',
      provider: 'provider["registry.terraform.io/azure/azapi"]',
      instances: [{ attributes }],
    },
  ];

  test("a property, and a rule's action", async () => {
    const world = await createAzureWorld();
    const id = world.ids.rule('Security', 'Frames');
    const rule = (order, value) => ({ properties: { order, actions: [responseHeader('X-Frame-Options', value)] } });
    world.account.put(id, rule(7, 'DENY'));
    const resources = declared('azapi_resource', { id, body: JSON.stringify(rule(7, 'DENY')) });
    await expectKept(world, resources, () => world.account.put(id, rule(8, 'SAMEORIGIN')));
  });

  test('what an overlay sets is changed there', async () => {
    const world = await createAzureWorld();
    const id = world.ids.origin('web', 'east');
    const { weight } = world.live(id);
    const overlay = declared('azapi_update_resource', {
      resource_id: id,
      body: JSON.stringify({ properties: { weight } }),
    });
    const diff = await expectKept(world, [...world.resources(), ...overlay], () =>
      world.account.update(id, { weight: 7 }),
    );
    expect(diff.match(/^\+ .*/gm)).toEqual([expect.stringMatching(/"weight": 7$/)]);
  });
});
