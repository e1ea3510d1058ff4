import { Cache } from '../../../core/cache.ts';
import { Failure } from '../../../core/failure.ts';
import { type Clock, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { own } from '../../../core/value/json.ts';
import type { Access } from '../../../http/client.ts';
import { checkedToken } from '../../../http/token.ts';
import type { AccessToken, ConnectionContext, Environment } from '../../provider.ts';

type Bearer = () => Promise<string>;

const AUTHORITIES: Readonly<Record<string, string>> = {
  'management.usgovcloudapi.net': 'https://login.microsoftonline.us',
  'management.chinacloudapi.cn': 'https://login.chinacloudapi.cn',
};

const RENEW_EARLY_MS = 5 * MINUTE;
/** A failed sign-in is not repeated for each request of the same scan. */
const REST_MS = 10 * SECOND;

export function bearersFor(connection: ConnectionContext, arm: URL): Record<Access, Bearer> {
  const { environment } = connection;
  const read = bearerFor(connection, environment, arm);
  const repairer = environment.DRIFTLINE_AZURE_REPAIR_CLIENT_ID;
  if (!repairer) return { read, write: read };
  const asRepairer = {
    ...environment,
    ARM_CLIENT_ID: repairer,
    ARM_CLIENT_SECRET: environment.DRIFTLINE_AZURE_REPAIR_CLIENT_SECRET,
    AZURE_CLIENT_SECRET: undefined,
    DRIFTLINE_AZURE_TOKEN: undefined,
  };
  return { read, write: bearerFor(connection, asRepairer, arm) };
}

function bearerFor({ entraToken, transport }: ConnectionContext, environment: Environment, arm: URL): Bearer {
  const ready = checkedToken(environment.DRIFTLINE_AZURE_TOKEN, 'DRIFTLINE_AZURE_TOKEN');
  if (ready) return () => Promise.resolve(ready);
  if (!entraToken) throw new Failure('There are no Azure credentials. Set DRIFTLINE_AZURE_TOKEN.');

  const identity = environment.DRIFTLINE_AZURE_IDENTITY?.trim();
  if (identity && identity !== 'managed')
    throw new Failure('identity (DRIFTLINE_AZURE_IDENTITY) must be `managed`, or be left out.');
  const request = {
    environment,
    scope: `${arm.origin}/.default`,
    authority: environment.AZURE_AUTHORITY_HOST || own(AUTHORITIES, arm.hostname),
    allowsManagedIdentity: identity === 'managed',
  };
  return renewing(() => entraToken(request), transport.clock);
}

function renewing(signIn: () => Promise<AccessToken>, clock: Clock): Bearer {
  const keepMs = (outcome: PromiseSettledResult<AccessToken>): number =>
    Math.max(REST_MS, outcome.status === 'fulfilled' ? outcome.value.expiresAt - RENEW_EARLY_MS - clock.now() : 0);
  const tokens = new Cache({ expiry: { clock, keepMs } });
  return async () => (await tokens.get('token', signIn)).token;
}
