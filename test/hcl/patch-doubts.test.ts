// Patches that would look right in the code that is read, and be wrong where Terraform runs.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL
import { describe, expect, test } from 'vitest';
import { isAssumed } from '../../src/hcl/evaluate/assumed.ts';
import { patchCode } from '../../src/hcl/patch/patch-code.ts';
import { change, load, patch } from '../support/patching.ts';

const resource = (body) => `resource "t" "r" {\n${body}\n}\n`;
const at = (path, value, more) => change('t.r', path, value, more);
const withDefault = (value, body) => ({
  'main.tf': `variable "v" {\n  default = ${value}\n}\n${resource(body)}`,
  'terraform.tfvars': '',
});
const dynamic = 'dynamic "b" {\nfor_each = var.v\ncontent { name = b.value }\n}';

describe("a root variable's default", () => {
  test('gives way where state confirms it', async () => {
    const { after } = await patch(withDefault('1', 'a = var.v'), [at(['a'], 2, { was: 1 })]);
    expect(after['terraform.tfvars']).toBe('v = 2\n');
  });

  test.each([
    ['is the live value', '2', 'a = var.v', at(['a'], 2, { was: 1 })],
    ['is null where state has a value', 'null', 'a = var.v', at(['a'], 2, { was: 1 })],
    ['would get a member', '[]', 'a = var.v', at(['a', { member: 'x' }], 'x')],
    ['would get a block', '[]', dynamic, at(['b', { having: { name: 'x' } }], { name: 'x' }, { isBlock: true })],
    ['picks the map that would grow', '"dev"', 'a = { dev = {}, prod = {} }[var.v]', at(['a', 'x'], 1)],
  ])('is not relied on when it %s', async (_, value, body, wanted) => {
    const { files, refused } = await patch(withDefault(value, body), [wanted]);
    expect(files).toEqual([]);
    expect(refused).toMatchObject([{ cause: 'moved-on', reason: expect.stringContaining('TF_VAR_') }]);
  });

  test.each([
    ['true', 'var.v ? 1 : 2'],
    ['"dev"', '{ dev = { n = 1 } }[var.v].n'],
    ['"dev"', 'lookup({ prod = 2 }, var.v, 1)'],
    ['{}', 'try(var.v.n, 1)'],
    ['null', 'coalesce(var.v, 1)'],
    ['true', '"%{ if var.v }a%{ endif }b"'],
    ['1', 'jsonencode({ n = var.v })'],
    ['[1]', '[for n in var.v : n][0]'],
  ])('%s is assumed in %s, unless a file sets it', async (value, expression) => {
    const files = withDefault(value, `a = ${expression}`);
    const codes = [await load(files), await load({ ...files, 'terraform.tfvars': `v = ${value}` })];
    expect(codes.map((code) => isAssumed(code.walk('t.r', ['a']).values.at(-1)))).toEqual([true, false]);
  });
});

describe('a .tf.json file', () => {
  const main = `locals {\n  n = 1\n}\n${resource('  a = local.n')}`;

  test('may use what would change', async () => {
    const json = '{"resource": {"t": {"other": {"a": "${local.n}"}}}}';
    const { files, refused } = await patch({ 'main.tf': main, 'more.tf.json': json }, [at(['a'], 2)]);
    expect(files).toEqual([]);
    expect(refused).toMatchObject([{ cause: 'shared', location: { file: 'more.tf.json' } }]);
  });

  test('of another root may too', async () => {
    const call = 'module "m" { source = "../m" }';
    const tree = { 'm/main.tf': main, 'a/main.tf': call, 'b/main.tf': '' };
    tree['b/more.tf.json'] = '{"module": {"m": {"source": "../m"}}}';
    const wanted = [{ id: '', changes: [change('module.m.t.r', ['a'], 2)] }];
    expect((await patchCode(await load(tree, 'a'), wanted, { others: [await load(tree, 'b')] })).files).toEqual([]);
  });

  test('that refers to nothing is no obstacle', async () => {
    const json = '{"terraform": {"backend": {"s3": {"bucket": "b"}}}}';
    expect((await patch({ 'main.tf': main, 'backend.tf.json': json }, [at(['a'], 2)])).refused).toEqual([]);
  });
});

describe('what Terraform would refuse', () => {
  test('an override of a resource that is gone', async () => {
    const { files } = await patch({ 'main.tf': resource('a = 1'), 'override.tf': resource('a = 2') }, [at([])]);
    expect(files).toEqual([]);
  });

  test('elements of map(any) that no longer have one type', async () => {
    const files = {
      'main.tf': `variable "v" { type = map(any) }\n${resource('a = try(var.v.shop.ttl, 60)\nb = var.v.blog.hosts')}`,
      'terraform.tfvars': 'v = { shop = { hosts = ["s"] }, blog = { hosts = ["b"] } }',
    };
    expect((await patch(files, [at(['a'], 5)])).after['terraform.tfvars']).toBe(files['terraform.tfvars']);
  });
});

test('comparing long texts counts as work', async () => {
  const files = { 'main.tf': resource('a = [for n in range(200) : file("t") == "x"]'), t: 'x'.repeat(1_000_000) };
  await expect(load(files)).rejects.toThrow('more steps');
});

test('a long run of spaces is crossed once', async () => {
  const files = { 'main.tf': resource(`a = [\n1${' '.repeat(200_000)}]`) };
  expect((await patch(files, [at(['a', { member: 'x' }], 'x')])).refused).toEqual([]);
});
