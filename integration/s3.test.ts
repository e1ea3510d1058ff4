import { S3 } from '@aws-sdk/client-s3';
import PQueue from 'p-queue';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import {
  APPLYING,
  confineTo,
  FREE,
  historyOf,
  PULUMI_LOCK,
  statesIn,
  TERRAFORM_LOCK,
  testContext,
  UPDATING,
} from '../src/sources/object-store/testing.ts';
import { s3Source } from '../src/sources/s3/s3-source.ts';
import { freePorts, LOOPBACK, startServer } from './server.ts';

const KEYS = { AWS_ACCESS_KEY_ID: 'driftline', AWS_SECRET_ACCESS_KEY: 'only-for-tests' };
const PORT_FLAGS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

const ports = await freePorts(PORT_FLAGS.length);
const endpoint = `http://${LOOPBACK}:${ports[0]}`;
const s3 = new S3({
  endpoint,
  region: 'us-east-1',
  defaultsMode: 'standard',
  forcePathStyle: true,
  credentials: { accessKeyId: KEYS.AWS_ACCESS_KEY_ID, secretAccessKey: KEYS.AWS_SECRET_ACCESS_KEY },
});

const put = (Key: string, Body: string, Bucket = 'states') => s3.putObject({ Bucket, Key, Body });
const open = (settings: object, variables = {}) =>
  s3Source({ type: 's3', bucket: 'states', endpoint, ...settings }, testContext({ ...KEYS, ...variables }));

beforeAll(() =>
  startServer({
    program: process.env.WEED_PATH ?? 'weed',
    args: [
      ...['server', '-s3', '-dir=.', `-ip=${LOOPBACK}`, `-ip.bind=${LOOPBACK}`, '-master.telemetry=false'],
      ...['-s3.port.iceberg=0', '-s3.localSocket=s3.sock', '-filer.localSocket=filer.sock'],
      ...['-volume.max=64', '-master.volumeSizeLimitMB=16', '-volume.minFreeSpace=0', '-master.electionTimeout=1s'],
      ...PORT_FLAGS.map((flag, index) => `-${flag}=${ports[index]}`),
    ],
    env: KEYS,
    probe: () =>
      s3
        .headBucket({ Bucket: 'states' })
        .catch(() => s3.createBucket({ Bucket: 'states' }))
        .then(() => put('ready', '1')),
  }),
);

beforeEach(() => void confineTo(endpoint));

test('a key gives its workspaces and their lock files', async () => {
  await put('edge/état +1', 'default');
  await put('edge/état +1.old', 'not a state of this source');
  await put('env:/prod/edge/état +1', 'prod');
  await put('env:/prod/edge/état +1.tflock', TERRAFORM_LOCK);
  await put('env:/prod/other/edge/état +1', 'not a state of this source');
  expect(await statesIn(open({ key: 'edge/état +1', use_lockfile: true }))).toEqual([
    ['s3://states/edge/état +1', 'default', FREE],
    ['s3://states/env:/prod/edge/état +1', 'prod', APPLYING],
  ]);
});

test.each([
  ['spaces', 'spaces/eu/only.tfstate'],
  ['', 'us/only.tfstate'],
])('workspace_key_prefix "%s" finds %s, whose lock is unknown', async (workspace_key_prefix, key) => {
  await put(key, 'found');
  expect(await statesIn(open({ key: 'only.tfstate', workspace_key_prefix }))).toEqual([
    [`s3://states/${key}`, 'found', { status: 'unknown', reason: expect.stringContaining('use_lockfile') }],
  ]);
});

test('a prefix gives Terraform states, their workspaces and Pulumi stacks', async () => {
  await put('team/cdn.tfstate', 'terraform');
  await put('env:/eu/team/cdn.tfstate', 'eu');
  await put('team-b/cdn.tfstate', 'not a state of this source');
  await put('team/.pulumi/stacks/site/prod.json', 'current');
  await put('team/.pulumi/stacks/site/prod.json.bak', 'not a state of this source');
  await put('team/.pulumi/locks/organization/site/prod/1.json', PULUMI_LOCK);
  await put('team/.pulumi/history/site/prod/prod-1700000000000000000.checkpoint.json', 'old');
  const source = open({ prefix: 'team', use_lockfile: true });
  expect(await statesIn(source)).toEqual([
    ['s3://states/team/.pulumi/stacks/site/prod.json', 'current', UPDATING],
    ['s3://states/team/cdn.tfstate', 'terraform', FREE],
    ['s3://states/env:/eu/team/cdn.tfstate', 'eu', FREE],
  ]);
  expect(await historyOf((await source.list())[0])).toEqual(['old']);
});

test('a listing goes past its first page', async () => {
  const writes = Array.from({ length: 1005 }, (_, index) => () => put(`many/${index}.tfstate`, '{}'));
  await new PQueue({ concurrency: 16 }).addAll(writes);
  expect(await open({ prefix: 'many' }).list()).toHaveLength(1005);
});

test('the version follows the content, and a versioned bucket has history', async () => {
  await s3.createBucket({ Bucket: 'versioned' });
  await s3.putBucketVersioning({ Bucket: 'versioned', VersioningConfiguration: { Status: 'Enabled' } });
  for (const text of ['first', 'second', 'third']) {
    await put('cdn.tfstate', text, 'versioned');
    await put('cdn.tfstate.tflock', TERRAFORM_LOCK, 'versioned');
  }
  const source = open({ bucket: 'versioned', key: 'cdn.tfstate' });
  const [[before], [same]] = [await source.list(), await source.list()];
  await put('cdn.tfstate', 'fourth', 'versioned');
  const [after] = await source.list();
  expect([same.version === before.version, after.version === before.version]).toEqual([true, false]);
  expect(await historyOf(after)).toEqual(['third', 'second', 'first']);
});

test('a bucket without versions has no history, and a state that vanishes says so', async () => {
  for (const text of ['first', 'second']) await put('brief.tfstate', text);
  const [state] = await open({ key: 'brief.tfstate' }).list();
  expect(await state.history(5)).toEqual([]);
  await s3.deleteObject({ Bucket: 'states', Key: 'brief.tfstate' });
  await expect(state.read()).rejects.toThrow('just removed');
});

test.each([
  [{ bucket: 'absent' }, {}, 'no such bucket'],
  [{}, { AWS_ACCESS_KEY_ID: 'stranger' }, 'access key is not known'],
  [{}, { AWS_SECRET_ACCESS_KEY: 'wrong' }, 'does not belong to the access key'],
])('%j with %j is explained', async (settings, variables, cause) => {
  await expect(open(settings, variables).list()).rejects.toThrow(cause);
});
