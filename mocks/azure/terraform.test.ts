import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseId } from './ids.ts';
import type { Json } from './json.ts';
import {
  associationResource,
  disableLinkResource,
  overlayResource,
  profileResources,
  resourceOf,
  type StateResource,
  stateDocument,
} from './terraform.ts';
import { withoutEmpty } from './testing/empty.ts';
import { createHarness } from './testing/harness.ts';

const CORPUS = process.env.DRIFTLINE_CORPUS;

function readCorpus<T>(path: string): T {
  return JSON.parse(readFileSync(`${CORPUS}/azure/${path}`, 'utf8'));
}

const attributesOf = ({ instances }: StateResource): Json => instances[0]?.attributes ?? {};

describe('the state of a profile', () => {
  it('gives resources that share a name their own addresses', () => {
    const { account, shop } = createHarness();
    account.put(shop.origin('api', 'east'), { properties: { hostName: 'east.example.com' } });
    const { resources } = JSON.parse(stateDocument(profileResources(account, shop.id)));
    const origins = resources.filter(({ type }: StateResource) => type === 'azurerm_cdn_frontdoor_origin');
    expect(origins.map(({ name }: StateResource) => name)).toEqual(['web_east', 'web_west', 'api_only', 'api_east']);
  });

  it("spells references in Terraform's way, however they were written", () => {
    const { account, shop } = createHarness();
    const route = shop.route('main', 'api');
    account.update(route, { customDomains: [{ id: shop.domain('api').toLowerCase() }] });
    for (const resource of [resourceOf(account, route), disableLinkResource(account, route)]) {
      expect(attributesOf(resource).cdn_frontdoor_custom_domain_ids).toEqual([shop.domain('api')]);
    }
    expect(attributesOf(associationResource(account, shop.domain('api'))).cdn_frontdoor_route_ids).toEqual([route]);
  });

  it("keeps an overlay's body as each major version of azapi does", () => {
    const id = createHarness().shop.route('main', 'api');
    const body = { properties: { ruleSets: [] } };
    expect(attributesOf(overlayResource(id, body, { major: 1 })).body).toBe('{"properties":{"ruleSets":[]}}');
    expect(attributesOf(overlayResource(id, body)).body).toEqual({
      value: body,
      type: ['object', { properties: ['object', { ruleSets: ['tuple', []] }] }],
    });
  });
});

describe.skipIf(!CORPUS)("the real provider's writes", () => {
  it('are accepted, and give the state that the real provider recorded', async () => {
    const { call, account } = createHarness({ synchronous: true });
    const writes = readCorpus<{ method: string; url: string; requestBody?: Json }[]>(
      'real-provider/trace.create-writes.json',
    );
    for (const { method, url, requestBody } of writes) {
      const [id = ''] = url.split('?');
      if (parseId(id)) expect((await call(method, id, requestBody)).status, id).toBe(201);
    }

    const recorded = readCorpus<{ resources: StateResource[] }>('real-provider/terraform.tfstate')
      .resources.flatMap(({ type, instances }) => instances.map(({ attributes }) => ({ type, attributes })))
      .filter(({ attributes }) => parseId(String(attributes.id)));
    expect(recorded).toHaveLength(18);
    for (const { type, attributes } of recorded) {
      const written = resourceOf(account, String(attributes.id));
      const generated = [
        'resource_guid',
        'validation_token',
        'expiration_date',
        ...(type.endsWith('_endpoint') ? ['host_name'] : []),
      ];
      const anyText = generated.filter((name) => name in attributes).map((name) => [name, expect.any(String)]);
      expect(written.type).toBe(type);
      expect(withoutEmpty(attributesOf(written))).toEqual({
        ...(withoutEmpty(attributes) as Json),
        ...Object.fromEntries(anyText),
      });
    }
  });
});
