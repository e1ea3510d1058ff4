import { parseBaseUrl } from '../../../core/base-url.ts';
import { Failure } from '../../../core/failure.ts';
import { SECOND } from '../../../core/time/clock.ts';
import type { AllowedCall } from '../../../http/allow-list.ts';
import type { Endpoint } from '../../../http/gateway.ts';
import { checkedToken } from '../../../http/token.ts';
import type { Environment } from '../../provider.ts';

/** Named one by one, so that no pattern also matches `deactivate` or `activate/staging`. */
const VERSIONED_OBJECTS = [
  ...['acl', 'backend', 'cache_settings', 'condition', 'dictionary', 'director', 'domain', 'gzip', 'header'],
  ...['healthcheck', 'logging/*', 'request_settings', 'resource', 'response_object', 'snippet', 'vcl'],
];

/** No call here deactivates a version or deletes a service. */
const ALLOW_LIST: readonly AllowedCall[] = [
  'GET /service',
  'GET /service/*',
  'GET /service/*/details',
  'GET /service/*/version/*',
  'GET /service/*/version/*/*',
  'GET /service/*/version/*/logging/*',
  'GET /service/*/version/*/director/*/backend/*',
  'GET /service/*/version/*/dictionary/*/info',
  'GET /service/*/dictionary/*/items',
  'GET /service/*/acl/*/entries',
  'GET /service/*/snippet/*',
  'GET /enabled-products/v1/*/services',
  'GET /enabled-products/v1/*/services/*',
  'GET /enabled-products/v1/*/services/*/configuration',
  'GET /domain-management/v1/domains',
  'GET /domain-management/v1/domains/*',
  'GET /events',
  'GET /user/*',
  'GET /tokens/self',
  'PUT /service/*',
  'PUT /service/*/version/*',
  'PUT /service/*/version/*/clone',
  'PUT /service/*/version/*/lock',
  'PUT /service/*/version/*/activate',
  'POST /service/*/version/*/director/*/backend/*',
  'DELETE /service/*/version/*/director/*/backend/*',
  ...VERSIONED_OBJECTS.flatMap((kind): AllowedCall[] => [
    `GET /service/*/version/*/${kind}/*`,
    `POST /service/*/version/*/${kind}`,
    `PUT /service/*/version/*/${kind}/*`,
    `DELETE /service/*/version/*/${kind}/*`,
  ]),
  'PUT /service/*/version/*/vcl/*/main',
  'POST /service/*/version/*/rate-limiters',
  'PUT /rate-limiters/*',
  'DELETE /rate-limiters/*',
  'PUT /service/*/version/*/settings',
  'POST /service/*/version/*/http3',
  'DELETE /service/*/version/*/http3',
  'PATCH /service/*/version/*/image_optimizer_default_settings',
  'PATCH /service/*/dictionary/*/items',
  'PATCH /service/*/acl/*/entries',
  'PUT /service/*/snippet/*',
  'PUT /enabled-products/v1/*/services/*',
  'DELETE /enabled-products/v1/*/services/*',
  'PATCH /enabled-products/v1/*/services/*/configuration',
  'PATCH /domain-management/v1/domains/*',
];

/** 30% of Fastly's limits (6,000 reads a minute, 1,000 writes an hour). The rest is left to the user's Terraform. */
const RATES: Endpoint['rates'] = { read: { perMinute: 1800, burst: 300 }, write: { perMinute: 5, burst: 60 } };

export function fastlyEndpoint(environment: Environment): Endpoint {
  const tokenIn = (variable: string): string | undefined => checkedToken(environment[variable], variable);
  const read = tokenIn('FASTLY_API_KEY') ?? tokenIn('FASTLY_API_TOKEN');
  if (!read)
    throw new Failure(
      'There is no Fastly API token. Set FASTLY_API_KEY; the scope global:read is enough to detect drift.',
    );
  const tokens = { read, write: tokenIn('DRIFTLINE_FASTLY_REPAIR_KEY') ?? read };
  return {
    label: 'Fastly',
    baseUrl: parseBaseUrl(environment.FASTLY_API_URL?.trim() || 'https://api.fastly.com', 'FASTLY_API_URL'),
    allowList: ALLOW_LIST,
    rates: RATES,
    sign: (access) => ({ 'fastly-key': tokens[access] }),
    retryAt: ({ headers }) => Number(headers.get('fastly-ratelimit-reset')) * SECOND || undefined,
  };
}
