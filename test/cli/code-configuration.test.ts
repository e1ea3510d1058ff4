import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseConfiguration } from '../../src/cli/config/parse.ts';
import { wire } from '../../src/cli/config/wiring.ts';
import { PUSH_SOURCE } from '../../src/engine/states/state-set.ts';
import { temporaryFolder } from '../support/files.ts';
import { writeFiles } from '../support/working-copy.ts';

function codeIn(sources, { folder = '.', code = undefined } = {}) {
  const configuration = parseConfiguration(JSON.stringify({ sources }), 'f');
  const named = wire({ folder, configuration }, undefined, {}, { code }).code;
  const rootOf = (name, source = 'main') => named.map((one) => one.rootOf({ name, source })).find(Boolean);
  return { named, rootOf };
}

const source = (code, name = 'main') => ({ type: 'file', path: '.', name, code });

test('each state gets its root from the first rule that matches', () => {
  const roots = [
    { state: 'shared', root: './shared/', var_files: [] },
    { state: 's3://b/*/*.tfstate', root: 'envs/$1', var_files: ['$2.tfvars', '../all.tfvars'], workspace: '$2' },
    { state: 's3://b/env:/*/edge' },
  ];
  const { rootOf } = codeIn([source({ folder: '.', var_files: ['a.tfvars'], roots })]);
  expect(rootOf('shared')).toEqual({ module: 'shared', varFiles: [] });
  expect(rootOf('s3://b/prod/eu.tfstate')).toEqual({
    module: 'envs/prod',
    varFiles: ['envs/prod/eu.tfvars', 'envs/all.tfvars'],
    workspace: 'eu',
  });
  expect(rootOf('s3://b/env:/blue/edge')).toEqual({ module: '.', varFiles: ['a.tfvars'], workspace: 'blue' });
  expect([rootOf('other'), rootOf('shared', 'another source')]).toEqual([undefined, undefined]);
});

test('sources share a repository, and a push source covers only its own pushed states', () => {
  const repository = 'https://github.com/acme/edge';
  const { named, rootOf } = codeIn([
    source({ repository, root: 'a' }),
    { type: 'push', states: ['ci/*'], code: { repository, roots: [{ state: 'ci/*', root: '$1' }] } },
  ]);
  expect(named[0].repository).toBe(named[1].repository);
  expect(rootOf('ci/b', PUSH_SOURCE.name).module).toBe('b');
  expect([rootOf('dropped', PUSH_SOURCE.name), rootOf('ci/b', 'another source')]).toEqual([undefined, undefined]);
});

test('a local state has the module that it lies in', () => {
  const folder = writeFiles(temporaryFolder(), { 'envs/prod/main.tf': '', 'copies/terraform.tfstate': '' });
  const { rootOf } = codeIn([source({ folder: '.' })], { folder });
  expect(rootOf('envs/prod/terraform.tfstate').module).toBe('envs/prod');
  expect(rootOf('envs/prod/terraform.tfstate.d/eu/terraform.tfstate')).toMatchObject({
    module: 'envs/prod',
    workspace: 'eu',
  });
  expect(rootOf('copies/terraform.tfstate').module).toBe('.');
});

test('--code reads the working copy around it, and keeps configured roots', async () => {
  const folder = writeFiles(temporaryFolder(), { '.git/HEAD': '', 'envs/prod/main.tf': '', 'modules/a.tf': 'a' });
  const remote = { repository: 'git@example.com:acme/edge.git', roots: [{ state: 'x', root: 'envs/x' }] };
  const { named, rootOf } = codeIn([source(remote)], { folder, code: join(folder, 'envs/prod') });
  expect([rootOf('x')?.module, rootOf('y'), rootOf('plan.json', null).module]).toEqual([
    'envs/x',
    undefined,
    'envs/prod',
  ]);
  expect(await (await named[0].repository.tree()).read('modules/a.tf')).toBe('a');
  expect(() => codeIn([], { code: join(folder, 'missing') })).toThrow('no such folder');
});

const token = { env: 'TOKEN' };
test.each([
  [{}, 'either folder or repository'],
  [{ folder: '.', branch: 'main' }, 'branch is for a repository only'],
  [{ folder: '.', root: '../x' }, 'root must be a relative path inside'],
  [{ folder: '.', roots: [{ state: 'a/*', root: '$2' }] }, 'uses $2'],
  [{ repository: 'https://ana:SECRET@example.com/a/b' }, 'hold no credentials'],
  [{ repository: 'ana:SECRET@example.com:a/b' }, 'hold no credentials'],
  [{ repository: 'http://example.com/a/b' }, 'loopback only'],
  [{ repository: 'ext::true' }, 'must be an https://'],
  [{ repository: '--version' }, 'must be an https://'],
  [{ repository: 'https://github.com/acme/edge/tree/main' }, 'owner and name'],
  [{ repository: 'https://example.com/a/b', branch: 'a:b' }, 'name of a branch'],
  [{ repository: 'https://example.com/a/b', pull_request_token: token }, 'needs host'],
  [{ repository: 'git@github.com:a/b', token }, "needs the repository's https:// address"],
  [{ repository: 'https://github.com/a/b', token: 'SECRET' }, 'must say where the secret is'],
])('%j is refused', (code, message) => {
  expect(() => codeIn([source(code)])).toThrow(message);
  expect(() => codeIn([source(code)])).not.toThrow('SECRET');
});
