// @module-tag long
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { listen } from '../../mocks/listen.ts';
import { driftline } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';
import { createWorld, EAST } from '../support/world.ts';

function folderWith(files) {
  const cwd = temporaryFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  return cwd;
}

async function account() {
  const world = await createWorld();
  const server = await listen(world.fastly.fetch);
  onTestFinished(server.close);
  return {
    world,
    state: world.states[0].text,
    env: { FASTLY_API_URL: server.url, FASTLY_API_TOKEN: world.fastly.addToken({ scope: 'global:read' }) },
  };
}

test('init finds backends and Pulumi projects, and copies no secret', async () => {
  const pointer = (type, config) => JSON.stringify({ version: 3, backend: { type, config } });
  const cwd = folderWith({
    'a/.terraform/terraform.tfstate': pointer('s3', {
      bucket: 'states',
      key: 'edge',
      secret_key: 'SECRET',
      profile: null,
    }),
    'b/.terraform/terraform.tfstate': pointer('http', {
      address: 'https://ci:SECRET@git.invalid/api/v4/projects/7/terraform/state/edge',
    }),
    'c/.terraform/terraform.tfstate': pointer('cloud', {
      organization: 'acme',
      workspaces: { name: 'edge' },
      token: 'SECRET',
    }),
    'd/.terraform/terraform.tfstate': pointer('consul', { access_token: 'SECRET' }),
    '.edgerc': '[default]\nclient_secret = SECRET',
    'e/Pulumi.yaml': 'name: edge\nbackend:\n  url: gs://stacks/team',
  });
  const { exit, stdout, stderr } = await driftline(['init'], { cwd, env: { FASTLY_API_TOKEN: 'SECRET' } });
  const written = readFileSync(join(cwd, 'driftline.yaml'), 'utf8');
  expect(parse(written)).toEqual({
    version: 1,
    sources: [
      { type: 's3', bucket: 'states', key: 'edge' },
      { type: 'gitlab', url: 'https://git.invalid', project: 7, states: ['edge'] },
      { type: 'hcp', organization: 'acme', workspaces: ['edge'] },
      { type: 'gcs', bucket: 'stacks', prefix: 'team' },
    ],
    connections: [{ provider: 'fastly', token: { env: 'FASTLY_API_TOKEN' } }, { provider: 'akamai' }],
  });
  expect([exit, stderr]).toEqual([0, expect.stringContaining('consul')]);
  expect(written + stdout + stderr).not.toContain('SECRET');
  expect(await driftline(['init'], { cwd })).toMatchObject({ exit: 1, stderr: expect.stringContaining('--force') });
});

test('doctor passes what init wrote, and says that the token can read but not repair', async () => {
  const { state, env } = await account();
  const cwd = folderWith({ 'envs/prod/terraform.tfstate': state });
  await driftline(['init'], { cwd, env });
  expect(await driftline(['doctor'], { cwd, env })).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/Read 1 state[\s\S]*! It can read but not repair/),
  });
  expect((await driftline(['doctor', '--allow-repairs'], { cwd, env })).exit).toBe(1);
  expect(await driftline(['doctor'], { cwd })).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('FASTLY_API_TOKEN, which the configuration names, is not set'),
  });
});

test('check honours the configuration, whose paths are relative to it', async () => {
  const { world, state, env } = await account();
  const configuration =
    'sources: [{ type: file, path: ../states/*.json }]\nstandby: [shop]\nignore: [{ path: backend > * > weight }]';
  const cwd = folderWith({ 'states/prod.json': state, 'config/team.yaml': configuration });
  world.account.change('shop', { backend: [{ name: EAST, weight: 9 }] });
  world.account.deactivate('shop');
  expect((await driftline(['check', '--state', 'states/prod.json'], { cwd, env })).exit).toBe(2);
  expect(await driftline(['check', '--config', 'config/team.yaml'], { cwd, env })).toMatchObject({
    exit: 0,
    stdout: expect.stringMatching(/ignored +backend › \* › weight \(1 difference\)/),
  });
});

const ROLE = { role_arn: 'arn:aws:iam::123456789012:role/states', external_id: 'edge', session_name: 'ci' };
const BUCKET = { bucket: 'states', key: 'edge' };

test.each([
  [
    's3',
    {
      ...BUCKET,
      assume_role: { ...ROLE, duration: '1h0m0s', policy: null },
      endpoints: { s3: 's3.corp.test', sso: 'x' },
      custom_ca_bundle: 'SECRET',
      sse_customer_key: 'SECRET',
      encrypt: true,
      insecure: false,
      acl: null,
    },
    {
      type: 's3',
      ...BUCKET,
      assume_role: { ...ROLE, duration: '1h0m0s' },
      endpoint: 'https://s3.corp.test',
      use_path_style: false,
    },
    ['endpoints.sso, custom_ca_bundle', 'sse_customer_key', 'encrypt'],
  ],
  [
    's3',
    { ...BUCKET, ...ROLE, assume_role_duration_seconds: 900, workspace_key_prefix: '' },
    { type: 's3', ...BUCKET, assume_role: { ...ROLE, duration: '900s' }, workspace_key_prefix: '' },
    [],
  ],
  [
    'gcs',
    {
      bucket: 'states',
      impersonate_service_account: 'reader@acme.test',
      encryption_key: 'SECRET',
      storage_custom_endpoint: 'https://gcs.corp.test/storage/v1/',
    },
    {
      type: 'gcs',
      bucket: 'states',
      impersonate_service_account: 'reader@acme.test',
      endpoint: 'https://gcs.corp.test',
    },
    ['encryption_key'],
  ],
  [
    'azurerm',
    {
      storage_account_name: 'acme',
      container_name: 'c',
      key: 'k',
      environment: 'china',
      use_msi: true,
      use_oidc: true,
    },
    {
      type: 'azure-blob',
      storage_account_name: 'acme',
      container_name: 'c',
      key: 'k',
      endpoint: 'https://acme.blob.core.chinacloudapi.cn',
      instance_credentials: true,
    },
    ['use_oidc'],
  ],
  [
    'http',
    { address: 'https://states.corp.test/edge?key=SECRET', username: 'ci', password: 'SECRET' },
    { type: 'http', address: 'https://states.corp.test/edge', username: 'ci' },
    ['the query of address', 'password'],
  ],
  [
    'cloud',
    { organization: 'acme', workspaces: [{ tags: ['edge'], project: 'cdn' }] },
    { type: 'hcp', organization: 'acme', tags: ['edge'] },
    ['workspaces.project'],
  ],
])(
  'init in the folder of a backend of type %s names each setting that it leaves',
  async (type, config, source, left) => {
    const cwd = folderWith({
      '.terraform/terraform.tfstate': JSON.stringify({ version: 3, backend: { type, config } }),
    });
    const { stdout, stderr } = await driftline(['init'], { cwd });
    const written = readFileSync(join(cwd, 'driftline.yaml'), 'utf8');
    expect(parse(written).sources).toEqual([source]);
    expect([...stderr.matchAll(/Not carried over.*: (.*)\./g)].map(([, names]) => names)).toEqual(left);
    expect(written + stdout + stderr).not.toContain('SECRET');
  },
);

const POINTER = '.terraform/terraform.tfstate';
const STATE = JSON.stringify({ version: 4, serial: 1, lineage: 'a', resources: [] });
const backend = (type, config) => JSON.stringify({ version: 3, backend: { type, config } });
const REMOTE = { type: 's3', ...BUCKET };
const HERE = { type: 'file', path: '.' };

test.each([
  ['a local backend', { [POINTER]: backend('local', { path: 'states/a.tfstate' }), 'states/a.tfstate': STATE }, [HERE]],
  ['a local backend below', { [`a/${POINTER}`]: backend('local', {}), 'a/terraform.tfstate': STATE }, [HERE]],
  [
    'a local state of another name',
    { [POINTER]: backend('local', { path: 'a.json' }), 'a.json': STATE, 'b.tfstate': STATE },
    [HERE, { type: 'file', path: 'a.json' }],
  ],
  ['a state that moved to a backend', { [POINTER]: backend('s3', BUCKET), 'terraform.tfstate': '' }, [REMOTE]],
  ['a failed apply', { [POINTER]: backend('s3', BUCKET), 'errored.tfstate': STATE }, [REMOTE]],
  ['TF_DATA_DIR', { 'data/terraform.tfstate': backend('s3', BUCKET) }, [REMOTE], { TF_DATA_DIR: 'data' }],
])('init writes no source without a state of its own, for %s', async (_, files, sources, env = {}) => {
  const cwd = folderWith(files);
  await driftline(['init'], { cwd, env });
  expect(parse(readFileSync(join(cwd, 'driftline.yaml'), 'utf8')).sources).toEqual(sources);
});

test('init names a record of a backend that it cannot read, and not one that has no backend', async () => {
  const cwd = folderWith({ [`a/${POINTER}`]: '{"backend":{"secret_key":"SECRET', [`b/${POINTER}`]: '{"version":3}' });
  const { stderr } = await driftline(['init'], { cwd });
  expect(stderr).toMatch(/a\/\.terraform\/terraform\.tfstate: .*terraform init/);
  expect(stderr).not.toMatch(/SECRET|b\/\.terraform/);
});

test('init says why it cannot write, and can then be run again', async () => {
  const cwd = folderWith({ 'driftline.schema.json/a': '' });
  expect(await driftline(['init'], { cwd })).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('driftline.schema.json could not be written. It is a folder.'),
  });
  expect(existsSync(join(cwd, 'driftline.yaml'))).toBe(false);
});
