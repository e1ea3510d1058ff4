// The built command and the real SDKs, where only a proxy leads out and a private authority signs every certificate.
// @module-tag long
import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { gcsBucket } from '../../mocks/backends/gcs.ts';
import { createSts } from '../../mocks/backends/sts.ts';
import { driftline } from '../support/command.ts';
import { createInstallation } from '../support/installation.ts';
import { addressOf, startServing } from '../support/serving.ts';
import { companyNetwork } from './company-network.ts';
import { CLIENT, strictProvider } from './openid.ts';

const SLOW = { timeout: 90_000 };
const STATE = JSON.stringify({ version: 4, serial: 1, lineage: 'a', resources: [] });
const ROLE = 'arn:aws:iam::123456789012:role/states';
const at = (name) => `https://${name}.corp.test`;
const granted = async () => Response.json({ access_token: 'granted', token_type: 'Bearer', expires_in: 3600 });

function backends() {
  const bucket = gcsBucket('states', 'granted');
  bucket.put('default.tfstate', STATE);
  const blob = `<Blob><Name>a.tfstate</Name><Properties><Etag>1</Etag><Last-Modified>Sun, 01 Mar 2026 10:00:00 GMT</Last-Modified></Properties></Blob>`;
  const serving = (listing) => async (request) =>
    request.url.includes('list')
      ? new Response(listing, { headers: { 'content-type': 'application/xml' } })
      : new Response(STATE, { headers: { etag: '1' } });
  const entra = `${at('entra')}/tenant`;
  const discovery = {
    issuer: `${entra}/v2.0`,
    authorization_endpoint: `${entra}/authorize`,
    token_endpoint: `${entra}/token`,
    jwks_uri: `${entra}/keys`,
  };
  return {
    http: async () => new Response(STATE),
    direct: async () => new Response(STATE),
    s3: serving(
      '<ListBucketResult><IsTruncated>false</IsTruncated><Contents><Key>a.tfstate</Key></Contents></ListBucketResult>',
    ),
    locks: async () => Response.json({}),
    sts: createSts(ROLE).fetch,
    federation: createSts(ROLE).fetch,
    blob: serving(`<EnumerationResults><Blobs>${blob}</Blobs><NextMarker/></EnumerationResults>`),
    entra: async (request) => (request.method === 'GET' ? Response.json(discovery) : granted()),
    gcs: bucket.fetch,
    google: granted,
    iam: async () => Response.json({ accessToken: 'granted', expireTime: '2099-01-01T00:00:00Z' }),
  };
}

const S3 = { type: 's3', bucket: 'states', endpoint: at('s3') };
const BLOB = { type: 'azure-blob', storage_account_name: 'acme', container_name: 'states', endpoint: at('blob') };
const GCS = { type: 'gcs', bucket: 'states', endpoint: at('gcs') };
const KEYS = { access_key: { env: 'KEY' }, secret_key: { env: 'KEY' } };

/** Each SDK twice or more: once where its first call is to the store, and once where that is to sign in. */
const SOURCES = {
  hosted: { type: 'http', address: `${at('http')}/state` },
  's3-key': { ...S3, ...KEYS, dynamodb_table: 'locks', dynamodb_endpoint: at('locks') },
  's3-role': { ...S3, ...KEYS, assume_role: { role_arn: ROLE }, sts_endpoint: at('sts') },
  's3-profile': { ...S3, profile: 'role' },
  's3-web-identity': S3,
  'blob-key': { ...BLOB, access_key: { env: 'KEY' } },
  'blob-entra': { ...BLOB, tenant_id: 'tenant', client_id: 'client', client_secret: { env: 'KEY' } },
  'gcs-token': { ...GCS, access_token: { env: 'TOKEN' } },
  'gcs-federated': { ...GCS, credentials: { env: 'FEDERATED' } },
  'gcs-impersonated': {
    ...GCS,
    credentials: { env: 'FEDERATED' },
    impersonate_service_account: 'reader@corp.test',
    iam_credentials_endpoint: at('iam'),
  },
  'gcs-impersonating-file': { ...GCS, credentials: { env: 'IMPERSONATING' } },
};

/** Answers with what `driftline check` says is wrong with each source. */
async function checkSources(sources, change = (env) => env, options = {}) {
  const network = await companyNetwork(backends(), options);
  const { cwd, file } = network;
  const federated = {
    type: 'external_account',
    audience: 'pool',
    subject_token_type: 'jwt',
    token_url: `${at('google')}/token`,
    credential_source: { file: file('oidc', 'a token') },
  };
  const env = change({
    ...network.env,
    KEY: 'a2V5',
    TOKEN: 'granted',
    FEDERATED: JSON.stringify(federated),
    IMPERSONATING: JSON.stringify({
      type: 'impersonated_service_account',
      source_credentials: federated,
      service_account_impersonation_url: `${at('iam')}/v1/projects/-/serviceAccounts/reader@corp.test:generateAccessToken`,
    }),
    AWS_CONFIG_FILE: file(
      'aws',
      `[profile role]\nrole_arn=${ROLE}\nsource_profile=first\n[profile first]\naws_access_key_id=a\naws_secret_access_key=b`,
    ),
    AWS_ROLE_ARN: ROLE,
    AWS_WEB_IDENTITY_TOKEN_FILE: federated.credential_source.file,
    AWS_ENDPOINT_URL_STS: at('federation'),
    AZURE_AUTHORITY_HOST: at('entra'),
  });
  const named = Object.entries(typeof sources === 'function' ? sources(network) : sources);
  file('driftline.yaml', JSON.stringify({ sources: named.map(([name, source]) => ({ name, ...source })) }));
  const { exit, stdout, stderr } = await driftline(['check'], { cwd, env });
  expect(exit, stderr).not.toBe(99);
  expect(stdout + stderr).not.toContain('HIDDEN');
  const faults = named.flatMap(([name]) => stderr.split('\n').filter((line) => line.includes(`${name}: `)));
  return { faults, stderr, asked: new Set(network.proxy.asked) };
}

describe('sources and their sign-in', SLOW, () => {
  test.each([false, true])('go through the proxy (over TLS: %s)', async (isProxySecure) => {
    const { faults, asked } = await checkSources(SOURCES, undefined, { isProxySecure });
    expect(faults).toEqual([]);
    expect(asked).toEqual(
      new Set(
        Object.keys(backends())
          .filter((name) => name !== 'direct')
          .map((name) => `${name}.corp.test:443`),
      ),
    );
  });

  test.each([
    [
      /The proxy 127\.0\.0\.1:\d+ \(https_proxy\) did not accept the user and password/,
      // Without a scheme, which an SDK that read the variable for itself would get wrong.
      ({ HTTPS_PROXY, ...env }) => ({ ...env, https_proxy: HTTPS_PROXY.replace('http://', 'wrong') }),
    ],
    [/certificate that is not trusted.*set NODE_EXTRA_CA_CERTS/, ({ NODE_EXTRA_CA_CERTS: _, ...env }) => env],
  ])('each say %s', async (message, change) => {
    const { faults } = await checkSources(SOURCES, change);
    expect(faults).toEqual(Object.keys(SOURCES).map(() => expect.stringMatching(message)));
  });

  test('leave the proxy out for what NO_PROXY names, for loopback, and for the metadata service', async () => {
    const machine = [];
    const metadata = await addressOf(async (request) => {
      machine.push(new URL(request.url).pathname);
      const token = { access_token: 'granted', expires_in: 3600, expires_on: 4e9, resource: 'storage' };
      return Response.json(token, { headers: { 'metadata-flavor': 'Google' } });
    });
    const local = await addressOf(backends().http);
    const { faults, asked } = await checkSources(
      ({ port }) => ({
        listed: { type: 'http', address: `https://direct.corp.test:${port}/state` },
        local: { type: 'http', address: local },
        google: { ...GCS, instance_credentials: true },
        azure: { ...BLOB, instance_credentials: true },
      }),
      (env) => ({
        ...env,
        HTTP_PROXY: env.HTTPS_PROXY,
        NO_PROXY: 'direct.corp.test',
        GCE_METADATA_HOST: metadata,
        AZURE_POD_IDENTITY_AUTHORITY_HOST: metadata,
      }),
    );
    expect(faults).toEqual([]);
    expect(asked).toEqual(new Set(['gcs.corp.test:443', 'blob.corp.test:443']));
    expect(machine.join()).toMatch(/^(?=.*computeMetadata)(?=.*identity\/oauth2)/);
  });
});

describe('a running dashboard', SLOW, () => {
  async function serve(change = (env) => env) {
    const {
      cwd,
      fastly,
      env: { FASTLY_API_KEY },
    } = await createInstallation({
      settle_time: '1s',
      notifications: { channels: [{ type: 'slack', url: { env: 'SLACK' } }], heartbeat: { env: 'BEAT' } },
      sign_in: {
        issuer: at('openid'),
        client_id: CLIENT.id,
        client_secret: { env: 'SECRET' },
        roles: [{ group: 'ops', role: 'admin' }],
      },
    });
    fastly.account.deactivate('shop');
    const heard = new Set();
    const hearing = (name) => async () => Response.json(heard.add(name).size);
    const openid = strictProvider({ advertises: ['post'], takes: 'post' }).fetch;
    const network = await companyNetwork({
      fastly: fastly.fetch,
      slack: hearing('slack'),
      beat: hearing('beat'),
      openid,
    });
    const addresses = { FASTLY_API_URL: at('fastly'), SLACK: `${at('slack')}/hook`, BEAT: at('beat') };
    const env = change({
      ...network.env,
      ...addresses,
      FASTLY_API_KEY,
      SECRET: CLIENT.secret,
      DRIFTLINE_ACCESS_TOKEN: '',
    });
    return { heard, server: await startServing({ cwd, env }) };
  }

  test('reaches the CDN, a channel, the heartbeat and the identity provider through the proxy', async () => {
    const { heard, server } = await serve();
    await expect.poll(() => heard, { timeout: 40_000 }).toEqual(new Set(['slack', 'beat']));
    const { headers } = await server.send('/auth/login');
    const asked = new URL(headers.get('location')).searchParams;
    const back = await server.send(`/auth/callback?code=${asked.get('nonce')}&state=${asked.get('state')}`, {
      headers: { cookie: headers.get('set-cookie').split(';')[0] },
    });
    expect(back.status).toBeLessThan(400);
    expect(server.log).not.toContain('HIDDEN');
  });

  test.each([
    ['The proxy .* asks for credentials', (env) => ({ ...env, HTTPS_PROXY: env.HTTPS_PROXY.replace(/\/\/.*@/, '//') })],
    ['set NODE_EXTRA_CA_CERTS', ({ NODE_EXTRA_CA_CERTS: _, ...env }) => env],
  ])('says of each: %s', async (message, change) => {
    const { server } = await serve(change);
    const page = await (await server.send('/auth/login')).text();
    expect(page).toContain('log says why');
    for (const party of ['Fastly', 'The identity provider'])
      await expect.poll(() => server.log, { timeout: 40_000 }).toMatch(new RegExp(`${party} .*${message}`));
  });
});

describe('--server', SLOW, () => {
  async function push(host, change = (env) => env) {
    const dashboard = async (request) =>
      Response.json({ error: `Got ${(await request.text()).length} bytes.` }, { status: 409 });
    const { cwd, file, env } = await companyNetwork({ dashboard }, { isProxySecure: true });
    const args = ['push', 'edge', file('state', STATE), '--server', at(host)];
    const { stderr } = await driftline(args, { cwd, env: change({ ...env, DRIFTLINE_PUSH_TOKEN: 'token' }) });
    expect(stderr).not.toContain('HIDDEN');
    return stderr;
  }

  async function proxyThat(onConnection) {
    const server = createServer(onConnection);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return (env) => ({ ...env, HTTPS_PROXY: `HIDDEN:HIDDEN@127.0.0.1:${server.address().port}` });
  }

  test('goes through the proxy', async () => expect(await push('dashboard')).toContain(`Got ${STATE.length} bytes.`));

  test('names a proxy that refuses the host, is not trusted, hangs up or stays silent', async () => {
    expect(await push('other')).toMatch(/The proxy .* refused to connect to other.corp.test:443 \(HTTP 403\)/);
    expect(await push('dashboard', ({ NODE_EXTRA_CA_CERTS: _, ...env }) => env)).toMatch(
      /The proxy .* has a certificate that is not trusted/,
    );
    expect(await push('dashboard', await proxyThat((socket) => socket.destroy()))).toMatch(
      /The proxy .* could not be reached/,
    );
    expect(await push('dashboard', await proxyThat((socket) => socket.resume()))).toMatch(/The proxy .* within 8 s/);
  });
});
