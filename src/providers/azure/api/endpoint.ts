import { parseBaseUrl } from '../../../core/base-url.ts';
import { Failure } from '../../../core/failure.ts';
import { own } from '../../../core/value/json.ts';
import type { AllowedCall } from '../../../http/allow-list.ts';
import type { Endpoint } from '../../../http/gateway.ts';
import type { ConnectionContext, Environment } from '../../provider.ts';
import { KINDS, type Kind, kindsUnder } from '../ids.ts';
import { bearersFor } from './sign-in.ts';

/** By azurerm's names for them. */
const CLOUDS: Readonly<Record<string, string>> = {
  public: 'https://management.azure.com',
  usgovernment: 'https://management.usgovcloudapi.net',
  china: 'https://management.chinacloudapi.cn',
};

/** 30% of ARM's buckets, which Terraform may share. */
const RATES = { read: { perMinute: 450, burst: 75 }, write: { perMinute: 180, burst: 60 } };

const SCOPE = 'subscriptions/*/resourceGroups/*/providers';
const PROFILE = `${SCOPE}/Microsoft.Cdn/profiles/*`;
const FIREWALL_POLICY = `${SCOPE}/Microsoft.Network/${KINDS['firewall-policy'].segment}/*`;

export const POLL: AllowedCall = 'GET /subscriptions/*/*/*/providers/*/operationresults/*';

const ALLOW_LIST: readonly AllowedCall[] = [
  'GET /subscriptions/*/providers/Microsoft.Cdn/profiles',
  `GET /${PROFILE}`,
  `PUT /${PROFILE}`,
  `GET /${FIREWALL_POLICY}`,
  `PUT /${FIREWALL_POLICY}`,
  ...callsUnder('profile', PROFILE),
  POLL,
  'GET /subscriptions/*/providers/Microsoft.Insights/eventtypes/management/values',
];

function callsUnder(parent: Kind, path: string): AllowedCall[] {
  return kindsUnder(parent).flatMap((kind): AllowedCall[] => {
    const list = `${path}/${KINDS[kind].segment}`;
    return [`GET /${list}`, `GET /${list}/*`, `PUT /${list}/*`, `DELETE /${list}/*`, ...callsUnder(kind, `${list}/*`)];
  });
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
