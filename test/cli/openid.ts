import { generateKeyPairSync, sign } from 'node:crypto';

export const CLIENT = { id: 'drift-line.apps', secret: 'a-secret_with.marks' };

const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const encoded = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');

/** A provider that takes the client's secret in one way only. Its code is the sign-in's nonce. */
export function strictProvider({ advertises, takes }) {
  const tried = [];
  async function token(request, issuer) {
    const form = new URLSearchParams(await request.text());
    const basic = request.headers.get('authorization');
    const way = basic ? 'basic' : 'post';
    tried.push(way);
    const given = basic
      ? decodeURIComponent(atob(basic.slice(6)))
      : `${form.get('client_id')}:${form.get('client_secret')}`;
    if (way !== takes || given !== `${CLIENT.id}:${CLIENT.secret}`)
      return Response.json({ error: 'invalid_client' }, { status: 401 });
    if (form.get('code') === 'used') return Response.json({ error: 'invalid_grant' }, { status: 400 });
    const iat = Math.floor(Date.now() / 1000);
    const claims = {
      iss: issuer,
      aud: CLIENT.id,
      sub: 'dana',
      groups: ['ops'],
      nonce: form.get('code'),
      iat,
      exp: iat + 600,
    };
    const signed = `${encoded({ alg: 'RS256' })}.${encoded(claims)}`;
    const id_token = `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`;
    return Response.json({ access_token: 'a', token_type: 'bearer', id_token });
  }
  async function fetch(request) {
    const { origin: issuer, pathname } = new URL(request.url);
    if (pathname === '/token') return token(request, issuer);
    if (pathname === '/keys') return Response.json({ keys: [publicKey.export({ format: 'jwk' })] });
    return Response.json({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/keys`,
      token_endpoint_auth_methods_supported: advertises?.map((way) => `client_secret_${way}`),
    });
  }
  return { tried, fetch };
}
