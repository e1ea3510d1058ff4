// @module-tag long
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createHost } from '../../mocks/hosts/simulator.ts';
import { driftline } from '../support/command.ts';
import { createInstallation } from '../support/installation.ts';
import { addressOf } from '../support/serving.ts';
import { GIT_ENV, workingCopy, writeFiles } from '../support/working-copy.ts';

const sourcesIn = (cwd) => parse(readFileSync(join(cwd, 'driftline.yaml'), 'utf8')).sources;

test('doctor passes the code that init proposes, and names what breaks later', async () => {
  const installation = await createInstallation();
  const env = { ...installation.env, ...GIT_ENV };
  const state = readFileSync(join(installation.cwd, 'prod.tfstate'), 'utf8');
  const [{ type, name }] = JSON.parse(state).resources;
  const origin = workingCopy({ 'envs/prod/main.tf': `resource "${type}" "${name}" {}\n`, 'envs/prod/eu.tfvars': '' });
  const [cwd, repository] = [join(installation.cwd, 'clone'), pathToFileURL(origin.folder).href];
  origin.git('branch', '--move', 'trunk');
  origin.git('clone', repository, cwd);
  writeFiles(cwd, { 'envs/prod/terraform.tfstate': state });

  expect((await driftline(['init'], { cwd, env })).stderr).toContain('does not load eu.tfvars');
  expect(sourcesIn(cwd)).toEqual([
    { type: 'file', path: '.', code: { repository, branch: 'trunk', root: 'envs/prod' } },
  ]);
  const doctor = () => driftline(['doctor'], { cwd, env });
  expect(await doctor()).toMatchObject({ exit: 0, stdout: expect.stringContaining('✓ Read 1 root module') });

  origin.commit({ 'envs/prod/main.tf': 'resource "a" {{\n' });
  expect(await doctor()).toMatchObject({ exit: 1, stdout: expect.stringMatching(/✖ .*envs\/prod\/main\.tf/) });
  origin.git('branch', '--move', 'main');
  expect(await doctor()).toMatchObject({ exit: 1, stdout: expect.stringContaining('There is no branch trunk') });
  expect((await driftline(['check'], { cwd, env })).exit).toBe(0);
});

test.each(['github', 'gitlab', 'gitea'])('doctor reads code through the API of %s', async (name) => {
  const { cwd, env } = await createInstallation();
  const [{ type, name: label }] = JSON.parse(readFileSync(join(cwd, 'prod.tfstate'), 'utf8')).resources;
  const repository = `${await addressOf((request) => host.fetch(request))}/acme/edge`;
  const host = createHost(name, { url: repository, files: { 'main.tf': `resource "${type}" "${label}" {}\n` } });
  const code = { repository, host: name, token: { env: 'READ' }, pull_request_token: { env: 'WRITE' } };
  const sources = [
    { type: 'file', path: 'prod.tfstate', code },
    { type: 'push', states: ['ci/*'], code },
  ];
  writeFiles(cwd, { 'driftline.yaml': JSON.stringify({ sources }) });
  const doctor = (READ) => driftline(['doctor'], { cwd, env: { ...env, READ } });

  const { exit, stdout } = await doctor(host.tokens.read);
  expect([exit, stdout]).toEqual([0, expect.stringContaining('✓ Read 1 root module from acme/edge on main')]);
  expect(stdout).toContain('No pull request can be opened. The variable WRITE');
  expect(stdout).toContain('Code of ci/*\n  ✓ acme/edge on main can be read.');
  const refused = await doctor('SECRET-expired');
  expect(refused).toMatchObject({ exit: 1, stdout: expect.stringMatching(/✖ acme\/edge on main: .*token/) });
  expect(refused.stdout + refused.stderr).not.toContain('SECRET');
});

test('check reads a working copy with no configuration, and only when asked to', async () => {
  const { cwd, env } = await createInstallation();
  const state = JSON.parse(readFileSync(join(cwd, 'prod.tfstate'), 'utf8'));
  const [resource] = state.resources;
  resource.module = 'module.site';
  resource.instances[0].attributes.backend[0].weight = 7;
  const { type, name } = resource;
  workingCopy(
    {
      'prod.tfstate': JSON.stringify(state),
      'envs/prod/main.tf': 'module "site" {\n  source = "../../site"\n}\n',
      'site/main.tf': `resource "${type}" "${name}" {\n  lifecycle {\n    ignore_changes = [backend]\n  }\n}\n`,
    },
    cwd,
  );
  const check = async (...args) => (await driftline(['check', ...args], { cwd, env })).exit;
  expect([await check(), await check('--code', 'envs/prod')]).toEqual([2, 0]);
});

test('repair waits for a slow repository, and so leaves alone what the code ignores', async () => {
  const { cwd, env, fastly } = await createInstallation();
  const [{ type, name }] = JSON.parse(readFileSync(join(cwd, 'prod.tfstate'), 'utf8')).resources;
  fastly.account.change('shop', { settings: { default_ttl: 60 }, backend: [{ name: 'static', port: 81 }] });
  const repository = `${await addressOf((request) => sleep(1000).then(() => host.fetch(request)))}/acme/edge`;
  const files = {
    'main.tf': `resource "${type}" "${name}" {\n  lifecycle {\n    ignore_changes = [backend]\n  }\n}\n`,
  };
  const host = createHost('gitea', { url: repository, files });
  const code = { repository, host: 'gitea', token: { env: 'READ' } };
  writeFiles(cwd, { 'driftline.yaml': JSON.stringify({ sources: [{ type: 'file', path: '.', code }] }) });
  const args = ['repair', 'shop', '--path', '*', '--dry-run'];
  const { stdout } = await driftline(args, { cwd, env: { ...env, READ: host.tokens.read } });
  expect(stdout).toContain('default_ttl: 60 → 3600');
  expect(stdout).not.toContain('81 →');
});

test("init names a host's API when there is a token for it, and copies none from the remote", async () => {
  const pointer = { version: 3, backend: { type: 's3', config: { bucket: 'states', key: 'edge' } } };
  const { folder: cwd, git } = workingCopy({ 'edge/main.tf': '' });
  writeFiles(cwd, { 'edge/.terraform/terraform.tfstate': JSON.stringify(pointer) });
  const proposed = async (env = {}) => {
    await driftline(['init', '--force'], { cwd, env: { ...GIT_ENV, ...env } });
    return sourcesIn(cwd)[0].code;
  };
  expect(await proposed()).toEqual({ folder: '.', root: 'edge' });
  git('remote', 'add', 'origin', 'https://ci:SECRET@github.com/acme/edge.git');
  const shared = { branch: 'main', root: 'edge' };
  expect(await proposed()).toEqual({ ...shared, repository: 'https://github.com/acme/edge.git', host: 'git' });
  expect(await proposed({ GH_TOKEN: 'SECRET' })).toEqual({
    ...shared,
    repository: 'https://github.com/acme/edge',
    token: { env: 'GH_TOKEN' },
  });
});
