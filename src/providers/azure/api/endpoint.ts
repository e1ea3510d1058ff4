import { parseBaseUrl } from '../../../core/base-url.ts';
import { Failure } from '../../../core/failure.ts';
import { own } from '../../../core/value/json.ts';
import type { AllowedCall } from '../../../http/allow-list.ts';
import type { Endpoint } from '../../../http/gateway.ts';
import type { ConnectionContext, Environment } from '../../provider.ts';
import { BUILD_ORDER, KINDS, type Kind, listPattern } from '../ids.ts';
import { bearersFor } from './sign-in.ts';

/** By azurerm's names for them. */
const CLOUDS: Readonly<Record<string, string>> = {
  public: 'https://management.azure.com',
  usgovernment: 'https://management.usgovcloudapi.net',
  china: 'https://management.chinacloudapi.cn',
};

/** 30% of ARM's buckets, which Terraform may share. */
const RATES = { read: { perMinute: 450, burst: 75 }, write: { perMinute: 180, burst: 60 } };

export const POLL: AllowedCall = 'GET /subscriptions/*/*/*/providers/*/operationresults/*';

const ALLOW_LIST: readonly AllowedCall[] = [
  'GET /subscriptions/*/providers/Microsoft.Cdn/profiles',
  ...BUILD_ORDER.flatMap(callsOn),
  POLL,
  'GET /subscriptions/*/providers/Microsoft.Insights/eventtypes/management/values',
];

/** A profile or a WAF policy is never deleted. */
function callsOn(kind: Kind): AllowedCall[] {
  const list = listPattern(kind).slice(1);
  const onAny: AllowedCall[] = [`GET /${list}/*`, `PUT /${list}/*`];
  return 'parent' in KINDS[kind] ? [`GET /${list}`, ...onAny, `DELETE /${list}/*`] : onAny;
}

export function azureEndpoint(connection: ConnectionContext): Endpoint {
  const baseUrl = baseUrlIn(connection.environment);
  const bearers = bearersFor(connection, new URL(baseUrl));
  return {
    label: 'Azure',
    baseUrl,
    allowList: ALLOW_LIST,
    rates: RATES,
    sign: async (access) => ({ authorization: `Bearer ${await bearers[access]()}` }),
  };
}

function baseUrlIn({ DRIFTLINE_AZURE_URL: url, ARM_ENVIRONMENT: cloud }: Environment): string {
  if (url?.trim()) return parseBaseUrl(url.trim(), 'DRIFTLINE_AZURE_URL');
  const known = own(CLOUDS, cloud?.toLowerCase() || 'public');
  if (known) return known;
  throw new Failure('ARM_ENVIRONMENT names a cloud that Driftline does not know. Set DRIFTLINE_AZURE_URL.');
}
