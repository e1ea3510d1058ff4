import type { Clock } from '../../clock.ts';
import { isWrite } from '../../shared/request-log.ts';
import { ArmError } from '../errors.ts';
import { ACTIVITY_LOG } from './activity-log.ts';

const TOKEN_SECONDS = 3599;

/** The service principal that the token endpoint knows. */
export const CLIENT = {
  tenantId: '3f8b2c61-9e04-4d7a-b5c3-0a6d1e9f4c27',
  clientId: 'b4d09e73-6a15-4c82-8f3e-d27c5a10b968',
  clientSecret: 'simulated-client-secret',
} as const;

export interface TokenOptions {
  readonly readOnly?: boolean;
  /** False for a role that reaches the CDN alone. */
  readonly readsActivity?: boolean;
  /** Never, when absent. */
  readonly expiresInMs?: number;
  /** Who the activity log names. */
  readonly caller?: string;
}

interface Grant {
  readonly readOnly: boolean;
  readonly readsActivity: boolean;
  readonly expiresAt: number;
  readonly caller: string;
}

function base64Url(value: object): string {
  return btoa(JSON.stringify(value)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Issues bearer tokens and checks them. */
export class Identity {
  readonly #clock: Clock;
  readonly #grants = new Map<string, Grant>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** A JWT, because Terraform reads the claims. */
  issue({
    readOnly = false,
    readsActivity = true,
    expiresInMs = Number.POSITIVE_INFINITY,
    caller = CLIENT.clientId,
  }: TokenOptions = {}): string {
    const now = this.#clock.now();
    const iat = Math.floor(now / 1000);
    const { tenantId: tid, clientId: appid } = CLIENT;
    const claims = { oid: appid, tid, appid, iat, exp: iat + TOKEN_SECONDS, uti: String(this.#grants.size) };
    const token = [{ typ: 'JWT', alg: 'none' }, claims, {}].map(base64Url).join('.');
    this.#grants.set(token, { readOnly, readsActivity, expiresAt: now + expiresInMs, caller });
    return token;
  }

  /** The client-credentials grant, by secret or by any federated assertion. */
  async exchange(request: Request, tenant: string): Promise<Response> {
    const form = new URLSearchParams(await request.text());
    const isKnown = tenant === CLIENT.tenantId && form.get('client_id') === CLIENT.clientId;
    const isProven = form.get('client_secret') === CLIENT.clientSecret || form.get('client_assertion');
    if (form.get('grant_type') !== 'client_credentials' || !isKnown || !isProven) {
      const error_description = 'AADSTS7000215: Invalid client secret provided.';
      return Response.json({ error: 'invalid_client', error_description }, { status: 401 });
    }
    const access_token = this.issue({ expiresInMs: TOKEN_SECONDS * 1000 });
    return Response.json({ token_type: 'Bearer', expires_in: TOKEN_SECONDS, access_token });
  }

  /** Answers with the caller's name. */
  authorize({ headers, method, url }: Request): string {
    const grant = this.#grants.get(/^Bearer (.+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '');
    if (!grant) throw new ArmError(401, 'InvalidAuthenticationToken', 'The access token is invalid.');
    if (grant.expiresAt <= this.#clock.now()) {
      throw new ArmError(401, 'ExpiredAuthenticationToken', 'The access token has expired.');
    }
    if (grant.readOnly && isWrite(method)) {
      const message = `The client '${grant.caller}' does not have authorization to write over scope '${new URL(url).pathname}'.`;
      throw new ArmError(403, 'AuthorizationFailed', message);
    }
    if (!grant.readsActivity && ACTIVITY_LOG.test(new URL(url).pathname)) {
      const message = `The client '${grant.caller}' does not have authorization to perform action 'Microsoft.Insights/eventtypes/values/read'.`;
      throw new ArmError(403, 'AuthorizationFailed', message);
    }
    return grant.caller;
  }
}
