import { configStoreEntriesResource, dictionaryItemsResource, domainResource } from '../../fastly/terraform.ts';
import type { DemoService } from '../team.ts';
import { archive, datadog, healthcheck, named, origin } from './parts.ts';

export const API_EAST = 'Public API (east)';
export const API_WEST = 'Public API (west)';

export const publicApi: DemoService = {
  declaration: {
    ...named('public-api'),
    settings: { default_ttl: 30 },
    domain: [{ name: 'api.example.com' }],
    healthcheck: [healthcheck('api.example.com')],
    backend: [
      { ...origin(API_EAST, 'east.origin.api.example.com'), weight: 99, healthcheck: 'origin health' },
      { ...origin(API_WEST, 'west.origin.api.example.com'), weight: 1, healthcheck: 'origin health' },
    ],
    director: [{ name: 'api_pool', quorum: 1, backends: [API_EAST, API_WEST] }],
    'logging/s3': [archive('public-api')],
  },
  ageInDays: 900,
  version: 8,
  terraform: { state: 'prod', module: 'module.api', legacy: true },
};

const SEARCH_WEIGHTS = { frankfurt: 50, dublin: 30, stockholm: 15, canary: 5 };

export const search: DemoService = {
  declaration: {
    ...named('search'),
    settings: { default_ttl: 60 },
    domain: [{ name: 'search.example.com' }],
    healthcheck: [healthcheck('search.example.com')],
    backend: Object.entries(SEARCH_WEIGHTS).map(([name, weight]) => ({
      ...origin(name, `${name}.origin.search.example.com`),
      weight,
      healthcheck: 'origin health',
    })),
    director: [{ name: 'search_pool', quorum: 50, backends: Object.keys(SEARCH_WEIGHTS) }],
  },
  ageInDays: 340,
  version: 6,
  terraform: { state: 'prod', module: 'module.search' },
};

export const images: DemoService = {
  declaration: {
    ...named('images'),
    settings: { default_ttl: 604_800 },
    domain: [{ name: 'images.example.com' }],
    backend: [{ ...origin('bucket', 'media.storage.example.com'), shield: 'london-uk' }],
    dictionary: [{ name: 'presets', items: { thumbnail: 'width=160', card: 'width=480', hero: 'width=1600' } }],
    imageOptimizer: { webp: true, webp_quality: 80 },
  },
  ageInDays: 260,
  version: 5,
  terraform: { state: 'prod', module: 'module.media' },
  setUp: (account, id) => {
    account.enableProduct(id, 'image_optimizer');
    account.enableProduct(id, 'origin_inspector');
    return () => [dictionaryItemsResource(account, id, 'presets', { module: 'module.media' })];
  },
};

export const edgeAuth: DemoService = {
  declaration: {
    ...named('edge-auth'),
    type: 'wasm',
    backend: [origin('identity', 'identity.example.com')],
    package: { name: 'edge-auth', source: 'release 1' },
    'logging/datadog': [datadog('edge-auth')],
  },
  ageInDays: 120,
  version: 6,
  terraform: { state: 'prod' },
  setUp: (account, id) => {
    const store = account.createConfigStore({ issuer: 'https://identity.example.com', session_minutes: '30' });
    const domain = account.createDomain('login.example.com', { service_id: id, description: 'Sign-in' });
    account.edit(id, 1, { resource: [{ name: 'settings', resource_id: store }] });
    return () => [configStoreEntriesResource(account, store, { name: 'edge_auth' }), domainResource(account, domain)];
  },
};
