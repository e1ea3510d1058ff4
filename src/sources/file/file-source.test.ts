import { rmSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  APPLYING,
  FREE,
  historyOf,
  PULUMI_LOCK,
  statesIn,
  TERRAFORM_LOCK,
  testContext,
  textOf,
  UPDATING,
} from '../object-store/testing.ts';
import { fileSource } from './file-source.ts';

function open(path: string, files: Record<string, string>) {
  const context = testContext({}, files);
  return { source: fileSource({ type: 'file', path }, context), at: (name: string) => join(context.folder, name) };
}

const project = {
  'cdn/terraform.tfstate': 'default',
  'cdn/terraform.tfstate.backup': 'before',
  'cdn/terraform.tfstate.d/prod/terraform.tfstate': 'prod',
  'cdn/terraform.tfstate.d/prod/.terraform.tfstate.lock.info': TERRAFORM_LOCK,
  'cdn/errored.tfstate': '',
  'cdn/.terraform/terraform.tfstate': '',
  'cdn/.terragrunt-cache/copy/terraform.tfstate': '',
  'node_modules/example/terraform.tfstate': '',
};

test.each(['.', 'cdn', '~/cdn', 'c*', 'cdn/**'])('%s gives each workspace once, and no look-alike', async (path) => {
  expect(await statesIn(open(path, project).source)).toEqual([
    ['cdn/terraform.tfstate', 'default', FREE],
    ['cdn/terraform.tfstate.d/prod/terraform.tfstate', 'prod', APPLYING],
  ]);
});

test('the backup is the history', async () => {
  const [main, prod] = await open('.', project).source.list();
  expect([await historyOf(main), await historyOf(prod)]).toEqual([['before'], []]);
});

test('a glob takes any file name, and a name with brackets is not a glob', async () => {
  const files = { 'a.json': 'a', '[a].json': 'brackets', 'b.txt': '' };
  expect(await open('*.json', files).source.list()).toHaveLength(2);
  expect(await statesIn(open('[a].json', files).source)).toEqual([['[a].json', 'brackets', FREE]]);
});

test.each([
  ['absent', 'no such file'],
  ['*.tfstat', 'No state matches'],
])('%s is refused', async (path, message) => {
  await expect(open(path, project).source.list()).rejects.toThrow(message);
});

const stacks = {
  '.pulumi/stacks/cdn/prod.json': 'stale',
  '.pulumi/stacks/cdn/prod.json.gz': 'third',
  '.pulumi/stacks/cdn/prod.json.bak': '',
  '.pulumi/stacks/cdn/prod.json.attrs': '',
  '.pulumi/stacks/cdn/prod-eu.json': 'eu',
  '.pulumi/stacks/legacy.json': 'legacy',
  '.pulumi/locks/organization/cdn/prod-eu/1.json': PULUMI_LOCK,
  '.pulumi/locks/legacy/2.json': PULUMI_LOCK,
  '.pulumi/history/cdn/prod/prod-1700000001000000000.checkpoint.json': 'first',
  '.pulumi/history/cdn/prod/prod-1700000001000000000.history.json': '',
  '.pulumi/history/cdn/prod/prod-1700000002000000000.checkpoint.json.gz': 'second',
  '.pulumi/history/cdn/prod/prod-1700000003000000000.checkpoint.json.gz': 'third',
};

test.each(['.', '.pulumi', '.pulumi/stacks/**'])("%s gives Pulumi's stacks, the newest file of each", async (path) => {
  const { source, at } = open(path, stacks);
  utimesSync(at('.pulumi/stacks/cdn/prod.json'), 1, 1);
  expect(await statesIn(source)).toEqual([
    ['.pulumi/stacks/cdn/prod-eu.json', 'eu', UPDATING],
    ['.pulumi/stacks/cdn/prod.json', 'third', FREE],
    ['.pulumi/stacks/legacy.json', 'legacy', UPDATING],
  ]);
});

test("a stack's history leaves out the copy of the current state", async () => {
  const [state] = await open('.pulumi/stacks/cdn/prod.json.gz', stacks).source.list();
  expect(await historyOf(state)).toEqual(['second', 'first']);
  expect(await state.history(1)).toMatchObject([{ at: 1_700_000_002_000 }]);
});

test('the version moves only with the file', async () => {
  const { source, at } = open('a', { a: 'one' });
  const version = async () => (await source.list())[0].version;
  const before = await version();
  expect(await version()).toBe(before);
  writeFileSync(at('a'), 'other');
  expect(await version()).not.toBe(before);
});

test('a file caught empty is read again', async () => {
  const { source, at } = open('a', { a: '' });
  const [state] = await source.list();
  setTimeout(() => writeFileSync(at('a'), 'written'), 50);
  expect(await textOf(state)).toBe('written');
});

test('one bad state does not hide the others', async () => {
  const { source, at } = open('.', { 'gone.tfstate': '', 'good.tfstate': 'good', 'huge.tfstate': '' });
  truncateSync(at('huge.tfstate'), 201 * 1024 * 1024);
  symlinkSync(at('.good.tfstate.lock.info'), at('.good.tfstate.lock.info'));
  const [gone, good, huge] = await source.list();
  rmSync(at('gone.tfstate'));
  await expect(gone.read()).rejects.toThrow('no such file');
  await expect(huge.read()).rejects.toThrow('200 MB');
  expect(await textOf(good)).toBe('good');
  expect(good.lock).toEqual({ status: 'unknown', reason: expect.stringContaining('ELOOP') });
});
