import * as client from 'openid-client';
import { Failure } from '../../core/failure.ts';
import { isObject, type JsonObject, own } from '../../core/json.ts';
import type { Logger } from '../../engine/logger.ts';
import type { Checks, IdentityProvider, User } from '../../proxy/sign-in/team.ts';

const TIMEOUT_SECONDS = 10;

export interface OpenIdSettings {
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
      logger.error({ err: { message: String(error), code, reason } }, 'Signing in failed');
      throw new Failure(message);
    };
  // Asked at each sign-in, so that nobody is sent to a provider that is down.
  const discover = (): Promise<client.Configuration> =>
    configure(settings).catch(failing('The identity provider does not answer, or is not set up as configured.'));

  return {
    async begin(redirect_uri): ReturnType<IdentityProvider['begin']> {
      const checks = {
        state: client.randomState(),
        nonce: client.randomNonce(),
        verifier: client.randomPKCECodeVerifier(),
      };
      const url = client.buildAuthorizationUrl(await discover(), {
        redirect_uri,
        scope: settings.scopes.join(' '),
        state: checks.state,
        nonce: checks.nonce,
        code_challenge: await client.calculatePKCECodeChallenge(checks.verifier),
        code_challenge_method: 'S256',
      });
      return { url: url.href, checks };
    },
    finish: async (callback, checks) =>
      userFrom(await discover(), callback, checks, settings.groupsClaim).catch(
        failing("The identity provider did not confirm this sign-in. Driftline's log says why."),
      ),
  };
}

function configure({ issuer, clientId, clientSecret }: OpenIdSettings): Promise<client.Configuration> {
  const url = new URL(issuer);
  // The configuration lets plain http through only on loopback.
  const execute = [
    client.enableNonRepudiationChecks,
    ...(url.protocol === 'http:' ? [client.allowInsecureRequests] : []),
  ];
  const authentication = clientSecret ? client.ClientSecretBasic(clientSecret) : client.None();
  return client.discovery(url, clientId, undefined, authentication, { execute, timeout: TIMEOUT_SECONDS });
}

async function userFrom(
  configuration: client.Configuration,
  callback: URL,
  checks: Checks,
  groupsClaim: string,
): Promise<User> {
  const tokens = await client.authorizationCodeGrant(configuration, callback, {
    expectedState: checks.state,
    expectedNonce: checks.nonce,
    pkceCodeVerifier: checks.verifier,
  });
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
