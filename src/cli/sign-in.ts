import { userInfo } from 'node:os';
import { Failure } from '../core/failure.ts';
import type { Environment } from '../providers/provider.ts';
import { accessTokenSignIn, type SignIn } from '../proxy/access-token.ts';
import type { Identity } from '../proxy/identity.ts';
import { type ConfigurationFile, revealSecret } from './config/files.ts';
import { pushesIn } from './config/wiring.ts';

/** The operator's access token, and a token for each pipeline that may push states. */
export function tokenSignIn(
  { configuration, folder }: ConfigurationFile,
  environment: Environment,
): { token: string; signIn: SignIn } {
  const token =
    environment.DRIFTLINE_ACCESS_TOKEN || Buffer.from(crypto.getRandomValues(new Uint8Array(24))).toString('base64url');
  if (!/^[\w-]{20,}$/.test(token))
    throw new Failure('DRIFTLINE_ACCESS_TOKEN must be at least 20 letters, digits, hyphens or underscores.');

  const pipelines = new Map<string, Identity>();
  for (const { name = 'pipeline', states, token: secret } of pushesIn(configuration)) {
    if (!secret) continue;
    const pushToken = revealSecret(secret, folder, environment).trim();
    if (pushToken.length < 20 || pushToken === token)
      throw new Failure('A push token must have at least 20 characters, and must not be the access token.');
    pipelines.set(pushToken, {
      name,
      role: 'pipeline',
      states: [...(pipelines.get(pushToken)?.states ?? []), ...states],
    });
  }
  return { token, signIn: accessTokenSignIn(token, { name: operatorName(), role: 'operator' }, pipelines) };
}

/** For the audit log. A container's user may have no name. */
export function operatorName(): string {
  try {
    return userInfo().username;
  } catch {
    return 'operator';
  }
}
