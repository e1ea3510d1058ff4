// @module-tag long
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serviceResource } from '../../mocks/fastly/terraform.ts';
import { listen } from '../../mocks/listen.ts';
import { writeFiles } from '../../src/cli/keep/write-files.ts';
import { codeOfState } from '../support/code.ts';
import { COMMAND, driftline } from '../support/command.ts';
import { temporaryFolder } from '../support/files.ts';
import { createWorld } from '../support/world.ts';

const TTL = ['--path', 'default_ttl'];
const TFVARS = '# Seconds\nttl = 3600 # an hour\n';

/** The TTL is written in terraform.tfvars, and one backend's address is computed. Both have drifted. */
async function drifted() {
  const world = await createWorld();
  const server = await listen(world.fastly.fetch);
  onTestFinished(server.close);
  const code = codeOfState([serviceResource(world.account, 'shop')])
    .replace('default_ttl = 3600', 'default_ttl = var.ttl')
    .replace('"static.example.com"', 'data.external.origin.result.name');
  const checkOut = (folder) => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'main.tf'), `variable "ttl" {}\n\n${code}`);
    writeFileSync(join(folder, 'terraform.tfvars'), TFVARS);
    return () => readFileSync(join(folder, 'terraform.tfvars'), 'utf8');
  };
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'terraform.tfstate'), world.states[0].text);
  world.account.change('shop', {
    settings: { default_ttl: 60 },
    backend: [{ name: 'static', address: 'new.example.com' }],
  });
  const env = {
    FASTLY_API_URL: server.url,
    FASTLY_API_KEY: world.fastly.token,
    DRIFTLINE_ACCESS_TOKEN: 'an-access-token-for-the-tests',
  };
  const keep = (args, input = '') => driftline(['keep', 'shop', ...args], { cwd, env, input });
  return { cwd, env, keep, checkOut, tfvars: checkOut(cwd), writes: world.writes };
}

describe('driftline keep', { timeout: 90_000 }, () => {
  test('shows the diff, asks, and changes the value where it is written', async () => {
    const { keep, tfvars, writes } = await drifted();
    expect(await keep([...TTL, '--dry-run'])).toMatchObject({
      exit: 2,
      stdout: expect.stringContaining('+ttl = 60 # an hour'),
    });
    expect(await keep(TTL, 'n\n')).toMatchObject({ exit: 1, stdout: expect.stringContaining('Nothing was written') });
    expect(tfvars()).toBe(TFVARS);
    expect((await keep(TTL, 'y\n')).exit).toBe(0);
    expect([tfvars(), writes()]).toEqual([TFVARS.replace('3600', '60'), []]);
    expect(await keep(TTL)).toMatchObject({ exit: 0, stdout: expect.stringContaining('already') });
  });

  test('prints a snippet and its reason for what it cannot patch, and exits 3', async () => {
    const { keep, tfvars } = await drifted();
    const { exit, stdout } = await keep(['--yes']);
    expect(stdout).toMatch(
      /By hand: .*backend › static › address · main\.tf:\d+\n.*"new\.example\.com".*Changed terraform\.tfvars/s,
    );
    expect([exit, tfvars()]).toEqual([3, TFVARS.replace('3600', '60')]);
  });

  test('leaves alone what the working copy lists in ignore_changes', async () => {
    const { keep, cwd, tfvars } = await drifted();
    const main = join(cwd, 'main.tf');
    const lifecycle = '  lifecycle {\n    ignore_changes = [default_ttl, backend]\n  }\n}\n';
    writeFileSync(main, readFileSync(main, 'utf8').replace(/\}\s*$/, lifecycle));
    expect(await keep(['--yes'])).toMatchObject({ exit: 0, stdout: expect.stringContaining('covers 2 differences') });
    expect(tfvars()).toBe(TFVARS);
  });

  test('names a mistyped path, and broken code', async () => {
    const { keep, cwd } = await drifted();
    expect(await keep(['--path', 'ttl'])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('matches no field'),
    });
    writeFileSync(join(cwd, 'broken.tf'), 'resource "a" {');
    expect(await keep(['--yes'])).toMatchObject({ exit: 1, stderr: expect.stringContaining('broken.tf') });
  });

  test('through a dashboard, it patches the working copy and not the code that the dashboard reads', async () => {
    const { keep, cwd, env, checkOut } = await drifted();
    const copy = temporaryFolder();
    const [own, dashboards] = [copy, cwd].map((folder) => checkOut(join(folder, 'prod')));
    writeFileSync(
      join(cwd, 'driftline.yaml'),
      'sources:\n  - { type: file, path: terraform.tfstate, code: { folder: ., root: prod } }\n',
    );
    const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0'], { cwd, env });
    onTestFinished(async () => void (child.kill() && (await once(child, 'exit'))));
    const [url] = /http:[^\s?]+/.exec(String(await once(child.stdout, 'data')));
    expect(await keep([...TTL, '--yes', '--server', url, '--code', copy])).toMatchObject({ exit: 0, stderr: '' });
    expect([own(), dashboards()]).toEqual([TFVARS.replace('3600', '60'), TFVARS]);
  });
});

test('files are written all or none, and keep their mode', () => {
  const top = temporaryFolder();
  for (const name of ['a.tf', 'b.tf']) writeFileSync(join(top, name), 'old');
  chmodSync(join(top, 'a.tf'), 0o600);
  const change = (path, before) => ({ path, before, after: 'new' });
  const texts = () => readdirSync(top).map((name) => readFileSync(join(top, name), 'utf8'));

  expect(() => writeFiles(top, [change('a.tf', 'old'), change('b.tf', 'older')])).toThrow('b.tf has changed');
  expect(() => writeFiles(top, [change('a.tf', 'old'), change('b.tf/c.tf', undefined)])).toThrow(
    'could not be written',
  );
  expect(texts()).toEqual(['old', 'old']);
  writeFiles(top, [change('a.tf', 'old'), change('b.tf', 'old')]);
  expect([texts(), statSync(join(top, 'a.tf')).mode & 0o777]).toEqual([['new', 'new'], 0o600]);
});
