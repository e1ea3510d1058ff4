// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL
import { describe, expect, test } from 'vitest';
import { attribute, mapping } from '../../src/core/codegen/syntax.ts';
import { withImports } from '../../src/hcl/patch/imports.ts';
import { patchCode } from '../../src/hcl/patch/patch-code.ts';
import { change, load, patch } from '../support/patching.ts';

const resource = (body) => `resource "t" "r" {\n${body}\n}\n`;
const at = (path, value, more) => change('t.r', path, value, more);
const named = (name) => ({ having: { name } });
const BLOCK = { isBlock: true };

describe('in one resource', () => {
  test.each([
    [
      'a value keeps its comment in line',
      '  a  = 1 # x\n  bb = 2 # y',
      [at(['a'], 100)],
      '  a  = 100 # x\n  bb = 2   # y',
    ],
    [
      'a value of several lines leaves its group',
      '  a    = {}\n  long = 1',
      [at(['a', 'x'], 1)],
      '  a = {\n    x = 1\n  }\n  long = 1',
    ],
    ['a number in quotes stays so', '  a = "1"', [at(['a'], 2)], '  a = "2"'],
    [
      'a new attribute comes before the blocks',
      '  a = 1\n\n  b {}',
      [at(['long'], 2)],
      '  a    = 1\n  long = 2\n\n  b {}',
    ],
    ['an untidy group is left so', '\ta = 1\n\tbbb = 2', [at(['cc'], 3)], '\ta = 1\n\tbbb = 2\n\tcc = 3'],
    ['an attribute goes with its line', '  a    = 1\n  long = 2 # why', [at(['long'])], '  a = 1'],
    [
      'a block on one line opens',
      '  b { name = "x" }',
      [at(['b', 'n'], 1)],
      '  b {\n    name = "x"\n    n    = 1\n  }',
    ],
    [
      'a block goes with its blank line',
      '  a = 1\n\n  b { name = "x" }\n\n  c {}',
      [at(['b', named('x')])],
      '  a = 1\n\n  c {}',
    ],
    [
      'a block takes its comment along',
      '  a = 1\n\n  # Why\n  // so\n  b { name = "x" }\n\n  c {}',
      [at(['b', named('x')])],
      '  a = 1\n\n  c {}',
    ],
    [
      'a comment stays when it may head what follows',
      '  # Logs\n  log_a { name = "x" }\n\n  log_b {}\n\n  # Sizes\n  m = 1\n  n = 2',
      [at(['log_a', named('x')]), at(['m'])],
      '  # Logs\n\n  log_b {}\n\n  # Sizes\n  n = 2',
    ],
    [
      'a new block has the order of its neighbour',
      '  b {\n    name = "x"\n    type = 1\n    path = 1\n  }',
      [at(['b', named('y')], { name: 'y', more: 2, path: 2, type: 2 }, BLOCK)],
      '  b {\n    name = "x"\n    type = 1\n    path = 1\n  }\n\n  b {\n    name = "y"\n    type = 2\n    path = 2\n    more = 2\n  }',
    ],
    [
      'a block comes beside its kind',
      '  b { name = "x" }\n  c {}',
      [at(['b', named('y')], { name: 'y' }, BLOCK)],
      '  b { name = "x" }\n  b {\n    name = "y"\n  }\n  c {}',
    ],
    [
      'the first blocks of a kind come before the lifecycle',
      '  a = 1\n\n  lifecycle {}',
      ['x', 'y'].map((name) => at(['b', named(name)], { name }, BLOCK)),
      '  a = 1\n\n  b {\n    name = "x"\n  }\n\n  b {\n    name = "y"\n  }\n\n  lifecycle {}',
    ],
    [
      'two settings share a new block',
      '  a = 1',
      ['x', 'y'].map((name) => at(['b', name], true, { blockDepth: 1 })),
      '  a = 1\n\n  b {\n    x = true\n    y = true\n  }',
    ],
    ['a map is made for its first item', '  a = 1', [at(['tags', 'x'], 'y')], '  a = 1\n  tags = {\n    x = "y"\n  }'],
    [
      'members come and go on one line',
      '  a = ["w", "x", "y", "z"]',
      [...['w', 'y', 'z'].map((member) => at(['a', { member }])), at(['a', { member: 'n' }], 'n')],
      '  a = ["x", "n"]',
    ],
    [
      'the only member is replaced',
      '  a = ["w"]',
      [at(['a', { member: 'w' }]), at(['a', { member: 'n' }], 'n')],
      '  a = ["n"]',
    ],
    [
      'a list keeps its last comma off',
      '  a = [\n    "x" # c\n  ]',
      [at(['a', { member: 'y' }], 'y')],
      '  a = [\n    "x", # c\n    "y"\n  ]',
    ],
    [
      'a whole list keeps what stays',
      '  a = [\n    "x", # c\n    "z",\n  ]',
      [at(['a'], ['w', 'x', 'y'])],
      '  a = [\n    "w",\n    "x", # c\n    "y",\n  ]',
    ],
    [
      'an item goes from a merge',
      '  a = merge({ x = 1, y = 2 }, { z = 3 })',
      [at(['a', 'x'])],
      '  a = merge({ y = 2 }, { z = 3 })',
    ],
    [
      'inside jsonencode',
      '  a = jsonencode({ b = [{ name = "x", n = 1 }] })',
      [at(['a', 'b', named('x'), 'n'], 2)],
      '  a = jsonencode({ b = [{ name = "x", n = 2 }] })',
    ],
    [
      'inside JSON in a heredoc',
      '  a = <<E\n{\n  "x": 1,\n  "y": 2\n}\nE',
      [at(['a', 'x'], '${')],
      '  a = <<E\n{\n  "x": "$${",\n  "y": 2\n}\nE',
    ],
    [
      'a heredoc in place',
      '  a = <<-E\n    x\n    ${1}\n  E',
      [at(['a'], 'x\n  %{y\n1\n')],
      '  a = <<-E\n    x\n      %%{y\n    ${1}\n  E',
    ],
    [
      'a heredoc loses its last line break',
      '  a = <<-E\n    x\n  E',
      [at(['a'], 'x\ny')],
      '  a = chomp(<<-E\n    x\n    y\n  E\n  )',
    ],
    [
      'the literal part of a string',
      '  a = "https://${"h"}/old"',
      [at(['a'], 'https://h/new')],
      '  a = "https://${"h"}/new"',
    ],
    [
      'twice inside JSON in a string',
      '  a = "{\\"x\\":1,\\"y\\":2}"',
      [at(['a', 'x'], 3), at(['a', 'y'], 4)],
      '  a = "{\\"x\\":3,\\"y\\":4}"',
    ],
    ['a heredoc cannot hold a carriage return', '  a = <<E\nx\nE', [at(['a'], 'x\ry\n')], '  a = "x\\ry\\n"'],
    ['a block goes by its position', '  b { n = 1 }\n  b { n = 2 }', [at(['b', 0])], '  b { n = 2 }'],
    [
      'an element with blocks of its own',
      '  dynamic "b" {\n    for_each = [{ name = "x", ports = [1] }]\n    content {\n      name = b.value.name\n      dynamic "c" {\n        for_each = b.value.ports\n        content { port = c.value }\n      }\n    }\n  }',
      [at(['b', named('y')], { name: 'y', c: [{ port: 2 }, { port: 3 }] }, BLOCK)],
      '  dynamic "b" {\n    for_each = [{ name = "x", ports = [1] }, { name = "y", ports = [2, 3] }]\n    content {\n      name = b.value.name\n      dynamic "c" {\n        for_each = b.value.ports\n        content { port = c.value }\n      }\n    }\n  }',
    ],
    ['a joined list', '  a = join(",", ["x", "y"])', [at(['a'], 'x,y,z')], '  a = join(",", ["x", "y", "z"])'],
  ])('%s', async (_, before, changes, expected) => {
    const { after, refused } = await patch({ 'main.tf': resource(before) }, changes);
    expect(refused).toEqual([]);
    expect(after['main.tf']).toBe(resource(expected));
  });

  test.each([
    ['arithmetic', '  a = 60 * 60', at(['a'], 1), 'computed', /operator \*/],
    ['a function', '  a = upper("x")', at(['a'], 'Y'), 'computed', /upper\(\)/],
    ['an interpolated word', '  a = "${"x"}-y"', at(['a'], 'x2-y'), 'computed', /template/],
    ['a sensitive value', '  a = sensitive("x")', at(['a'], 'y'), 'secret', /sensitive/],
    [
      'a stand-in',
      '  a = "x"',
      { ...at(['a']), value: { kind: 'template', parts: ['a', ''], path: [] } },
      'secret',
      /secret/,
    ],
    ['code that has moved on', '  a = 2', at(['a'], 3, { was: 1 }), 'moved-on', /since the last apply/],
    ['code that has it', '  a = 3', at(['a'], 3, { was: 1 }), 'already', /already/],
    [
      'a switched block',
      '  dynamic "b" {\n    for_each = true ? [1] : []\n    content {}\n  }',
      at(['b', 0]),
      'computed',
      /condition/,
    ],
  ])('refuses %s', async (_, body, wanted, cause, reason) => {
    const { files, refused } = await patch({ 'main.tf': resource(body) }, [wanted]);
    expect(files).toEqual([]);
    expect(refused).toMatchObject([
      { cause, reason: expect.stringMatching(reason), location: { file: 'main.tf', line: 2 } },
    ]);
  });

  test('keeps a byte order mark and carriage returns', async () => {
    const windows = (body) => `\uFEFF${resource(body).replaceAll('\n', '\r\n')}`;
    const { after } = await patch({ 'main.tf': windows('  a = 1\n  b = 2') }, [at(['b']), at(['cc'], 'x\ny\n')]);
    expect(after['main.tf']).toBe(windows('  a  = 1\n  cc = "x\\ny\\n"'));
  });

  test('writes beside an override file, and into it', async () => {
    const files = { 'main.tf': resource('  a = 1'), 'override.tf': `# Set by hand.\n${resource('  b = 2')}` };
    const { after } = await patch(files, [at(['b'], 3), at(['c'], 4)]);
    expect(after).toEqual({
      'main.tf': resource('  a = 1\n  c = 4'),
      'override.tf': files['override.tf'].replace('2', '3'),
    });
  });

  test('changes a scalar in YAML, with quotes only where it needs them', async () => {
    const files = {
      'main.tf': resource('  a = yamldecode(file("a.yaml"))'),
      'a.yaml': 'x: 1 # c\nw: one\nz: two\nv: three\n',
    };
    const { after } = await patch(files, [
      at(['a', 'x'], 2),
      at(['a', 'w'], 'a.b'),
      at(['a', 'z'], 'no'),
      at(['a', 'v'], '${a}: b'),
    ]);
    expect(after['a.yaml']).toBe('x: 2 # c\nw: a.b\nz: "no"\nv: "${a}: b"\n');
  });

  test('says that it adds nothing to YAML, and removes nothing', async () => {
    const files = { 'main.tf': resource('  a = yamldecode(file("a.yaml"))'), 'a.yaml': 'x: 1\n' };
    const { refused } = await patch(files, [at(['a', 'y'], 2), at(['a', 'x'])]);
    expect(refused.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.stringContaining('adds or removes no')));
  });

  test("changes a JSON template's variable, and its literal lines", async () => {
    const files = {
      'main.tf': resource('  a = templatefile("a.json", { n = 1 })'),
      'a.json': '{\n  "x": ${n},\n  "y": "old"\n}\n',
    };
    const { after } = await patch(files, [at(['a', 'x'], 2), at(['a', 'y'], '${')]);
    expect(after).toEqual({
      'main.tf': files['main.tf'].replace('1', '2'),
      'a.json': files['a.json'].replace('old', () => '$${'),
    });
  });

  test('keeps the commas of a JSON file right', async () => {
    const files = { 'main.tf': resource('  a = file("a.json")'), 'a.json': '{\n\t"x": [\n\t\t1\n\t],\n\t"y": 2\n}' };
    const { after } = await patch(files, [at(['a', 'y']), at(['a', 'x', 1], { n: '${' })]);
    expect(after['a.json']).toBe('{\n\t"x": [\n\t\t1,\n\t\t{\n\t\t\t"n": "${"\n\t\t}\n\t]\n}');
  });

  test('changes the literal lines of a template, and no others', async () => {
    const files = { 'main.tf': resource('  a = templatefile("a.tftpl", { n = 1 })'), 'a.tftpl': 'x\nn=${n}\ny\n' };
    expect((await patch(files, [at(['a'], 'x\nn=1\n${z}\n')])).after['a.tftpl']).toBe('x\nn=${n}\n$${z}\n');
    const { refused } = await patch(files, [at(['a'], 'x\nn=2\ny\n')]);
    expect(refused).toMatchObject([{ cause: 'computed', location: { file: 'a.tftpl', line: 2 } }]);
  });

  test.each([
    ['an output needs', 'output "o" { value = var.m.x }', at(['a', 'x']), 'referred'],
    ['a validation refuses', '', at(['a', 'x'], 10), 'unsupported'],
  ])('leaves out only what %s', async (_, more, wanted, cause) => {
    const variable = 'variable "m" {\n  validation { condition = try(var.m.x, 0) < 10 }\n}\n';
    const files = {
      'main.tf': `${variable}${resource('  a = var.m')}${more}`,
      'terraform.tfvars': 'm = { x = 1, y = 2 }',
    };
    const { after, refused } = await patch(files, [wanted, at(['a', 'y'], 3)]);
    expect(refused).toMatchObject([{ id: '0', cause, location: { file: 'main.tf', line: more ? 7 : 2 } }]);
    expect(after['terraform.tfvars']).toBe('m = { x = 1, y = 3 }');
  });

  test('removes a key of for_each, and follows a loop to add an item', async () => {
    const main = (names, rules) =>
      `locals {\n  rules = [${rules}]\n}\n${resource(`  for_each = toset([${names}])\n  a        = { for rule in local.rules : rule.path => rule.to }`)}`;
    const rule = '{ path = "/a", to = "x" }';
    const { after } = await patch({ 'main.tf': main('"x", "y"', rule) }, [
      change('t.r["y"]', []),
      change('t.r["x"]', ['a', '/b'], 'y'),
    ]);
    expect(after['main.tf']).toBe(main('"x"', `${rule}, { path = "/b", to = "y" }`));
  });

  test('removes a resource only when nothing refers to it', async () => {
    const other = 'resource "t" "other" {}\n';
    expect((await patch({ 'main.tf': `${other}\n${resource('  a = 1')}` }, [at([])])).after['main.tf']).toBe(other);
    const { refused } = await patch({ 'main.tf': `${resource('  a = 1')}output "o" { value = t.r.id }\n` }, [at([])]);
    expect(refused).toMatchObject([{ cause: 'referred', location: { line: 4 } }]);
  });
});

describe('through a module', () => {
  const FILES = {
    'site/main.tf': `variable "origins" { type = map(object({ host = string, weight = optional(number, 100), note = optional(string) })) }
variable "ttl" { default = 60 }
variable "blocked" { default = [] }
resource "t" "r" {
  ttl  = var.ttl
  port = 443
  dynamic "backend" {
    for_each = var.origins
    content {
      name    = backend.key
      address = backend.value.host
      sni     = backend.value.host
      weight  = backend.value.weight
      note    = backend.value.note
    }
  }
  director { backends = keys(var.origins) }
  dynamic "entry" {
    for_each = var.blocked
    content {
      ip     = split("/", entry.value)[0]
      subnet = try(split("/", entry.value)[1], null)
    }
  }
}
`,
    'prod/main.tf': `variable "sites" {}
module "site" {
  source   = "../site"
  for_each = var.sites
  origins  = each.value.origins
  ttl      = try(each.value.ttl, 3600)
  blocked  = lookup(each.value, "blocked", [])
}
`,
    'prod/terraform.tfvars': `sites = {
  shop = {
    origins = { east = { host = "e", weight = 5, note = "n" }, west = { host = "w" } }
  }
  blog = {
    origins = { wp = { host = "p" } }
  }
}
`,
    'staging/main.tf': 'module "site" {\n  source  = "../site"\n  origins = {}\n}\n',
  };
  const [SHOP, BLOG] = ['shop', 'blog'].map((key) => `module.site["${key}"].t.r`);
  const shop = (path, value, more) => change(SHOP, path, value, more);
  const north = { name: 'north', address: 'n', sni: 'n', weight: 1 };
  const director = (member, value) => shop(['director', 'backends', { member }], value);

  test.each([
    ['a weight', [shop(['backend', named('east'), 'weight'], 9)], 'weight = 5', 'weight = 9'],
    ['an optional attribute', [shop(['backend', named('west'), 'weight'], 9)], '"w" }', '"w", weight = 9 }'],
    ['an unset attribute', [shop(['backend', named('east'), 'note'])], ', note = "n"', ''],
    ['a fallback', [shop(['ttl'], 5)], '"w" } }\n', '"w" } }\n    ttl     = 5\n'],
    [
      'one literal for two fields',
      ['address', 'sni'].map((name) => shop(['backend', named('east'), name], 'x')),
      '"e"',
      '"x"',
    ],
    [
      'a new element',
      [shop(['backend', named('north')], north, BLOCK), director('north', 'north')],
      '"w" }',
      '"w" }, north = { host = "n", weight = 1 }',
    ],
    ['a removed element', [shop(['backend', named('west')]), director('west')], ', west = { host = "w" }', ''],
    [
      'the first elements of a list that is split',
      [{ ip: '10.0.0.0', subnet: '8' }, { ip: '::1' }].map((entry) => shop(['entry', { having: entry }], entry, BLOCK)),
      '"w" } }\n',
      '"w" } }\n    blocked = ["10.0.0.0/8", "::1"]\n',
    ],
  ])('%s goes in the variables', async (_, changes, from, to) => {
    const { after, refused } = await patch(FILES, changes, 'prod');
    expect(refused).toEqual([]);
    expect(after).toEqual({ ...FILES, 'prod/terraform.tfvars': FILES['prod/terraform.tfvars'].replace(from, to) });
  });

  test("a provider's default is left out of a new element", async () => {
    const members = [
      ...Object.entries(north).map(([name, value]) => attribute(name, value)),
      { ...attribute('timeout', 5), isDefault: true },
    ];
    const { refused } = await patch(
      FILES,
      [{ ...shop(['backend', named('north')]), value: mapping(members), ...BLOCK }, director('north', 'north')],
      'prod',
    );
    expect(refused).toEqual([]);
  });

  test("a module's default gives way to an argument", async () => {
    const { after } = await patch(FILES, [change('module.site.t.r', ['ttl'], 5)], 'staging');
    expect(after).toEqual({
      ...FILES,
      'staging/main.tf': FILES['staging/main.tf'].replace('{}\n', '{}\n  ttl     = 5\n'),
    });
  });

  test('a shared value is refused, and the rest is kept', async () => {
    const { files, refused } = await patch(
      FILES,
      [shop(['port'], 80), shop(['ttl'], 5), shop(['backend', named('east'), 'sni'], 'x')],
      'prod',
    );
    expect(files.map(({ path }) => path)).toEqual(['prod/terraform.tfvars']);
    expect(refused.toSorted((a, b) => a.id - b.id)).toMatchObject([
      { id: '0', cause: 'shared', instances: [BLOG], location: { file: 'site/main.tf', line: 6 } },
      {
        id: '2',
        cause: 'shared',
        reason: expect.stringContaining('this resource'),
        location: { file: 'prod/terraform.tfvars', line: 3 },
      },
    ]);
  });

  test('instances that drifted alike share an edit, unless another root has it too', async () => {
    const wanted = [SHOP, BLOG].map((id) => ({ id, changes: [change(id, ['port'], 80)] }));
    const [prod, staging] = [await load(FILES, 'prod'), await load(FILES, 'staging')];
    expect(await patchCode(prod, wanted)).toMatchObject({
      files: [{ after: FILES['site/main.tf'].replace('443', '80') }],
      refused: [],
    });
    const { files, refused } = await patchCode(prod, wanted, { others: [staging] });
    expect(files).toEqual([]);
    expect(refused.map(({ instances }) => instances)).toEqual(Array(2).fill(['module.site.t.r (staging)']));
  });

  test('instances that drifted apart do not', async () => {
    const { files, refused } = await patch(FILES, [shop(['port'], 80), change(BLOG, ['port'], 81)], 'prod');
    expect([files, refused.map(({ cause }) => cause)]).toEqual([[], ['shared', 'shared']]);
  });

  test('an id is made wholly or not at all', async () => {
    const { files } = await patchCode(await load(FILES, 'prod'), [
      { id: 'both', changes: [shop(['ttl'], 5), shop(['port'], 80)] },
    ]);
    expect(files).toEqual([]);
  });

  test("a registry's module is not guessed at", async () => {
    const files = { 'main.tf': 'module "m" {\n  source = "acme/site/fastly"\n  ttl    = 1\n}\n' };
    const { refused } = await patch(files, [change('module.m.t.r', ['ttl'], 2)]);
    expect(refused).toMatchObject([
      { cause: 'computed', reason: expect.stringContaining('registry'), location: { line: 2 } },
    ]);
  });
});

test('imports are added once, under names that are free', async () => {
  const code = await load(
    { 'prod/main.tf': resource(''), 'prod/imports.tf': 'import {\n  to = t.old\n  id = "1"\n}' },
    'prod',
  );
  const blocks = [
    { to: 't.again', id: '1' },
    { to: 't.r', id: '${2}' },
  ];
  const { files, addresses } = await withImports(code, blocks);
  expect(addresses).toEqual(['t.r_2']);
  expect(files).toMatchObject([
    { path: 'prod/imports.tf', after: `${files[0].before}\n\nimport {\n  to = t.r_2\n  id = "$\${2}"\n}\n` },
  ]);
  expect(await withImports(await code.withChanges(files), blocks)).toEqual({ files: [], addresses: [] });
});
