import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gcsBucket } from '../../../mocks/backends/gcs.ts';
import { listen } from '../../../mocks/listen.ts';
import {
  APPLYING,
  confineTo,
  FREE,
  historyOf,
  PULUMI_LOCK,
  statesIn,
  TERRAFORM_LOCK,
  testContext,
  textOf,
  UPDATING,
} from '../object-store/testing.ts';
import { gcsSource } from './gcs-source.ts';

const TOKEN = 'ya29.hunter2';

async function open(settings = {}, variables: Record<string, string> = { GOOGLE_OAUTH_ACCESS_TOKEN: TOKEN }) {
  const bucket = gcsBucket('states', TOKEN);
  const { url, close } = await listen(async (request) =>
    request.url.endsWith('/token') ? Response.json({ access_token: TOKEN, expires_in: 3600 }) : bucket.fetch(request),
  );
  onTestFinished(close);
  confineTo(url);
  const context = testContext(variables, { oidc: 'a token from the pipeline' });
  const source = gcsSource({ type: 'gcs', bucket: 'states', prefix: 'cdn', endpoint: url, ...settings }, context);
  return { bucket, source, url, context };
}

test('finds workspaces and stacks over several pages, with their locks, and only reads', async () => {
  const { bucket, source } = await open();
  bucket.put('cdn/default.tfstate', 'default');
  bucket.put('cdn/eu west.tfstate', 'eu');
  bucket.put('cdn/eu west.tflock', TERRAFORM_LOCK);
  bucket.put('cdn/.pulumi/stacks/site/prod.json', 'stack');
  bucket.put('cdn/.pulumi/locks/organization/site/prod/1.json', PULUMI_LOCK);
  bucket.put('cdn-old/default.tfstate', '');
  expect(await statesIn(source)).toEqual([
    ['gs://states/cdn/.pulumi/stacks/site/prod.json', 'stack', UPDATING],
    ['gs://states/cdn/default.tfstate', 'default', FREE],
    ['gs://states/cdn/eu west.tfstate', 'eu', APPLYING],
  ]);
  expect(new Set(bucket.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
});

test('tells a change without a download, and keeps history', async () => {
  const { bucket, source } = await open();
  for (const text of ['first', 'second', 'third']) bucket.put('cdn/default.tfstate', text);
  bucket.put('cdn/default.tfstate.old', 'another object');
  bucket.remove('cdn/default.tfstate.old');
  const [[before], [same]] = [await source.list(), await source.list()];
  bucket.put('cdn/default.tfstate', 'fourth');
  const [after] = await source.list();
  expect([same.version === before.version, after.version === before.version]).toEqual([true, false]);
  expect(bucket.requests.filter(({ url }) => url.includes('alt=media'))).toEqual([]);
  expect(await historyOf(after, 2)).toEqual(['third', 'second']);
});

test('a forbidden state names the permission, and the next is still read', async () => {
  const { bucket, source } = await open();
  for (const name of ['a', 'b']) bucket.put(`cdn/${name}.tfstate`, name);
  bucket.forbidden.add('cdn/a.tfstate');
  const [a, b] = await source.list();
  await expect(a.read()).rejects.toThrow('storage.objects.get');
  expect(await textOf(b)).toBe('b');
});

test('exchanges a workload identity for a token', async () => {
  const variables: Record<string, string> = {};
  const { bucket, source, url, context } = await open({ credentials: { env: 'KEY' } }, variables);
  variables.KEY = JSON.stringify({
    type: 'external_account',
    audience: 'pool',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    token_url: `${url}/token`,
    credential_source: { file: join(context.folder, 'oidc') },
  });
  bucket.put('cdn/default.tfstate', 'default');
  expect(await source.list()).toHaveLength(1);
});

test.each([
  [{ access_token: { env: 'OLD' } }, 'wrong or have expired'],
  [{ credentials: { env: 'BROKEN' } }, 'the JSON that Google gave'],
  [{ bucket: 'other' }, 'does not exist'],
  [{ endpoint: 'http://storage.invalid' }, 'loopback only'],
])('%j is explained without the secret', async (settings, cause) => {
  const { source } = await open(settings, { GOOGLE_OAUTH_ACCESS_TOKEN: TOKEN, OLD: 'hunter2', BROKEN: '{hunter2' });
  const { message } = await source.list().catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('hunter2');
});

test('a customer-supplied key opens a state and its history, and is not sent for the lock', async () => {
  const [key, other] = [Buffer.alloc(32, 1), Buffer.alloc(32, 2)];
  const withKey = async (KEY: string, settings: object = { encryption_key: { env: 'KEY' } }) => {
    const { bucket, source } = await open(settings, { GOOGLE_OAUTH_ACCESS_TOKEN: TOKEN, KEY });
    bucket.put('cdn/default.tfstate', 'before the key');
    for (const text of ['old', 'new'])
      bucket.put('cdn/default.tfstate', text, createHash('sha256').update(key).digest('base64'));
    bucket.put('cdn/default.tflock', TERRAFORM_LOCK);
    const [state] = await source.list();
    return [await textOf(state), state.lock, await historyOf(state)];
  };
  expect(await withKey(key.toString('base64'))).toEqual(['new', APPLYING, ['old', 'before the key']]);
  vi.restoreAllMocks();
  await expect(withKey(other.toString('base64'))).rejects.toThrow('another key than the one in encryption_key');
  vi.restoreAllMocks();
  await expect(withKey('short')).rejects.toThrow('encryption_key must be 32 bytes');
  vi.restoreAllMocks();
  await expect(withKey('', {})).rejects.toThrow('Set encryption_key');
});

test('reads as an impersonated service account, and names the role that this takes', async () => {
  const bucket = gcsBucket('states', TOKEN);
  bucket.put('default.tfstate', 'state');
  const asked: unknown[] = [];
  const { url, close } = await listen(async (request) => {
    if (!request.url.endsWith(':generateAccessToken')) return bucket.fetch(request);
    if (!request.url.includes('/reader@acme.test:')) return Response.json({ error: { code: 403 } }, { status: 403 });
    asked.push([request.headers.get('authorization'), await request.json()]);
    return Response.json({ accessToken: TOKEN, expireTime: '2099-01-01T00:00:00Z' });
  });
  onTestFinished(close);
  confineTo(url);
  const as = (impersonate_service_account: string) =>
    gcsSource(
      {
        type: 'gcs',
        bucket: 'states',
        endpoint: url,
        iam_credentials_endpoint: url,
        impersonate_service_account,
        impersonate_service_account_delegates: ['between@acme.test'],
      },
      testContext({ GOOGLE_OAUTH_ACCESS_TOKEN: 'first' }),
    );
  expect(await statesIn(as('reader@acme.test'))).toEqual([['gs://states/default.tfstate', 'state', FREE]]);
  const grant = {
    delegates: ['projects/-/serviceAccounts/between@acme.test'],
    scope: [expect.stringContaining('read_only')],
    lifetime: '3600s',
  };
  expect(asked).toEqual([['Bearer first', grant]]);
  await expect(as('other@acme.test').list()).rejects.toThrow(/impersonated.*403.*Token Creator/);
});
