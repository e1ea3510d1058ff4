import type { DemoService } from '../team.ts';
import { archive, datadog, healthcheck, named, origin, website } from './parts.ts';

function api(name: string, host: string): DemoService['declaration'] {
  return {
    ...named(name),
    settings: { default_ttl: 0 },
    domain: [{ name: host }],
    healthcheck: [healthcheck(host)],
    backend: [{ ...origin('gateway', `origin.${host}`), healthcheck: 'origin health' }],
    'logging/datadog': [datadog(name)],
  };
}

function bucket(name: string, default_ttl: number): DemoService['declaration'] {
  return {
    ...named(name),
    settings: { default_ttl },
    domain: [{ name: `${name}.example.com` }],
    backend: [{ ...origin('bucket', `${name}.storage.example.com`), shield: 'amsterdam-nl' }],
    'logging/s3': [archive(name)],
  };
}

function inModule(
  state: 'apps' | 'staging' | 'internal',
  declaration: DemoService['declaration'],
): Pick<DemoService, 'declaration' | 'terraform'> {
  return { declaration, terraform: { state, module: `module.${declaration.name.replaceAll('-', '_')}` } };
}

export const mobileApi: DemoService = {
  ...inModule('apps', api('mobile-api', 'mobile.example.com')),
  ageInDays: 610,
  version: 7,
};

const mobileApiStaging: DemoService = {
  ...inModule('staging', api('mobile-api-staging', 'mobile.staging.example.com')),
  ageInDays: 615,
  version: 9,
};

/** The predecessor of `checkout`, kept to go back to. */
export const checkoutBlue: DemoService = {
  ...inModule('apps', api('checkout-blue', 'blue.checkout.example.com')),
  ageInDays: 640,
  version: 5,
};

/** A traffic controller owns its weights. */
export const recommendations: DemoService = {
  ...inModule('apps', {
    ...api('recommendations', 'recommendations.example.com'),
    backend: ['stable', 'candidate'].map((name) => ({
      ...origin(name, `${name}.models.example.com`),
      weight: name === 'stable' ? 90 : 10,
      healthcheck: 'origin health',
    })),
    director: [{ name: 'models', quorum: 1, backends: ['stable', 'candidate'] }],
  }),
  ageInDays: 150,
  version: 3,
};

export const downloads: DemoService = { ...inModule('apps', bucket('downloads', 86_400)), ageInDays: 730, version: 4 };
export const fonts: DemoService = { ...inModule('apps', bucket('fonts', 2_592_000)), ageInDays: 560, version: 2 };
export const careers: DemoService = { ...inModule('apps', website('careers')), ageInDays: 280, version: 3 };
export const handbook: DemoService = { ...inModule('internal', website('handbook')), ageInDays: 190, version: 2 };

export const APPS = [mobileApi, mobileApiStaging, checkoutBlue, recommendations, downloads, fonts, careers, handbook];
