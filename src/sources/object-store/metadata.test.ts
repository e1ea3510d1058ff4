import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { type Listener, listen } from '../../../mocks/listen.ts';
import { azureBlobSource } from '../azure-blob/azure-blob-source.ts';
import { gcsSource } from '../gcs/gcs-source.ts';
import { s3Source } from '../s3/s3-source.ts';
import { confineTo, testContext } from './testing.ts';

let store: Listener;
let metadata: Listener;
let signatures: string[];

beforeEach(async () => {
  signatures = [];
  store = await listen(async (request) => {
    signatures.push(request.headers.get('authorization') ?? '');
    return new Response(null, { status: 403 });
  });
  metadata = await listen(async () =>
    Response.json(
      {
        ...{ AccessKeyId: 'MACHINE', SecretAccessKey: 's', Token: 't', Expiration: '2099-01-01T00:00:00Z' },
        ...{ access_token: 'MACHINE', expires_in: 3600 },
      },
      { headers: { 'metadata-flavor': 'Google' } },
    ),
  );
  // Every SDK is told that this server is its metadata address, so even a broken guard aims at loopback.
  vi.stubEnv('AWS_EC2_METADATA_SERVICE_ENDPOINT', metadata.url);
  vi.stubEnv('AZURE_POD_IDENTITY_AUTHORITY_HOST', metadata.url);
  vi.stubEnv('GCE_METADATA_HOST', metadata.url);
  vi.stubEnv('AWS_DEFAULTS_MODE', 'auto');
  // No Azure CLI.
  vi.stubEnv('PATH', '');
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await Promise.all([store.close(), metadata.close()]);
});

const s3 = (variables = {}, files = {}, settings = {}) =>
  s3Source({ type: 's3', bucket: 'states', endpoint: store.url, ...settings }, testContext(variables, files));
const gcs = (variables = {}, settings = {}) =>
  gcsSource({ type: 'gcs', bucket: 'states', endpoint: store.url, ...settings }, testContext(variables));
const azure = (endpoint: string) =>
  azureBlobSource({ type: 'azure-blob', storage_account_name: 'acme', container_name: 'c', endpoint }, testContext());

describe('nothing but the endpoint is contacted', () => {
  const config = (text: string) => ({ '.aws/config': text });
  const roles =
    '[default]\nrole_arn=a\nsource_profile=base\n[profile base]\nrole_arn=b\ncredential_source=Ec2InstanceMetadata';
  const federated = JSON.stringify({ type: 'external_account', credential_source: { environment_id: 'aws1' } });

  test.each([
    ['S3 with no credentials', () => s3(), 'No AWS credentials'],
    ['S3 in a container', () => s3({ AWS_CONTAINER_CREDENTIALS_FULL_URI: metadata.url }), 'No AWS credentials'],
    ['S3 with only a region', () => s3({}, config('[default]\nregion=eu-west-1')), 'No AWS credentials'],
    ['S3 with a key and no region', () => s3({ AWS_ACCESS_KEY_ID: 'a', AWS_SECRET_ACCESS_KEY: 'b' }), 's3:ListBucket'],
    ["S3 with a profile that rests on the machine's role", () => s3({}, config(roles)), 'credential_source'],
    ['S3 with SSO in auto mode', () => s3({}, config('[default]\nsso_session=a\ndefaults_mode=auto')), '"auto"'],
    ['GCS with no credentials', () => gcs(), 'No Google credentials'],
    ['GCS with a token and no project', () => gcs({ GOOGLE_OAUTH_ACCESS_TOKEN: 'a' }), 'storage.objects.list'],
    ['GCS federated from AWS', () => gcs({ GOOGLE_CREDENTIALS: federated }), 'metadata address'],
    ['Azure with no credentials', () => azure(store.url.replace('http', 'https')), 'Run az login'],
    ['Azure over http with no credentials', () => azure(store.url), 'Set access_key or sas_token'],
  ])('by %s', async (_, source, message) => {
    const refused = confineTo(store.url);
    await expect(source().list()).rejects.toThrow(message);
    expect(refused).toEqual([]);
  });
});

describe.each([
  ['S3', () => s3({ AWS_CONTAINER_CREDENTIALS_FULL_URI: metadata.url }, {}, { instance_credentials: true })],
  ['GCS', () => gcs({}, { instance_credentials: true })],
])('%s with instance_credentials', (_, source) => {
  test('signs as the machine', async () => {
    confineTo(store.url, metadata.url);
    await expect(source().list()).rejects.toThrow('Access was denied');
    expect(signatures).toEqual([expect.stringContaining('MACHINE')]);
  });

  test('makes a connection that the tests above would notice', async () => {
    const refused = confineTo(store.url);
    await expect(source().list()).rejects.toThrow('Could not sign in');
    expect(refused).toContain(new URL(metadata.url).host);
  });
});
