import { aclEntriesResource, dictionaryItemsResource, snippetContentResource } from '../../fastly/terraform.ts';
import type { DemoService } from '../team.ts';
import { archive, datadog, healthcheck, named, origin, WEBSITE } from './parts.ts';

function storefront(region: string, shield: string): DemoService['declaration'] {
  const host = `${region}.origin.shop.example.com`;
  return {
    ...named(`shop-${region}`),
    ...WEBSITE,
    settings: { default_ttl: 300, stale_if_error: true },
    http3: true,
    domain: [{ name: `${region}.shop.example.com` }],
    condition: [{ name: 'is basket', type: 'CACHE', statement: 'req.url.path ~ "^/basket"', priority: 10 }],
    cache_settings: [{ name: 'never cache the basket', action: 'pass', cache_condition: 'is basket' }],
    healthcheck: [healthcheck(host)],
    backend: [{ ...origin('storefront', host), shield, healthcheck: 'origin health' }],
    header: [
      ...WEBSITE.header,
      {
        name: 'Content-Security-Policy',
        type: 'response',
        action: 'set',
        dst: 'http.Content-Security-Policy',
        src: `"default-src 'self' images.example.com"`,
      },
    ],
    dictionary: [{ name: 'feature_flags', items: { new_search: 'off', gift_cards: 'on' } }],
    'logging/datadog': [datadog(`shop-${region}`)],
    'logging/s3': [archive(`shop-${region}`)],
  };
}

function productionShop(region: string, shield: string, ageInDays: number, version: number): DemoService {
  const module = `module.storefront["${region}"]`;
  return {
    declaration: storefront(region, shield),
    ageInDays,
    version,
    terraform: { state: 'prod', module, name: 'this' },
    // Terraform seeds the flags; the shop's own software changes them from then on.
    setUp: (account, id) => () => [dictionaryItemsResource(account, id, 'feature_flags', { module, manage: false })],
  };
}

export const shopEu = productionShop('eu', 'frankfurt-de', 410, 11);
export const shopUs = productionShop('us', 'iad-va-us', 380, 9);

/** Applies build its versions, and a person activates them. */
export const shopStaging: DemoService = {
  declaration: storefront('staging', 'frankfurt-de'),
  ageInDays: 420,
  version: 14,
  terraform: { state: 'staging', module: 'module.storefront', name: 'this', activate: false },
};

export const checkout: DemoService = {
  declaration: {
    ...named('checkout'),
    ...WEBSITE,
    settings: { default_ttl: 0 },
    domain: [{ name: 'checkout.example.com' }],
    backend: [{ ...origin('payments', 'origin.checkout.example.com'), first_byte_timeout: 30_000 }],
    dictionary: [{ name: 'signing_keys', write_only: true, items: { current: 'FAKE-SIGNING-KEY' } }],
    acl: [
      {
        name: 'payment_partners',
        entries: [
          { ip: '198.51.100.0', subnet: 24, comment: 'Card processor' },
          { ip: '203.0.113.17', comment: 'Fraud screening' },
        ],
      },
    ],
    snippet: [
      {
        name: 'blocked agents',
        type: 'recv',
        dynamic: true,
        content: 'if (req.http.User-Agent ~ "cardtester") {\n  error 403;\n}\n',
      },
    ],
    'rate-limiters': [
      {
        name: 'payment attempts',
        action: 'response',
        http_methods: ['POST'],
        client_key: ['req.http.Fastly-Client-IP'],
        rps_limit: 20,
        window_size: 10,
        penalty_box_duration: 5,
        response: { status: 429, content_type: 'text/plain', content: 'Too many attempts' },
      },
    ],
    'logging/splunk': [
      { name: 'audit', url: 'https://splunk.example.com/services/collector', token: 'FAKE-SPLUNK-TOKEN' },
    ],
  },
  ageInDays: 300,
  version: 7,
  terraform: { state: 'prod' },
  setUp: (account, id) => () => [
    aclEntriesResource(account, id, 'payment_partners'),
    snippetContentResource(account, id, 'blocked agents'),
  ],
};
