// @module-tag long
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { driftline } from '../support/command.ts';
import { createInstallation } from '../support/installation.ts';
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
