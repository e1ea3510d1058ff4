import { memoryTree } from '../../src/core/code/memory-tree.ts';
import { fromJson } from '../../src/core/codegen/syntax.ts';
import { patchCode } from '../../src/hcl/patch/patch-code.ts';
import { loadCode } from '../../src/hcl/trace/load.ts';
import { atMost, type Figure, inTurn, median, msFor, noted } from '../rig/figures.ts';

const ROOT = `
variable "items" {}
variable "entries" {}
variable "shared" {}
resource "lists" "a" {
  items  = var.items
  shared = var.shared
  dynamic "entry" {
    for_each = var.entries
    content { ip = entry.value.ip }
  }
}
resource "lists" "b" { shared = var.shared }
`;

export async function patch(): Promise<Figure[]> {
  const [small, large] = [await measure(1000), await measure(5000)];
  return [
    noted('1,000 changes patched and verified, a fifth of them refused', small, 'ms'),
    noted('5,000 changes', large, 'ms'),
    atMost(7.5, 'Five times the changes take', large / small, 'times as long'),
  ];
}

async function measure(count: number): Promise<number> {
  const names = Array.from({ length: count / 5 }, (_, index) => `n${index}`);
  const lines = (line: (name: string) => string): string => names.map((name) => `  ${line(name)}\n`).join('');
  const items = lines((name) => `${name} = "old"`);
  const tree = memoryTree({
    'main.tf': ROOT,
    'terraform.tfvars': `items = {\n${items}}\nshared = {\n${items}}\nentries = [\n${lines((name) => `{ ip = "${name}" },`)}]\n`,
  });
  const wanted = names
    .flatMap((name) => [
      { path: ['items', name], value: 'new' },
      { path: ['items', `${name}-new`], value: 'new' },
      { path: ['entry', { having: { ip: name } }] },
      { path: ['entry', { having: { ip: `${name}-new` } }], value: fromJson({ ip: `${name}-new` }), isBlock: true },
      { path: ['shared', name], value: 'new' },
    ])
    .map((change, index) => ({ id: String(index), changes: [{ address: 'lists.a', ...change }] }));
  const loaded = await loadCode(tree, { module: '.', varFiles: [] });
  const patchAll = async (): Promise<void> => {
    const { refused } = await patchCode(loaded, wanted);
    if (refused.length !== names.length) throw new Error(`${refused.length} changes were refused.`);
  };
  return median(await inTurn(3, () => msFor(patchAll)));
}
