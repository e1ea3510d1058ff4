import type { WafDeclaration } from '../azure/console/account.ts';
import type { ProfileDeclaration } from '../azure/console/declarations.ts';
import { action, condition, responseHeader } from '../azure/console/rule-parts.ts';
import type { Json } from '../azure/json.ts';

const HTTPS = { httpsRedirect: 'Enabled', forwardingProtocol: 'HttpsOnly' };
const PROBE = { probePath: '/health', probeProtocol: 'Https', probeRequestType: 'HEAD', probeIntervalInSeconds: 30 };
const HARDENING = {
  Headers: {
    actions: [
      responseHeader('Strict-Transport-Security', 'max-age=63072000'),
      responseHeader('X-Content-Type-Options', 'nosniff'),
    ],
  },
};

function origin(hostName: string, weight: number, priority = 1): Json {
  return { hostName, originHostHeader: hostName, weight, priority };
}

export const BOOKINGS_WAF: WafDeclaration = {
  name: 'bookingswaf',
  resourceGroup: 'rg-bookings',
  properties: {
    customRules: {
      rules: [
        {
          name: 'SearchRate',
          priority: 100,
          ruleType: 'RateLimitRule',
          rateLimitDurationInMinutes: 1,
          rateLimitThreshold: 300,
          action: 'Block',
          matchConditions: [{ matchVariable: 'RequestUri', operator: 'Contains', matchValue: ['/v1/search'] }],
        },
      ],
    },
    managedRules: {
      managedRuleSets: [{ ruleSetType: 'Microsoft_DefaultRuleSet', ruleSetVersion: '2.1', ruleSetAction: 'Block' }],
    },
  },
};

export function bookingsProfile(waf: string): ProfileDeclaration {
  return {
    name: 'bookings',
    resourceGroup: 'rg-bookings',
    tags: { environment: 'production', owner: 'bookings' },
    domains: {
      book: 'book.example.com',
      api: 'api.book.example.com',
      tickets: { hostName: 'tickets.example.com' },
    },
    originGroups: {
      web: {
        healthProbeSettings: PROBE,
        origins: {
          westeurope: origin('web-weu.origin.example.com', 500),
          northeurope: origin('web-neu.origin.example.com', 500),
        },
      },
      api: {
        healthProbeSettings: PROBE,
        origins: {
          primary: origin('api-weu.origin.example.com', 1000),
          fallback: origin('api-neu.origin.example.com', 1000, 2),
        },
      },
      assets: { origins: { storage: origin('assets.origin.example.com', 1000) } },
    },
    ruleSets: {
      Hardening: HARDENING,
      Redirects: {
        OldCheckout: {
          conditions: [condition('UrlPath', 'BeginsWith', ['basket'], { transforms: ['Lowercase'] })],
          actions: [
            action('UrlRedirect', { redirectType: 'Moved', destinationProtocol: 'Https', customPath: '/checkout' }),
          ],
          matchProcessingBehavior: 'Stop',
        },
      },
    },
    endpoints: {
      bookings: {
        site: { ...HTTPS, originGroup: 'web', domains: ['book'], ruleSets: ['Redirects', 'Hardening'] },
        assets: {
          ...HTTPS,
          originGroup: 'assets',
          domains: ['book'],
          patternsToMatch: ['/assets/*'],
          originPath: '/public',
          cacheConfiguration: {
            queryStringCachingBehavior: 'UseQueryString',
            compressionSettings: {
              isCompressionEnabled: true,
              contentTypesToCompress: ['text/css', 'text/javascript'],
            },
          },
        },
        api: { ...HTTPS, originGroup: 'api', domains: ['api'], ruleSets: ['Hardening'], originPath: '/gateway' },
      },
    },
    securityPolicies: { firewall: { waf, domains: ['book', 'api'] } },
  };
}

export const PARTNERS_PROFILE: ProfileDeclaration = {
  name: 'partner-portal',
  resourceGroup: 'rg-partners',
  sku: 'Standard_AzureFrontDoor',
  tags: { environment: 'production', owner: 'partnerships' },
  domains: { partners: 'partners.example.com' },
  originGroups: { App: { healthProbeSettings: PROBE, origins: { app: origin('partners.origin.example.com', 500) } } },
  ruleSets: { Hardening: HARDENING },
  endpoints: { partners: { portal: { ...HTTPS, originGroup: 'App', ruleSets: ['Hardening'] } } },
};

interface Portal {
  readonly name: string;
  readonly host: string;
  readonly regions: readonly string[];
  readonly environment: string;
}

export function portalProfile({ name, host, regions, environment }: Portal): ProfileDeclaration {
  const origins = regions.map((region) => [region, origin(`${name}.${region}.origin.example.com`, 500)]);
  return {
    name,
    resourceGroup: `rg-${name}`,
    sku: 'Standard_AzureFrontDoor',
    tags: { environment },
    domains: { site: `${host}.example.com` },
    originGroups: { app: { healthProbeSettings: PROBE, origins: Object.fromEntries(origins) } },
    endpoints: { [name]: { site: { ...HTTPS, originGroup: 'app', domains: ['site'] } } },
  };
}
