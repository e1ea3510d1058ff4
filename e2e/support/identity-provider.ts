// A real OpenID provider on loopback. Its sign-in page takes any of the given people at their word.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

export const CLIENT = { client_id: 'driftline', client_secret: 'the secret of the client: 100%' };

export interface IdentityProvider {
  issuer: string;
  close(): Promise<void>;
}

export async function startIdentityProvider(
  redirectUri: string,
  groupsOf: Record<string, string[]>,
): Promise<IdentityProvider> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  // Another host than the dashboard's, so that the way back is a cross-site request, as it is in production.
  const issuer = `http://localhost:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [redirectUri] }],
    pkce: { required: () => true },
    claims: { email: ['email'], profile: ['groups'] },
    cookies: { keys: ['for the tests'] },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    // Its own pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub}@example.com`, groups: groupsOf[sub] }),
    }),
  });
  const answer = provider.callback();
  server.on('request', async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', issuer);
    if (!pathname.startsWith('/interaction/')) return answer(request, response);
    const accountId = searchParams.get('as');
    if (!accountId) {
      const links = Object.keys(groupsOf).map((name) => `<p><a href="?as=${name}">${name}</a>`);
      return response.setHeader('content-type', 'text/html').end(`<link rel="icon" href="data:,">${links.join('')}`);
    }
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid email profile');
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  });
  return {
    issuer,
    async close(): Promise<void> {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
