import { describe, expect, it } from 'vitest';
import type { CodeRoot, CodeStep } from '../../core/code/code.ts';
import { memoryTree } from '../../core/code/memory-tree.ts';
import { once } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import { textOf } from '../parse/concrete-tree.ts';
import type { Code } from './code.ts';
import { loadCode } from './load.ts';

/** `§` stands for a dollar sign. */
function load(files: Record<string, string>, root: Partial<CodeRoot> = {}): Promise<Code> {
  const texts = Object.entries(files).map(([path, text]) => [path, text.replaceAll('§', '$')]);
  return loadCode(memoryTree(Object.fromEntries(texts)), { module: '.', varFiles: [], ...root });
}

const resource = (expression: string, rest = ''): string => `resource "t" "a" {\n  x = ${expression}\n}\n${rest}`;
const named = (name: string): CodeStep => ({ having: { name } });
const times = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

const REPOSITORY = {
  'prod/main.tf': `variable "sites" {}
module "site" {
  source   = "../site"
  for_each = var.sites
  origins  = each.value.origins
  ttl      = try(each.value.ttl, 3600)
}`,
  'prod/terraform.tfvars': `# Café 😀
sites = {
  shop = {
    origins = {
      "😀" = { weight = 100, ports = [80] }
      west = { weight = 60, ports = [80, 443] }
    }
  }
}`,
  'site/main.tf': `variable "origins" { type = map(object({ weight = number, ports = list(string), ssl = optional(bool, true) })) }
variable "ttl" {}
resource "t" "this" {
  ttl = var.ttl
  vcl { content = file("§{path.module}/main.vcl") }
  backend { name = "fixed" }
  dynamic "backend" {
    for_each = var.origins
    iterator = origin
    content {
      name   = origin.key
      weight = origin.value.weight
      ssl    = origin.value.ssl
      dynamic "port" {
        for_each = origin.value.ports
        content { id = "§{origin.key}:§{port.value}" }
      }
    }
  }
  names   = keys(var.origins)
  encoded = jsonencode({ ttl = var.ttl })
  read    = file("§{path.module}/rules.json")
  made    = templatefile("§{path.module}/rules.tftpl", { west = var.origins.west })
  inline  = <<-EOT
    {
      "a": ["b"]
    }
  EOT
  lifecycle { ignore_changes = [tags["a"], vcl[0].content, "ttl"] }
}`,
  'site/main.vcl': 'sub a {}\n',
  'site/rules.json': '{"rules": [\n{"name": "a", "on": true}]}',
  'site/rules.tftpl':
    '{\n"weight": §{west.weight},\n"port": "§{west.ports[1]}",\n%{ if true ~}\n"on": false,\n%{ endif ~}\n"all": §{jsonencode(west)}}',
};
const SHOP = 'module.site["shop"].t.this';
const FORMS: Record<string, (text: string) => string> = {
  plain: (text) => text,
  'Windows line ends and a byte order mark': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  tabs: (text) => text.replaceAll('  ', '\t'),
};

describe.each(Object.entries(FORMS))('tracing files with %s', (_, form) => {
  const files = Object.entries(REPOSITORY).map(([path, text]) => [path, form(text)]);
  const loading = once(() => load(Object.fromEntries(files), { module: 'prod' }));

  it.each<[CodeStep[], unknown, string, string?]>([
    [['backend', named('west'), 'weight'], 60, 'prod/terraform.tfvars:6', '60'],
    [['backend', named('😀'), 'weight'], 100, 'prod/terraform.tfvars:5', '100'],
    [['backend', named('west'), 'name'], 'west', 'prod/terraform.tfvars:6', 'west'],
    [['backend', named('west'), 'ssl'], true, 'site/main.tf:1', 'true'],
    [['backend', named('west'), 'port', 1, 'id'], 'west:443', 'site/main.tf:16'],
    [['backend', named('fixed')], { name: 'fixed' }, 'site/main.tf:6'],
    [['names', { member: 'west' }], 'west', 'prod/terraform.tfvars:6', 'west'],
    [['ttl'], 3600, 'prod/main.tf:6', '3600'],
    [['vcl', 'content'], form('sub a {}\n'), 'site/main.vcl:1'],
    [['encoded', 'ttl'], 3600, 'prod/main.tf:6', '3600'],
    [['read', 'rules', named('a'), 'on'], true, 'site/rules.json:2', 'true'],
    [['made', 'weight'], 60, 'prod/terraform.tfvars:6', '60'],
    [['made', 'port'], '443', 'prod/terraform.tfvars:6', '443'],
    [['made', 'on'], false, 'site/rules.tftpl:5', 'false'],
    [['made', 'all', 'weight'], 60, 'prod/terraform.tfvars:6', '60'],
    [['inline', 'a', 0], 'b', 'site/main.tf:26', '"b"'],
  ])('finds where %j is written', async (path, value, place, text) => {
    const code = await loading();
    const [file, line] = place.split(':');
    const location = { file, line: Number(line) };
    expect(code.valueAt(SHOP, path)).toEqual({ status: 'known', value, isSensitive: false, location });
    expect(code.locate(SHOP, path)).toEqual(location);
    if (text) expect(textOf(code.walk(SHOP, path).values.at(-1).origin.node)).toBe(text);
  });
});

describe('a module with for_each', () => {
  const loading = once(() => load(REPOSITORY, { module: 'prod' }));

  it('tells what is left out from an instance that is not there', async () => {
    const code = await loading();
    expect(code.valueAt(SHOP, ['backend', named('fixed'), 'weight'])).toEqual({
      status: 'absent',
      location: { file: 'site/main.tf', line: 6 },
    });
    expect(code.valueAt(SHOP, ['backend', named('north')]).status).toBe('absent');
    expect(code.valueAt(SHOP.replace('shop', 'blog'), [])).toEqual({ status: 'absent' });
  });

  it('knows where a default would be replaced', async () => {
    const [unset] = (await loading()).walk(SHOP, ['ttl']).values.at(-1).insteadOf;
    expect(unset.name).toBe('ttl');
    expect(textOf(unset.object.origin.node)).toMatch(/^\{\s+origins/);
  });

  it('reads ignore_changes', async () => {
    const paths = (await loading()).ignoredPaths(SHOP).map(({ path }) => path);
    expect(paths).toEqual([['tags', 'a'], ['vcl', 0, 'content'], ['ttl']]);
  });

  it('evaluates changed files, and leaves the first reading as it was', async () => {
    const code = await loading();
    const changed = await code.withChanges([
      { path: 'prod/new.auto.tfvars', after: 'sites = { shop = { origins = {}, ttl = 5 } }' },
    ]);
    expect([code, changed].map((each) => each.valueAt(SHOP, ['ttl']).value)).toEqual([3600, 5]);
  });
});

describe('what cannot be known', () => {
  it.each([
    ['data.d.a.id', 'data "d" "a" {}', 'data source data.d.a', 2],
    ['try(data.d.a.id, 1)', 'data "d" "a" {}', 'data source data.d.a', 2],
    ['"a§{t.b.id}"', 'resource "t" "b" {}', 'attribute of t.b', 2],
    ['lookup(t.b, "id", 1)', 'resource "t" "b" {}', 'attribute of t.b', 2],
    ['keys(t.b)', 'resource "t" "b" {}', 'attributes of t.b', 2],
    ['t.b.y', 'resource "t" "b" {\ny = 1\nlifecycle { ignore_changes = all }\n}', 'attribute of t.b', 2],
    [
      'module.m.y',
      'module "m" { source = "git::https://u:hunter2@example.com/m" }',
      'registry or another repository',
      2,
    ],
    ['module.m.y', 'module "m" { source = "../m" }', 'outside the repository', 2],
    ['var.v ? 1 : 1', 'variable "v" {}', 'the variable v', 4],
    ['[for a in [1] : a if var.v]', 'variable "v" {}', 'the variable v', 4],
    ['can(var.v && [][0])', 'variable "v" {}', 'the variable v', 4],
    ['try(timestamp(), 1)', '', 'timestamp()', 2],
    ['constructor(1)', '', 'constructor()', 2],
    ['terraform.workspace', '', 'where Terraform runs', 2],
    ['file("../hunter2")', '', 'outside the repository', 2],
    ['file("/hunter2")', '', 'outside the repository', 2],
    ['try(file("built.vcl"), "")', '', 'not in the repository', 2],
    ['local.l', 'locals { l = {}.hunter2 }', 'no such key', 4],
  ])('%s beside %s', async (expression, rest, reason, line) => {
    const value = (await load({ 'main.tf': resource(expression, rest) })).valueAt('t.a', ['x']);
    expect(value).toEqual({
      status: 'unknown',
      reason: expect.stringContaining(reason),
      location: { file: 'main.tf', line },
    });
    expect(value.reason).not.toContain('hunter2');
  });

  it.each([
    ['module.m["a"].t.a', { 'main.tf': 'module "m" { source = "acme/site/fastly" }' }, 'registry'],
    ['t.a["k"]', { 'main.tf': 'variable "v" {}\nresource "t" "a" { for_each = var.v }' }, 'the variable v'],
    ['t.a', { 'main.tf': '', 'more.tf.json': '{}' }, 'JSON'],
    ['t.old[0]', { 'main.tf': 'moved {\nfrom = t.old\nto = t.new\n}' }, 'moved block'],
  ])('does not call %s absent', async (address, files, reason) => {
    expect((await load(files)).valueAt(address, ['x'])).toMatchObject({
      status: 'unknown',
      reason: expect.stringContaining(reason),
    });
  });

  it('finds the blocks that are sure beside those that are not', async () => {
    const code = await load({
      'main.tf':
        'variable "v" {}\nresource "t" "a" {\nb { name = "sure" }\ndynamic "b" {\nfor_each = var.v\ncontent {}\n}\nc { name = var.v }\n}',
    });
    const paths = [
      ['b', named('sure')],
      ['b', named('other')],
      ['c', named('other')],
    ];
    expect(paths.map((path) => code.valueAt('t.a', path).status)).toEqual(['known', 'unknown', 'unknown']);
  });
});

it.each([
  'var.s.a',
  '"a§{var.s.a}"',
  'upper(var.s.a)',
  'keys(var.s)[0]',
  '[for v in var.s : v][0]',
  'merge({}, var.s).a',
  'flatten([values(var.s)])[0]',
  'jsondecode(jsonencode([var.s.a]))[0]',
  'var.s.a == "b" ? 1 : 2',
  'try((var.s[*].a)[0], 1)',
  'tolist(toset([var.s.a]))[0]',
  '{ (var.s.a) = 1 }',
  'templatefile("t", { s = var.s })',
  'lookup(sensitive({ a = 1 }), "a")',
  'module.m.secret',
])('carries sensitivity through %s', async (expression) => {
  const code = await load({
    'main.tf': resource(
      expression,
      'variable "s" {\nsensitive = true\ndefault = { a = "b" }\n}\nmodule "m" { source = "./m" }',
    ),
    'm/main.tf': 'output "secret" {\nvalue = 1\nsensitive = true\n}',
    t: 'a§{s.a}',
  });
  expect(code.valueAt('t.a', ['x'])).toMatchObject({ status: 'known', isSensitive: true });
});

it('traces a value into a YAML file', async () => {
  const code = await load({
    'main.tf': resource('yamldecode(file("a.yaml")).shop.ttl'),
    'a.yaml': '# 😀\nshop:\n  ttl: 60 # s\n',
  });
  expect(code.locate('t.a', ['x'])).toEqual({ file: 'a.yaml', line: 3 });
  expect(textOf(code.walk('t.a', ['x']).values.at(-1).origin.node)).toBe('60');
});

it('replaces all the blocks of a type from an override file, and merges lifecycle', async () => {
  const code = await load({
    'main.tf': 'resource "t" "a" {\nb { n = 1 }\nb { n = 2 }\nc { n = 3 }\nlifecycle { ignore_changes = [c] }\n}',
    'override.tf': 'resource "t" "a" {\nb { n = 4 }\nlifecycle { prevent_destroy = true }\n}',
  });
  expect(code.valueAt('t.a', []).value).toEqual({ b: [{ n: 4 }], c: [{ n: 3 }] });
  expect(code.locate('t.a', ['b', 'n'])).toEqual({ file: 'override.tf', line: 2 });
  expect(code.ignoredPaths('t.a')).toHaveLength(1);
});

describe('code that is refused', () => {
  const doubling = (make: (before: string) => string): string =>
    resource(
      'local.l60',
      `locals {\nl0 = "ab"\n${times(60, (index) => `l${index + 1} = ${make(`local.l${index}`)}`)}\n}`,
    );

  it.each([
    ['a stray character', resource('1', 'locals {\n  a = 1\n  b = @\n  c = 3\n}'), 'line 6: this is not valid HCL'],
    ['an open block', resource('1', 'locals {\n  a = 1\n'), 'line 4: this is not valid HCL'],
    ['an open string', resource('"a', resource('"b"')), 'line 2: this is not valid HCL'],
    ['a missing comma', resource('[\n1\n2\n]'), 'line 4: this is not valid HCL'],
    [
      'conflict markers',
      resource('1\n<<<<<<< HEAD\n  y = 1\n=======\n  y = 2\n>>>>>>> b'),
      'line 3: this is not valid HCL',
    ],
    ['two arguments on a line', resource('1 y = 2'), 'line 2: each argument'],
    ['an argument set twice', resource('1\nx = 2'), 'line 3: x is set twice'],
    ['a resource declared twice', resource('1', resource('2')), 'line 4: t.a is declared twice'],
    [
      'a cycle of locals',
      resource('local.a', 'locals {\na = local.b\nb = local.a\n}'),
      'line 5: local.a depends on itself',
    ],
    ['a module that calls itself', 'module "m" { source = "./" }', 'line 1: this module calls itself'],
    ['deep brackets', resource(`${'['.repeat(20_000)}${']'.repeat(20_000)}`), 'line 2: this is nested deeper'],
    [
      'a long chain',
      resource('local.l0', `locals {\n${times(700, (index) => `l${index} = try([local.l${index + 1}][0])`)}\n}`),
      'too long a chain',
    ],
    ['a list that doubles', doubling((before) => `[${before}, ${before}]`), 'larger or deeper'],
    ['a text that doubles', doubling((before) => `"§{${before}}§{${before}}"`), 'larger or deeper'],
    ['a huge count', 'resource "t" "a" { count = 1000000000 }', 'more steps'],
    ['a huge product', resource('setproduct(range(1000), range(1000), range(1000))'), 'more steps'],
    ['a huge file', `#${' '.repeat(3_000_000)}`, 'main.tf is larger than the limit of 2 MB'],
  ])('%s', async (_, text, message) => {
    const error = await load({ 'main.tf': text }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Failure);
    expect(error.message).toMatch(/^main\.tf/);
    expect(error.message).toMatch(message);
  });

  it.each([
    [{ module: 'none' }, 'The root module none has no .tf files'],
    [{ module: '../up' }, 'outside the repository'],
    [{ varFiles: ['none.tfvars'] }, 'no file none.tfvars'],
    [{ varFiles: ['bad.json'] }, 'bad.json, line 2: this is not valid JSON'],
  ])('the root %j', async (root, message) => {
    await expect(load({ 'main.tf': '', 'bad.json': '{"a": 1,\n}' }, root)).rejects.toThrow(message);
  });
});
