// A change at the CDN, and the code that would keep it.
import { describe, expect, test } from 'vitest';
import { hostnameBucketResource, includeResource } from '../../mocks/akamai/terraform.ts';
import { siteTree } from '../../mocks/akamai/trees.ts';
import { condition, responseHeader } from '../../mocks/azure/console/rule-parts.ts';
import { aclEntriesResource, dictionaryItemsResource, serviceResource } from '../../mocks/fastly/terraform.ts';
import { stackExport, stackResource } from '../../mocks/formats/pulumi.ts';
import { subjectOf } from '../../src/core/diff/keys.ts';
import { createAkamaiWorld, shortenTtl } from '../providers/akamai/world.ts';
import { createAzureWorld } from '../providers/azure/world.ts';
import { evaluate } from '../support/code.ts';
import { createWorld, EAST } from '../support/world.ts';

async function snippetsOf(world) {
  await world.scan();
  return (await world.engine.code.view(world.service)).snippets;
}

const codeOf = async (world) =>
  (await snippetsOf(world)).map(({ code, declarations }) => [code, declarations ?? []].flat().join('\n')).join('\n');

const lighten = { backend: [{ name: EAST, weight: 9 }] };

const terraform = (type, attributes) => ({
  mode: 'managed',
  type,
  name: 'it',
  provider: 'provider["a"]',
  instances: [{ attributes }],
});

function writeStack(world, type, id, outputs) {
  const urn = `urn:pulumi:prod::edge::${type}::it`;
  world.states[0].text = stackExport([{ urn, custom: true, type, id, inputs: {}, outputs }]);
}

describe('Fastly', () => {
  test('changed, added and removed elements, on a read-only connection and without a call', async () => {
    const world = await createWorld({ allowRepairs: false });
    world.account.change('shop', (draft) => {
      draft.apply(lighten);
      draft.apply({
        backend: [{ name: 'north', address: 'north.example.com', ssl_check_cert: false }],
        director: [{ name: 'pool', backends: [EAST, 'west', 'north'] }],
        dictionary: [{ name: 'geo' }],
      });
      draft.remove('header', 'HSTS');
    });
    await world.scan();
    world.fastly.requests.clear();
    const { snippets } = await world.engine.code.view(world.service);
    expect(world.fastly.requests.all()).toEqual([]);
    expect(snippets[0].code).toMatchInlineSnapshot(`
      "resource "fastly_service_vcl" "shop" {
        backend {
          name   = "API (east)/1"
          weight = 9 # was 99
          # …
        }
        backend {
          name                  = "north"
          address               = "north.example.com"
          between_bytes_timeout = 10000
          connect_timeout       = 1000
          first_byte_timeout    = 15000
          max_conn              = 200
          port                  = 80
          ssl_check_cert        = false
          weight                = 100
        }
        director {
          name     = "pool"
          backends = ["API (east)/1", "west", "north"] # was ["API (east)/1","west"]
          # …
        }
        # Remove the header with name "HSTS".
        dictionary {
          name = "geo"
        }
        # … and the rest as it is
      }"
    `);
  });

  test('a secret is a variable, with neither its value nor its digest', async () => {
    const world = await createWorld();
    world.account.change('shop', { 'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }] });
    expect(await codeOf(world)).toMatchInlineSnapshot(`
      "resource "fastly_service_vcl" "shop" {
        logging_datadog {
          name  = "dd"
          token = var.shop_logging_datadog_dd_token
          # …
        }
        # … and the rest as it is
      }
      variable "shop_logging_datadog_dd_token" {
        type      = string
        sensitive = true
      }"
    `);
  });

  test('only what is chosen, and a word on what has ended', async () => {
    const world = await createWorld();
    world.account.change('shop', { ...lighten, settings: { default_ttl: 60 } });
    const [{ key }] = (await world.scan()).report.resources;
    const subjects = [['default_ttl'], ['gone']].map((path) => subjectOf(key, { path }));
    const { snippets, notes } = await world.engine.code.view(world.service, { subjects });
    expect(snippets[0].code).toContain('default_ttl = 60');
    expect(snippets[0].code).not.toContain('backend');
    expect(notes).toEqual(['The last scan no longer shows 1 chosen difference.']);
  });

  test('a difference that state has absorbed', async () => {
    const world = await createWorld();
    world.account.change('shop', lighten);
    await world.scan();
    world.clock.advance(3_600_000);
    await world.scan();
    world.writeState();
    expect((await world.scan()).paths).toEqual([]);
    expect(await codeOf(world)).toContain('weight = 9 # was 99');
  });

  test('items and entries', async () => {
    const world = await createWorld();
    const { account } = world;
    world.writeState(dictionaryItemsResource(account, 'shop', 'flags'), aclEntriesResource(account, 'shop', 'office'));
    account.putItems('shop', 'flags', { beta: null, 'a b': 'on' });
    account.putAclEntries('shop', 'office', [{ ip: '203.0.113.0', subnet: 24, negated: true }]);
    expect(await codeOf(world)).toMatchInlineSnapshot(`
      "resource "fastly_service_dictionary_items" "flags" {
        items = {
          "a b" = "on"
          # Remove "beta".
          # …
        }
        # … and the rest as it is
      }
      resource "fastly_service_acl_entries" "office" {
        entry {
          ip      = "203.0.113.0"
          subnet  = "24"
          negated = true
        }
        # … and the rest as it is
      }"
    `);
  });

  test('the names of fastly_service_v1', async () => {
    const world = await createWorld();
    world.writeState(serviceResource(world.account, 'shop', { legacy: true }));
    world.account.change('shop', { 'logging/papertrail': [{ name: 'trail', address: 'logs.example.com', port: 1 }] });
    expect(await codeOf(world)).toMatch(/^resource "fastly_service_v1" .*\n {2}papertrail \{/);
  });

  test('says where it goes, and that other instances share the block', async () => {
    const world = await createWorld();
    world.account.createService({ id: 'us', domain: [{ name: 'us.example.com' }], name: 'us' });
    const instance = (id) =>
      serviceResource(world.account, id, { name: 'this', module: `module.cdn["${id}.x"]`, indexKey: 'a' });
    world.writeState(instance('shop'), instance('us'));
    world.account.change('shop', lighten);
    expect(await snippetsOf(world)).toMatchObject([
      {
        code: expect.stringMatching(/^resource "fastly_service_vcl" "this" \{/),
        place: ['State prod.tfstate', 'In the source of module.cdn["shop.x"]', 'for_each key "a"'],
        warnings: [expect.stringContaining('1 other instance')],
      },
    ]);
  });

  test('a stack gets TypeScript, and pulumi import', async () => {
    const world = await createWorld();
    const resource = stackResource(serviceResource(world.account, 'shop'), {
      sourcePosition: 'project:///index.ts#30,1',
    });
    world.states[0].text = stackExport([resource]);
    world.account.createService({ id: 'stray', domain: [{ name: 'stray.example.com' }], name: "it's; 2" });
    world.account.change('shop', { ...lighten, 'logging/datadog': [{ name: 'dd', token: 'SECRET-dd-2' }] });
    const [snippet] = await snippetsOf(world);
    expect(snippet.place).toContain('index.ts:30');
    expect(evaluate(snippet)).toEqual({
      class: 'fastly.ServiceVcl',
      name: 'shop',
      args: {
        backends: [{ name: EAST, weight: 9 }],
        loggingDatadogs: [{ name: 'dd', token: { secret: 'shop_logging_datadog_dd_token' } }],
      },
    });
    expect((await world.engine.views.imports()).imports).toMatchObject([
      { terraform: undefined, pulumi: 'pulumi import fastly:index/serviceVcl:ServiceVcl it_s_2 stray' },
    ]);
  });

  test('a Compute service is imported as one', async () => {
    const world = await createWorld();
    world.account.createService({
      id: 'edge',
      name: 'edge',
      type: 'wasm',
      package: { name: 'edge', source: 'a' },
      domain: [{ name: 'edge.example.com' }],
    });
    await world.scan();
    expect((await world.engine.views.imports()).imports[0].terraform).toContain('to = fastly_service_compute.edge');
  });

  test('an import takes no name that is in use, and a deleted service is to be removed', async () => {
    const world = await createWorld();
    world.account.createService({ id: 'stray', domain: [{ name: 'stray.example.com' }], name: 'Shop' });
    world.account.deactivate('shop');
    world.account.deleteService('shop');
    expect(await codeOf(world)).toBe('# Remove fastly_service_vcl.shop, and whatever refers to it.');
    const { imports } = await world.engine.views.imports();
    expect(imports.map((one) => one.terraform)).toEqual([
      'import {\n  to = fastly_service_vcl.shop_2\n  id = "stray"\n}',
    ]);
  });
});

describe('Akamai', () => {
  test('a changed, an added and a removed rule, each in its place', async () => {
    const world = await createAkamaiWorld();
    const header = { name: 'modifyOutgoingRequestHeader', options: { action: 'ADD', headerValue: 'SECRET-1' } };
    world.account.change(world.id, {
      rules: (root) => {
        shortenTtl.rules(root);
        root.children.splice(0, 1, { name: 'Hotfix', behaviors: [header], criteria: [], children: [] });
      },
    });
    expect(await codeOf(world)).toMatchInlineSnapshot(`
      "resource "akamai_property" "site" {
        rules = jsonencode({
          "rules": {
            "name": "default",
            "children": [
              # Remove the rule "Performance".
              # Add this rule. It goes before "Static content".
              {
                "name": "Hotfix",
                "behaviors": [
                  {
                    "name": "modifyOutgoingRequestHeader",
                    "options": {
                      "action": "ADD",
                      "headerValue": var.site_hotfix_behaviors_modify_outgoing_request_header_header_value
                    }
                  }
                ]
              },
              {
                "name": "Static content",
                "children": [
                  {
                    "name": "Images",
                    "criteriaMustSatisfy": "all",
                    "criteria": [
                      {
                        "name": "fileExtension",
                        "options": {
                          "matchCaseSensitive": false,
                          "matchOperator": "IS_ONE_OF",
                          "values": ["avif", "jpg", "png", "webp"]
                        }
                      }
                    ],
                    "behaviors": [
                      {
                        "name": "caching",
                        "options": {
                          "behavior": "MAX_AGE",
                          "mustRevalidate": false,
                          "ttl": "1m"
                        }
                      },
                      {
                        "name": "cacheTag",
                        "options": {
                          "tag": "artwork"
                        }
                      }
                    ]
                  }
                  # …
                ]
                # …
              }
              # …
            ]
            # …
          }
          # …
        })
        # … and the rest as it is
      }
      variable "site_hotfix_behaviors_modify_outgoing_request_header_header_value" {
        type      = string
        sensitive = true
      }"
    `);
  });

  test("a bucket's hostnames are a map", async () => {
    const world = await createAkamaiWorld({ property: { bucket: true, hostnames: undefined } });
    const { account, id } = world;
    account.changeBucket(id, 'PRODUCTION', { add: ['a.example.com'] });
    world.record(hostnameBucketResource(account, id, 'PRODUCTION'));
    account.changeBucket(id, 'PRODUCTION', { add: ['b.example.com'], remove: ['a.example.com'] });
    expect(await codeOf(world)).toMatchInlineSnapshot(`
      "resource "akamai_property_hostname_bucket" "site_production" {
        hostnames = {
          # Remove the hostnames with cname_from "a.example.com".
          "b.example.com" = {
            cert_provisioning_type = "CPS_MANAGED"
          }
          # …
        }
        # … and the rest as it is
      }"
    `);
  });

  test('imports the version that is served', async () => {
    const world = await createAkamaiWorld();
    const property = world.account.createProperty({
      name: 'stray',
      rules: siteTree(),
      hostnames: ['stray.example.com'],
    });
    // Includes are listed only in a group that has a managed one.
    const managed = world.account.createInclude({ name: 'shared', rules: { name: 'default' } });
    world.record(includeResource(world.account, managed));
    const include = world.account.createInclude({ name: 'stray-', rules: { name: 'default' } });
    await world.scan();
    const blocks = (await world.engine.views.imports()).imports.map((one) => one.terraform).join('\n');
    expect(blocks).toMatch(new RegExp(`akamai_property\\.stray\\w*\n  id = "${property},PRODUCTION"`));
    expect(blocks).toMatch(new RegExp(`akamai_property_include\\.stray\\w*\n  id = "[^:]+:[^:]+:${include}"`));
  });
});

describe('Front Door', () => {
  const rule = (value, key = 'SECRET-1') => ({
    order: 1,
    conditions: [condition('RequestHeader', 'Equal', [key], { selector: 'X-Key' })],
    actions: [responseHeader('X-Frame-Options', value)],
  });

  test("azurerm's switches, references and nested blocks", async () => {
    const world = await createAzureWorld();
    const { account, ids } = world;
    account.update(ids.route('main', 'site'), {
      httpsRedirect: 'Disabled',
      originPath: null,
      customDomains: [{ id: ids.domain('www') }, { id: ids.domain('spare') }],
    });
    account.put(ids.rule('Security', 'Frames'), { properties: rule('SAMEORIGIN') });
    expect(await codeOf(world)).toMatchInlineSnapshot(`
      "resource "azurerm_cdn_frontdoor_rule" "security_frames" {
        actions {
          response_header_action {
            header_name = "X-Frame-Options"
            value       = "SAMEORIGIN" # was "DENY"
            # …
          }
          # …
        }
        conditions {
          request_header_condition {
            header_name  = "X-Key"
            operator     = "Equal"
            match_values = var.security_frames_conditions_request_header_condition_x_key_match_values
          }
          # …
        }
        # … and the rest as it is
      }
      variable "security_frames_conditions_request_header_condition_x_key_match_values" {
        type      = list(string)
        sensitive = true
      }
      resource "azurerm_cdn_frontdoor_route" "main_site" {
        cdn_frontdoor_custom_domain_ids = [
          azurerm_cdn_frontdoor_custom_domain.www.id,
          azurerm_cdn_frontdoor_custom_domain.spare.id
        ] # was ["www"]
        cdn_frontdoor_origin_path       = null # was "/site"
        # … and the rest as it is
      }"
    `);
  });

  test('an azapi body, with a secret in it', async () => {
    const world = await createAzureWorld();
    const id = world.ids.rule('Security', 'Frames');
    world.writeState(terraform('azapi_resource', { id, body: JSON.stringify({ properties: rule('DENY') }) }));
    world.account.put(id, { properties: rule('SAMEORIGIN', 'SECRET-2') });
    expect(await codeOf(world)).toMatchInlineSnapshot(`
      "resource "azapi_resource" "it" {
        body = {
          properties = {
            actions    = [
              # Replace the one with name "ModifyResponseHeader", parameters.headerName "X-Frame-Options".
              {
                name       = "ModifyResponseHeader"
                parameters = {
                  typeName     = "DeliveryRuleHeaderActionParameters"
                  headerAction = "Overwrite"
                  headerName   = "X-Frame-Options"
                  value        = "SAMEORIGIN"
                }
              }
              # …
            ]
            conditions = [
              # Replace the one with name "RequestHeader", parameters.selector "X-Key".
              {
                name       = "RequestHeader"
                parameters = {
                  typeName    = "DeliveryRuleRequestHeaderConditionParameters"
                  selector    = "X-Key"
                  operator    = "Equal"
                  matchValues = var.it_conditions_request_header_condition_x_key_match_values
                }
              }
              # …
            ]
            # …
          }
          # …
        }
        # … and the rest as it is
      }
      variable "it_conditions_request_header_condition_x_key_match_values" {
        type      = list(string)
        sensitive = true
      }"
    `);
  });

  test('what an overlay sets is changed in the overlay', async () => {
    const world = await createAzureWorld();
    const id = world.ids.origin('web', 'east');
    world.record(
      terraform('azapi_update_resource', { resource_id: id, body: JSON.stringify({ properties: { weight: 7 } }) }),
    );
    world.account.update(id, { weight: 8, priority: 3 });
    expect(await codeOf(world)).toMatchInlineSnapshot(`
      "resource "azurerm_cdn_frontdoor_origin" "web_east" {
        priority = 3 # was 1
        # … and the rest as it is
      }
      resource "azapi_update_resource" "it" {
        body = {
          properties = {
            weight = 8
            # …
          }
          # …
        }
        # … and the rest as it is
      }"
    `);
  });

  test.each([
    [
      'azure-native:cdn:AFDOrigin',
      { enabledState: 'Enabled' },
      'azure_native.cdn.AFDOrigin',
      { enabledState: 'Disabled' },
    ],
    [
      'azure:cdn/frontdoorOrigin:FrontdoorOrigin',
      { enabled: true, certificateNameCheckEnabled: true },
      'azure.cdn.FrontdoorOrigin',
      { enabled: false },
    ],
  ])('%s', async (token, outputs, expected, args) => {
    const world = await createAzureWorld();
    const id = world.ids.origin('web', 'east');
    writeStack(world, token, id, { ...world.live(id), ...outputs });
    world.account.update(id, { enabledState: 'Disabled' });
    expect(evaluate((await snippetsOf(world))[0])).toEqual({ class: expected, name: 'it', args });
    const { imports } = await world.engine.views.imports();
    expect(imports.find(({ name }) => name === 'west').pulumi).toContain(`pulumi import ${token} west /subscriptions/`);
  });

  test('an import id is in the letter case that azurerm insists on', async () => {
    const world = await createAzureWorld();
    world.account.put(world.ids.rule('Security', 'HotFix'), { properties: { ...rule('DENY'), order: 2 } });
    await world.scan();
    expect((await world.engine.views.imports()).imports.map((one) => one.terraform)).toEqual([
      expect.stringMatching(
        /frontdoor_rule\.hot_fix\n.*\/resourceGroups\/.*\/Microsoft\.Cdn\/profiles\/shop\/ruleSets\/Security\/rules\/HotFix"/,
      ),
    ]);
  });
});
