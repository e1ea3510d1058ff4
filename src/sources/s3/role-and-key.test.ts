import { createHash } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createSts } from '../../../mocks/backends/sts.ts';
import { listen } from '../../../mocks/listen.ts';
import { confineTo, testContext, textOf } from '../object-store/testing.ts';
import { s3Source } from './s3-source.ts';
import { S3Settings } from './settings.ts';

const ROLE = { role_arn: 'arn:aws:iam::123456789012:role/states', external_id: 'edge', session_name: 'night-shift' };
const KEY = Buffer.alloc(32, 1);

const refusal = (status: number, code: string) => new Response(`<Error><Code>${code}</Code></Error>`, { status });

function object({ headers }: Request, key?: Buffer): Response {
  const sent = ['algorithm', 'key', 'key-md5'].map((name) =>
    headers.get(`x-amz-server-side-encryption-customer-${name}`),
  );
  if (sent.some(Boolean) !== Boolean(key)) return refusal(400, 'InvalidRequest');
  const needed = key && ['AES256', key.toString('base64'), createHash('md5').update(key).digest('base64')];
  return needed && `${sent}` !== `${needed}` ? refusal(403, 'AccessDenied') : new Response('state');
}

async function open(settings: object, variables = {}, key?: Buffer) {
  const sts = createSts(ROLE.role_arn, ROLE.external_id);
  const signers: string[] = [];
  const { url, close } = await listen(async (request) => {
    if (request.method === 'POST' && !request.headers.has('x-amz-target')) return sts.fetch(request);
    const { headers } = request;
    signers.push(
      `${/Credential=(\w+)/.exec(headers.get('authorization') ?? '')?.[1]} ${headers.get('x-amz-security-token')}`,
    );
    if (request.method === 'POST') return Response.json({});
    if (!request.url.includes('list-type')) return object(request, key);
    return new Response(
      '<ListBucketResult><IsTruncated>false</IsTruncated><Contents><Key>a.tfstate</Key></Contents></ListBucketResult>',
    );
  });
  onTestFinished(close);
  confineTo(url);
  const context = testContext({
    AWS_ENDPOINT_URL: url,
    AWS_ACCESS_KEY_ID: 'FIRST',
    AWS_SECRET_ACCESS_KEY: 's',
    ...variables,
  });
  const source = s3Source(S3Settings.parse({ type: 's3', bucket: 'states', ...settings }), context);
  return { sts, signers, read: async () => textOf((await source.list())[0]) };
}

describe('a role', () => {
  test.each([{ assume_role: ROLE }, ROLE])('in %j reads the bucket and the lock table', async (settings) => {
    const { sts, signers, read } = await open({ ...settings, dynamodb_table: 'locks' });
    expect(await read()).toBe('state');
    expect(signers).toEqual(Array(3).fill('ASSUMED session'));
    expect(sts.requests[0]).toMatchObject({ Action: 'AssumeRole', Signer: 'FIRST', RoleSessionName: 'night-shift' });
  });

  test.each(['1h30m', '1.5h'])(
    'is asked for with its duration of %s, policies and tags, and kept while it lasts',
    async (duration) => {
      const more = { duration, policy_arns: ['arn:p'], tags: { team: 'edge' }, source_identity: 'dana' };
      const { sts, read } = await open({ assume_role: { ...ROLE, ...more } });
      await read();
      await read();
      expect(sts.requests).toMatchObject([
        {
          DurationSeconds: '5400',
          'PolicyArns.member.1.arn': 'arn:p',
          'Tags.member.1.Value': 'edge',
          SourceIdentity: 'dana',
        },
      ]);
    },
  );

  test('is assumed again once it has expired', async () => {
    const { sts, read } = await open({ assume_role: ROLE });
    sts.lifetimeMs = 0;
    await read();
    expect(sts.requests.length).toBeGreaterThan(1);
  });

  test('that is refused is named, and the first credentials are not used in its place', async () => {
    const { signers, read } = await open({ assume_role: { ...ROLE, external_id: 'wrong' } });
    await expect(read()).rejects.toThrow(/role\/states \(403 AccessDenied\).*external_id/);
    expect(signers).toEqual([]);
  });

  test.each([{ ...ROLE, assume_role: ROLE }, { external_id: 'edge' }, { assume_role: { ...ROLE, duration: '5m' } }])(
    'cannot be %j',
    (settings) => expect(S3Settings.safeParse({ type: 's3', bucket: 'states', ...settings }).success).toBe(false),
  );
});

describe("a key of the customer's", () => {
  const named = { sse_customer_key: { env: 'KEY' } };

  test.each([
    ['from the settings', named, { KEY: KEY.toString('base64') }, KEY],
    ['from the environment', {}, { AWS_SSE_CUSTOMER_KEY: KEY.toString('base64') }, KEY],
    ['that was written without it', named, { KEY: KEY.toString('base64') }, undefined],
  ])('reads a state %s', async (_, settings, variables, key) => {
    expect(await (await open(settings, variables, key)).read()).toBe('state');
  });

  test.each([
    [{}, '', 'set sse_customer_key'],
    [named, Buffer.alloc(32, 2).toString('base64'), 'the sse_customer_key that encrypted it'],
    [named, 'short', 'must be 32 bytes'],
  ])('is named when it is missing or wrong: %j %s', async (settings, given, message) => {
    await expect((await open(settings, { KEY: given }, KEY)).read()).rejects.toThrow(message);
  });
});
