// Patches to code in memory, and cases that both the quick tests and real Terraform check.
import fc from 'fast-check';
import { memoryTree } from '../../src/core/code/memory-tree.ts';
import { attribute, fromJson, list, mapping } from '../../src/core/codegen/syntax.ts';
import { patchCode } from '../../src/hcl/patch/patch-code.ts';
import { loadCode } from '../../src/hcl/trace/load.ts';
import { hostileText } from './code.ts';

export const load = (files, module = '') => loadCode(memoryTree(files), { module, varFiles: [] });

/** Each change is an id of its own. `after` has every file. */
export async function patch(files, changes, module = '') {
  const wanted = changes.map(({ was, ...change }, index) => ({
    id: String(index),
    changes: [change],
    recorded: was === undefined ? [] : [{ ...change, value: was }],
  }));
  const result = await patchCode(await load(files, module), wanted);
  return {
    ...result,
    after: { ...files, ...Object.fromEntries(result.files.map(({ path, after }) => [path, after])) },
  };
}

export function change(address, path, value, more = {}) {
  return { address, path, value: value === undefined ? undefined : fromJson(value), ...more };
}

export const FORMATTED = {
  'main.tf': `variable "sites" {}

locals {
  note = "«local»" # é
  n    = 1         # stays
}

resource "terraform_data" "it" {
  input = {
    quoted = "«quoted»" # first
    a      = local.note # second
    b      = var.sites.shop.name
    inline = { one = "«inline»", two = 2 }
    list   = ["x", "«list»"]
    tall = [
      "x",      # one
      "«tall»", # two
    ]
    hugging = [{
      name = "a"
      }, {
      name = "b"
    }]
    spelt = jsonencode({
      "rules" : [
        {
          "name" : "a"
        }
      ],
      "last" : 1
    })
    commas = {
      a    = 1,
      last = 2, # why
    }
    empty    = {}
    document = jsonencode({ text = "«encoded»" })
    json     = jsondecode(file("rules.json"))
    file     = file("main.vcl")
    heredoc  = <<-EOT
      «heredoc»
    EOT
  }
}

resource "terraform_data" "short" { input = "«short»" }
`,
  'terraform.tfvars': `sites = {
  shop = { name = "«tfvars»" } # the shop
  blog = { name = "blog" }     # the blog
}
`,
  'rules.json': '{\n    "text": "«json»",\n    "other": 1\n}\n',
  'main.vcl': '«file»',
};

/** The path of each value that is marked in `FORMATTED`. */
export const MARKED = {
  quoted: ['quoted'],
  local: ['a'],
  tfvars: ['b'],
  inline: ['inline', 'one'],
  list: ['list', 1],
  tall: ['tall', 1],
  encoded: ['document', 'text'],
  json: ['json', 'text'],
  file: ['file'],
  heredoc: ['heredoc'],
};

export const text = hostileText.filter((one) => one.isWellFormed()).map((one) => one.normalize());

const value = fc.oneof(
  text,
  fc.integer(),
  fc.array(text, { maxLength: 4 }).map(list),
  fc
    .tuple(text, text)
    .map(([key, item]) => mapping([attribute(`k${key}`.normalize(), item), attribute('n', list([mapping([])]))])),
);

/** Values that change, items that come and items that go, each in another place. */
export const mixedChanges = fc
  .tuple(
    fc.subarray(Object.values(MARKED)),
    fc.subarray([[], ['inline'], ['empty'], ['json'], ['document'], ['spelt'], ['commas'], ['hugging', 0]]),
    fc.subarray([
      ['inline', 'two'],
      ['json', 'other'],
      ['hugging', { having: { name: 'b' } }],
      ['spelt', 'last'],
      ['commas', 'last'],
      ['tall', { member: 'x' }],
    ]),
    fc.subarray([['hugging'], ['spelt', 'rules']]),
    fc.array(fc.tuple(text, value), { minLength: 10, maxLength: 10 }),
  )
  .map(([changed, grown, removed, extended, values]) => {
    const at = (path, value) => ({ address: 'terraform_data.it', path: ['input', ...path], value });
    const isShifted = (path) => path[0] === 'tall' && removed.some(([name]) => name === 'tall');
    return [
      ...changed.filter((path) => !isShifted(path)).map((path, index) => at(path, values[index][0])),
      ...grown.map((path, index) => at([...path, `new${values[index][0]}`.normalize()], values[index][1])),
      ...extended.map((path) =>
        at([...path, { having: { name: 'c' } }], mapping([attribute('name', 'c'), attribute('more', values[8][1])])),
      ),
      ...removed.map((path) => at(path, undefined)),
      { address: 'terraform_data.short', path: ['triggers_replace'], value: values[9][1] },
    ];
  });
