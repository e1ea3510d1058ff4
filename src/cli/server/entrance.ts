// Where the dashboard listens, and who gets in. Everything is checked here, before anything is opened.

import { userInfo } from 'node:os';
import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import type { Identity } from '../../core/access.ts';
import { isLoopback, parseBaseUrl } from '../../core/base-url.ts';
import { unique } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import type { SecretRef } from '../../core/secrets/secret-ref.ts';
import { HOUR } from '../../core/time/clock.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Logger } from '../../engine/runtime/logger.ts';
import type { Environment } from '../../providers/provider.ts';
import { accessTokenSignIn } from '../../proxy/sign-in/access-token.ts';
import type { Pipelines, SignIn } from '../../proxy/sign-in/sign-in.ts';
import { teamSignIn } from '../../proxy/sign-in/team.ts';
import type { Site } from '../../proxy/site.ts';
import { type ConfigurationFile, revealSecret } from '../config/files.ts';
import type { SignInSettings } from '../config/team-schema.ts';
import { pushesIn } from '../config/wiring.ts';
import { systemClock } from '../system.ts';

const DEFAULT_SESSION_MS = 12 * HOUR;
const SHORTEST_EMERGENCY_TOKEN = 32;

export interface Flags {
  host?: string;
  publicUrl?: string;
}

interface Entrance {
  host: string;
  site: Site;
  /** What signs in by being added to the dashboard's URL. It is printed only where it is safe to. */
  query: string;
  /** Given the dashboard's URL, which is not known before it listens. */
  signIn(url: string, engine: () => Engine): Promise<SignIn>;
}

export function entranceFor(file: ConfigurationFile, flags: Flags, environment: Environment, logger: Logger): Entrance {
  const { server, sign_in } = file.configuration;
  const host = flags.host ?? server?.host ?? '127.0.0.1';
  const written = flags.publicUrl ?? server?.public_url;
  const site = { publicUrl: written && publicUrlIn(written), trustsProxy: server?.trust_proxy, peerOf };
  const isOpen = !isLoopback(host) && host !== '::1';
  if (isOpen && !site.publicUrl)
    throw new Failure(
      'Listening beyond loopback needs the URL that browsers will use. Set server.public_url, or --public-url.',
    );
  if (isOpen && !sign_in && !environment.DRIFTLINE_ACCESS_TOKEN)
    throw new Failure(
      'Listening beyond loopback needs a way to sign in. Configure sign_in, or set DRIFTLINE_ACCESS_TOKEN.',
    );

  const reveal = (secret: SecretRef): string => revealSecret(secret, file.folder, environment).trim();
  if (sign_in)
    return {
      host,
      site,
      query: '',
      signIn: forTeam(sign_in, { site, reveal, logger, pipelines: pipelinesIn(file, reveal) }),
    };

  const token =
    environment.DRIFTLINE_ACCESS_TOKEN || Buffer.from(crypto.getRandomValues(new Uint8Array(24))).toString('base64url');
  if (!/^[\w-]{20,}$/.test(token))
    throw new Failure('DRIFTLINE_ACCESS_TOKEN must be at least 20 letters, digits, hyphens or underscores.');
  const signIn = accessTokenSignIn(token, localIdentity(), pipelinesIn(file, reveal, token), site);
  // A server's output is kept in logs that others read.
  const isServer = (isOpen || site.publicUrl) && environment.DRIFTLINE_ACCESS_TOKEN;
  return { host, site, query: isServer ? '?token=…' : `?token=${token}`, signIn: async () => signIn };
}

/** Whoever runs the command has the credentials and the store, so no role would hold them back. */
export function localIdentity(): Identity {
  try {
    return { name: userInfo().username, role: 'admin' };
  } catch {
    // A container's user may have no name.
    return { name: 'operator', role: 'admin' };
  }
}

function publicUrlIn(written: string): string {
  const url = parseBaseUrl(written, 'The public URL');
  if (!/^[\w/.~-]*$/.test(new URL(url).pathname) || /^\/(api|auth|assets)(\/|$)/.test(new URL(url).pathname))
    throw new Failure(
      "The public URL's path may have letters, digits, hyphens and dots, and cannot start with /api, /auth or /assets.",
    );
  return url;
}

function peerOf(context: Context): string | undefined {
  return getConnInfo(context).remote.address;
}

function pipelinesIn(
  { configuration }: ConfigurationFile,
  reveal: (secret: SecretRef) => string,
  accessToken?: string,
): Pipelines {
  const pipelines = new Map<string, Identity>();
  for (const { name = 'pipeline', states, token: secret } of pushesIn(configuration)) {
    if (!secret) continue;
    const token = reveal(secret);
    if (token.length < 20 || token === accessToken)
      throw new Failure('A push token must have at least 20 characters, and must not be the access token.');
    pipelines.set(token, { name, role: 'pipeline', states: [...(pipelines.get(token)?.states ?? []), ...states] });
  }
  return pipelines;
}

interface SignInContext {
  site: Site;
  pipelines: Pipelines;
  logger: Logger;
  reveal(secret: SecretRef): string;
}

function forTeam(settings: SignInSettings, { site, pipelines, logger, reveal }: SignInContext): Entrance['signIn'] {
  const { issuer, client_id, client_secret, scopes = ['profile', 'email'], groups_claim = 'groups', roles } = settings;
  parseBaseUrl(issuer, 'sign_in.issuer');
  const openId = {
    issuer,
    clientId: client_id,
    clientSecret: client_secret && reveal(client_secret),
    scopes: unique(['openid', ...scopes]),
    groupsClaim: groups_claim,
  };
  const emergencyToken = settings.emergency_token && reveal(settings.emergency_token);
  if (emergencyToken !== undefined && emergencyToken.length < SHORTEST_EMERGENCY_TOKEN)
    throw new Failure(
      `sign_in.emergency_token needs ${SHORTEST_EMERGENCY_TOKEN} characters or more. Make one with: openssl rand -hex 32`,
    );
  return async (publicUrl, engine) => {
    const provider = (await import('./openid.ts')).openIdProvider(openId, logger);
    const sessionMs = settings.session ?? DEFAULT_SESSION_MS;
    return teamSignIn({
      provider,
      roles,
      sessionMs,
      emergencyToken,
      pipelines,
      site: { ...site, publicUrl },
      engine,
      clock: systemClock,
    });
  };
}
