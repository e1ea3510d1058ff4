import { expect, onTestFinished, test } from 'vitest';
import { lockTable } from '../../../mocks/backends/dynamodb.ts';
import { listen } from '../../../mocks/listen.ts';
import { APPLYING, confineTo, FREE, TERRAFORM_LOCK, testContext } from '../object-store/testing.ts';
import { s3Source } from './s3-source.ts';

// What a real server can show is in integration/. These are the lock table, credentials and refusals.

const KEYS = { AWS_ACCESS_KEY_ID: 'ENVIRONMENT', AWS_SECRET_ACCESS_KEY: 's' };
const FILES = {
  '.aws/credentials':
    '[default]\naws_access_key_id=DEFAULT\naws_secret_access_key=s\n[ops]\naws_access_key_id=OPS\naws_secret_access_key=s',
  '.aws/config': '[profile ops]\nregion=eu-west-1',
};

function listing(prefix: string): Response {
  const keys = ['a.tfstate', 'b.tfstate', 'c.tfstate'].filter((key) => key.startsWith(prefix));
  const contents = keys.map((key) => `<Contents><Key>${key}</Key><ETag>1</ETag></Contents>`).join('');
  return new Response(`<ListBucketResult><IsTruncated>false</IsTruncated>${contents}</ListBucketResult>`);
}

async function open(settings = {}, variables = {}, answer = listing) {
  const table = lockTable('locks');
  const signatures: string[] = [];
  const { url, close } = await listen(async (request) => {
    if (request.method === 'POST') return table.fetch(request);
    signatures.push(request.headers.get('authorization') ?? '');
    return answer(new URL(request.url).searchParams.get('prefix') ?? '');
  });
  onTestFinished(close);
  confineTo(url);
  const context = testContext({ AWS_ENDPOINT_URL: url, ...variables }, FILES);
  return { table, signatures, source: s3Source({ type: 's3', bucket: 'states', ...settings }, context) };
}

test('reads locks from DynamoDB, where a checksum is no lock and a refusal is unknown', async () => {
  const { table, source } = await open({ dynamodb_table: 'locks' });
  table.items.set('states/a.tfstate', { Info: { S: TERRAFORM_LOCK } });
  table.items.set('states/b.tfstate-md5', { Digest: { S: '0' } });
  table.forbidden.add('states/c.tfstate');
  expect((await source.list()).map(({ lock }) => lock)).toEqual([
    APPLYING,
    FREE,
    { status: 'unknown', reason: expect.stringContaining('dynamodb:GetItem') },
  ]);
});

test('a table that is not there is named as the reason', async () => {
  const [state] = await (await open({ dynamodb_table: 'typo' })).source.list();
  expect(state.lock).toEqual({ status: 'unknown', reason: expect.stringContaining('Check dynamodb_table') });
});

test.each([
  [{}, {}, /DEFAULT\/\d+\/us-east-1/],
  [{}, { AWS_PROFILE: 'ops' }, /OPS\/\d+\/eu-west-1/],
  [{}, { ...KEYS, AWS_REGION: 'us-west-2' }, /ENVIRONMENT\/\d+\/us-west-2/],
  [{ profile: 'ops', region: 'sa-east-1' }, KEYS, /OPS\/\d+\/sa-east-1/],
  [{ access_key: { env: 'ID' }, secret_key: { env: 'ID' } }, { ...KEYS, ID: 'NAMED' }, /NAMED\//],
])('%j in the environment %j signs as %s', async (settings, variables, credential) => {
  const { source, signatures } = await open(settings, variables);
  await source.list();
  expect(signatures[0]).toMatch(credential);
});

const withoutWorkspaces = (prefix: string) =>
  prefix === 'env:/' ? new Response('<Error><Code>AccessDenied</Code></Error>', { status: 403 }) : listing(prefix);

test('workspaces that may not be listed are reported beside the state that may', async () => {
  const [state, others] = await (await open({ key: 'a.tfstate' }, {}, withoutWorkspaces)).source.list();
  expect([state.name, others.name]).toEqual(['s3://states/a.tfstate', 's3://states/env:/*/a.tfstate']);
  await expect(others.read()).rejects.toThrow(/s3:ListBucket.*workspaces: false/);
});

test('workspaces: false does not look for them', async () => {
  const { source } = await open({ key: 'a.tfstate', workspaces: false }, {}, withoutWorkspaces);
  expect(await source.list()).toHaveLength(1);
});

test('a web page is not taken for an empty bucket', async () => {
  const { source } = await open({}, {}, () => new Response('<html><body>Sign in</body></html>'));
  await expect(source.list()).rejects.toThrow('Check endpoint');
});

test.each([
  [{ profile: 'typo' }, 'do not have the AWS profile "typo"'],
  [{ key: 'typo' }, 'no state at this key'],
  [{ endpoint: 'http://s3.invalid' }, 'loopback only'],
])('%j is refused', async (settings, message) => {
  await expect((await open(settings)).source.list()).rejects.toThrow(message);
});
