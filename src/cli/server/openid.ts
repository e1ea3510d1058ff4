import * as client from 'openid-client';
import { connectionFault } from '../../core/connection-fault.ts';
import { Failure } from '../../core/failure.ts';
import { isObject, type JsonObject, own } from '../../core/value/json.ts';
import type { Logger } from '../../engine/runtime/logger.ts';
import { fetchOutside } from '../../http/node/fetch.ts';
import type { Checks } from '../../proxy/sign-in/logins.ts';
import type { IdentityProvider, User } from '../../proxy/sign-in/team.ts';

const TIMEOUT_SECONDS = 10;

interface OpenIdSettings {
  issuer: string;
  clientId: string;
  /** Left out, it is a public client, which PKCE alone protects. */
  clientSecret?: string;
  scopes: readonly string[];
  /** A claim's name, or a path to one with dots. */
  groupsClaim: string;
}

/** The code flow with PKCE. The provider is first asked at a sign-in, so that Driftline starts while it is down. */
export function openIdProvider(settings: OpenIdSettings, logger: Logger): IdentityProvider {
  const failing =
    (message: string) =>
    (error: unknown): never => {
      // Its errors can carry the provider's whole answer, tokens included.
      const { code, error: reason } = isObject(error) ? error : ({} as JsonObject);
      // Only the log names the proxy, since anyone may try to sign in.
      const what = connectionFault('The identity provider', error) ?? String(error);
      logger.error({ err: { message: what, code, reason } }, 'Signing in failed');
      throw new Failure(message);
    };
  // Asked at each sign-in, so that nobody is sent to a provider that is down.
  const discover = (isOtherWay = false): Promise<client.Configuration> =>
    configure(settings, isOtherWay).catch(
      failing("The identity provider does not answer, or is not set up as configured. Driftline's log says why."),
    );
  const unconfirmed = failing("The identity provider did not confirm this sign-in. Driftline's log says why.");
  // A provider may advertise both ways to send the secret, and hold each client to the one that it registered.
  let needsOtherWay = false;

  async function finish(callback: URL, checks: Checks, isOtherWay: boolean, mayRetry: boolean): Promise<User> {
    const configuration = await discover(isOtherWay);
    const expected = { expectedState: checks.state, expectedNonce: checks.nonce, pkceCodeVerifier: checks.verifier };
    const tokens = await client
      .authorizationCodeGrant(configuration, callback, expected)
      .catch((error) => (mayRetry && isClientRefused(error) ? undefined : unconfirmed(error)));
    if (!tokens) return finish(callback, checks, !isOtherWay, false);
    needsOtherWay = isOtherWay;
    return userFrom(configuration, tokens, settings.groupsClaim).catch(unconfirmed);
  }

  return {
    async begin(redirect_uri, options): ReturnType<IdentityProvider['begin']> {
      const checks = {
        state: client.randomState(),
        nonce: client.randomNonce(),
        verifier: client.randomPKCECodeVerifier(),
      };
      const configuration = await discover();
      const url = client.buildAuthorizationUrl(configuration, {
        ...(options?.asksWhichAccount && { prompt: promptFor(configuration.serverMetadata()) }),
        redirect_uri,
        scope: settings.scopes.join(' '),
        state: checks.state,
        nonce: checks.nonce,
        code_challenge: await client.calculatePKCECodeChallenge(checks.verifier),
        code_challenge_method: 'S256',
      });
      return { url: url.href, checks };
    },
    finish: (callback, checks) => finish(callback, checks, needsOtherWay, Boolean(settings.clientSecret)),
  };
}

/** Every provider must know `login`, and many refuse `select_account`. Google documents only the latter. */
function promptFor({ issuer, prompt_values_supported: known }: client.ServerMetadata): string {
  const canSelect =
    issuer === 'https://accounts.google.com' || (Array.isArray(known) && known.includes('select_account'));
  return canSelect ? 'select_account' : 'login';
}

function configure(
  { issuer, clientId, clientSecret }: OpenIdSettings,
  isOtherWay: boolean,
): Promise<client.Configuration> {
  const url = new URL(issuer);
  // The configuration lets plain http through only on loopback.
  const execute = [
    client.enableNonRepudiationChecks,
    ...(url.protocol === 'http:' ? [client.allowInsecureRequests] : []),
  ];
  const authentication = clientSecret ? withSecret(clientSecret, isOtherWay) : client.None();
  return client.discovery(url, clientId, undefined, authentication, {
    execute,
    timeout: TIMEOUT_SECONDS,
    [client.customFetch]: (address, init) => fetchOutside(address, init as RequestInit),
  });
}

/** The body goes first where it is advertised: Basic percent-encodes the id and the secret, which Google refuses. */
function withSecret(secret: string, isOtherWay: boolean): client.ClientAuth {
  return (server, ...request) => {
    const takesBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post') ?? false;
    const send = takesBody === isOtherWay ? client.ClientSecretBasic : client.ClientSecretPost;
    return send(secret)(server, ...request);
  };
}

/** The code is still unused then. */
function isClientRefused(error: unknown): boolean {
  return (
    isObject(error) &&
    (error.status === 401 || error.error === 'invalid_client' || error.error === 'unauthorized_client')
  );
}

async function userFrom(
  configuration: client.Configuration,
  tokens: client.TokenEndpointResponse & client.TokenEndpointResponseHelpers,
  groupsClaim: string,
): Promise<User> {
  const inToken = tokens.claims();
  if (!inToken) throw new Error('It sent no ID token');
  // Some providers keep the ID token short, and have the rest at their user endpoint.
  const needsMore = claimAt(inToken, groupsClaim) === undefined && configuration.serverMetadata().userinfo_endpoint;
  const claims = {
    ...(needsMore && (await client.fetchUserInfo(configuration, tokens.access_token, inToken.sub))),
    ...inToken,
  };
  const email = claims.email_verified === false ? undefined : claims.email;
  const name = [email, claims.preferred_username, claims.name].find((one) => typeof one === 'string' && one !== '');
  const groups = [claimAt(claims, groupsClaim)].flat().filter((group) => typeof group === 'string');
  return { name: String(name ?? claims.sub), subject: claims.sub, groups };
}

/** A claim's own name may have dots, as Auth0's do. */
function claimAt(claims: JsonObject, path: string): unknown {
  return (
    own(claims, path) ??
    path.split('.').reduce<unknown>((value, key) => (isObject(value) ? own(value, key) : undefined), claims)
  );
}
