import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serviceResource, stateResource } from '../../mocks/fastly/terraform.ts';
import { listen } from '../../mocks/listen.ts';
import { driftline } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';
import { createWorld, EAST, SHOP } from '../support/world.ts';

async function setUp() {
  const world = await createWorld();
  world.account.createService({ ...SHOP, id: 'blog-id', name: 'blog/eu', domain: [{ name: 'blog.example.com' }] });
  world.writeState(
    serviceResource(world.account, 'shop'),
    serviceResource(world.account, 'blog-id', { name: 'blog' }),
    stateResource('random_password', { id: 'SECRET-id' }, { name: 'key' }),
  );
  const server = await listen(world.fastly.fetch);
  onTestFinished(server.close);
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'terraform.tfstate'), world.states[0].text);
  const env = { FASTLY_API_URL: server.url, FASTLY_API_TOKEN: world.fastly.token };
  return { ...world, cwd, run: (args, more = {}) => driftline(args, { cwd, env, ...more }) };
}

describe('check', () => {
  test('finds the states under the folder, and exits 0 when they match', async () => {
    const { run, cwd } = await setUp();
    mkdirSync(join(cwd, '.terraform'));
    writeFileSync(join(cwd, '.terraform/terraform.tfstate'), '{"version": 3, "backend": {}}');
    expect(await run(['check'])).toMatchObject({ exit: 0, stderr: '', stdout: expect.stringContaining('2 in sync') });
  });

  test('reports drift from standard input as JSON, with no secret and no write', async () => {
    const { run, account, states, writes } = await setUp();
    account.change('shop', {
      backend: [{ name: EAST, weight: 0 }],
      'logging/datadog': [{ name: 'dd', token: 'SECRET-2' }],
    });
    const { exit, stdout } = await run(['check', '--state', '-', '--format', 'json'], { input: states[0].text });
    expect(JSON.parse(stdout).resources.flatMap(({ differences }) => differences)).toEqual([
      { path: ['backend', EAST, 'weight'], kind: 'changed', state: 99, live: 0, severity: 'high' },
      { path: ['logging_datadog', 'dd', 'token'], kind: 'changed', secret: true, severity: 'medium' },
    ]);
    expect([exit, stdout.includes('SECRET'), writes()]).toEqual([2, false, []]);
  });

  test('leaves out what the filters do not name', async () => {
    const { run, account } = await setUp();
    account.deactivate('shop');
    const { exit, stdout } = await run(['check', '--provider', 'fastly', '--service', 'bl*', '--format', 'json']);
    const { resources, unmanaged } = JSON.parse(stdout);
    expect([exit, resources.map(({ status }) => status), unmanaged]).toEqual([
      0,
      ['in-sync', 'not-compared', 'not-compared'],
      [],
    ]);
    expect(await run(['check', '--service', 'typo'])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('filters'),
    });
  });

  test('keeps names as text in a terminal and in Markdown', async () => {
    const { run, account } = await setUp();
    account.change('shop', {
      header: [{ name: '\u001b[2J<b>|[x](y) @team', type: 'request', action: 'set', dst: 'http.A' }],
    });
    expect((await run(['check'])).stdout).toContain('header › \\x1b[2J<b>');
    expect((await run(['check', '--format', 'markdown'])).stdout).toContain('\\<b\\>\\|\\[x\\](y) @&#8203;team');
  });

  test('checks the other states when one is bad, and exits 1 although there is drift', async () => {
    const { run, account, cwd } = await setUp();
    account.deactivate('shop');
    writeFileSync(join(cwd, 'huge.tfstate'), '');
    truncateSync(join(cwd, 'huge.tfstate'), 201 * 1024 * 1024);
    const { exit, stdout, stderr } = await run(['check', '--state', '.', '--state', 'absent']);
    expect([exit, stdout]).toEqual([1, expect.stringContaining('1 down, 1 in sync, 2 states not read')]);
    expect(stderr).toMatch(/^driftline: absent: There is no such file.*\ndriftline: huge.tfstate: .*200 MB.*\n$/);
  });

  test('says which variable to set when there are no credentials', async () => {
    const { run } = await setUp();
    expect(await run(['check'], { env: {} })).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('Set FASTLY_API_KEY'),
    });
  });
});

test('inspect lists what a state holds, without using the network', async () => {
  const { run, fastly } = await setUp();
  const { exit, stdout } = await run(['inspect', 'terraform.tfstate', '--format', 'json']);
  expect(JSON.parse(stdout)).toMatchObject({
    schema: 1,
    format: 'terraform-state-v4',
    resources: [true, true, false].map((supported) => ({ supported })),
  });
  expect([exit, fastly.requests.all()]).toEqual([0, []]);
});
