import { parseBaseUrl } from '../../../core/base-url.ts';
import { isObject } from '../../../core/value/json.ts';
import type { AllowedCall } from '../../../http/allow-list.ts';
import type { Answer } from '../../../http/exchange.ts';
import type { Endpoint } from '../../../http/gateway.ts';
import { checkedToken } from '../../../http/token.ts';
import type { ConnectionContext } from '../../provider.ts';
import { credentialsOf, shareIn } from '../settings.ts';
import { edgeGridAuthorization } from './edgegrid.ts';

/** Every API client of an account, its Terraform included, draws on these. */
const ACCOUNT_LIMIT = { perMinute: 100, burst: 1000 };

/** Properties and includes are versioned and activated alike. */
const ofAssets = (kind: string): AllowedCall[] => [
  ...['', '/*', '/*/versions', '/*/versions/*', '/*/versions/*/rules', '/*/activations', '/*/activations/*'].map(
    (path): AllowedCall => `GET /${kind}${path}`,
  ),
  `POST /${kind}/*/versions`,
  `PUT /${kind}/*/versions/*/rules`,
  `POST /${kind}/*/activations`,
  `DELETE /${kind}/*/activations/*`,
];

export const ALLOW_LIST: readonly AllowedCall[] = [
  ...['properties', 'includes'].flatMap(ofAssets),
  'GET /groups',
  'GET /edgehostnames/*',
  'GET /cpcodes/*',
  'GET /includes/*/parents',
  'GET /properties/*/hostnames',
  'GET /properties/*/hostname-activations',
  'GET /properties/*/hostname-activations/*',
  'GET /properties/*/versions/*/hostnames',
  'PUT /properties/*/versions/*/hostnames',
  'PATCH /properties/*/hostnames',
];

export function akamaiEndpoint(connection: ConnectionContext): Endpoint {
  const { environment, transport } = connection;
  const read = credentialsOf(environment.AKAMAI_EDGERC_SECTION || 'default', connection);
  const repairSection = environment.DRIFTLINE_AKAMAI_REPAIR_SECTION;
  const credentials = { read, write: repairSection ? credentialsOf(repairSection, connection) : read };
  for (const { client_token, access_token } of Object.values(credentials))
    checkedToken(client_token + access_token, "One of Akamai's tokens");

  const override = environment.DRIFTLINE_AKAMAI_URL?.trim();
  const urlOf = (host: string): string =>
    override
      ? parseBaseUrl(override, 'DRIFTLINE_AKAMAI_URL')
      : parseBaseUrl(`https://${host}`, "The Akamai client's host");
  const accountSwitchKey = environment.AKAMAI_ACCOUNT_KEY?.trim() || read.account_key;
  const share = shareIn(environment, 'budget_share', 0.3);
  return {
    label: 'Akamai',
    baseUrl: urlOf(read.host),
    repairBaseUrl: urlOf(credentials.write.host),
    allowList: ALLOW_LIST,
    prefixOf,
    rates: { read: { perMinute: ACCOUNT_LIMIT.perMinute * share, burst: ACCOUNT_LIMIT.burst * share } },
    query: accountSwitchKey ? { accountSwitchKey } : {},
    sign: (access, request) => ({
      authorization: edgeGridAuthorization(credentials[access], request, {
        now: transport.clock.now(),
        nonce: crypto.randomUUID(),
      }),
      'papi-use-prefixes': 'true',
    }),
    isThrottled,
    retryAt,
  };
}

/** A call is to Property Manager, unless it starts with another API's name and version, as `/config-dns/v2/zones` does. */
function prefixOf(call: AllowedCall): string {
  return /^\w+ \/[\w-]+\/v\d+\//.test(call) ? '' : '/papi/v1';
}

/** A 429 that names a quota, or the day's activations, is not mended by waiting. */
function isThrottled({ status, body }: Answer): boolean {
  return status === 429 && !(isObject(body) && ('limitKey' in body || String(body.type).endsWith('.activations')));
}

/** The instant is on Akamai's clock. */
function retryAt({ headers }: Answer, now: number): number | undefined {
  const next = Date.parse(headers.get('akamai-ratelimit-next') ?? headers.get('x-ratelimit-next') ?? '');
  return Number.isNaN(next) ? undefined : now + next - (Date.parse(headers.get('date') ?? '') || now);
}
