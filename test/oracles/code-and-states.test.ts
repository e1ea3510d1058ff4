// Whatever the evaluator calls known must be what real Terraform put in the state that it made from that code.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { memoryTree } from '../../src/core/code/memory-tree.ts';
import type { Traced } from '../../src/hcl/evaluate/traced.ts';
import { loadCode } from '../../src/hcl/trace/load.ts';
import { terraformAddress } from '../../src/iac/terraform/address.ts';
import { CORPUS } from '../support/files.ts';

function filesUnder(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/\.(json|tfstate)$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

/** Without the provider's schema, any list may be a set, and any scalar may have been converted. */
function agrees(value: Traced, recorded: unknown): boolean {
  if (value.kind === 'unknown') return true;
  if (value.kind === 'scalar') return value.value === null || String(value.value) === String(recorded);
  if (value.kind === 'map') return [...value.entries].every(([name, each]) => agrees(each, Object(recorded)[name]));
  if (!Array.isArray(recorded) || recorded.length !== value.items.length) return false;
  return value.items.every((item) => recorded.some((each) => agrees(item, each)));
}

function leavesOf(value: Traced): Traced[] {
  if (value.kind === 'list') return value.items.flatMap(leavesOf);
  return value.kind === 'map' ? [...value.entries.values()].flatMap(leavesOf) : [value];
}

describe.skipIf(!CORPUS)('code against the state that Terraform made from it', () => {
  it.each([
    ['fastly/real-provider/estate/code', 'envs/prod', '../compute-log-deleted/terraform.tfstate'],
    ['azure/real-provider', '.', 'terraform.tfstate'],
    ['azure/real-provider/v3.62.1', '.', 'terraform.tfstate'],
    ['azure/real-provider/large', '.', 'terraform.tfstate'],
    ['cloudfront/real-provider', '.', 'terraform.tfstate'],
  ])('%s', async (name, root, stateFile) => {
    const folder = join(CORPUS ?? '', name);
    const code = await loadCode(memoryTree(filesUnder(folder)), { module: root, varFiles: [] });
    const { resources } = JSON.parse(readFileSync(join(folder, stateFile), 'utf8'));
    const recorded = new Map<string, Record<string, unknown>>();
    for (const { module, mode, type, name, instances } of resources) {
      for (const { index_key: key, attributes } of instances) {
        recorded.set(
          terraformAddress({ module, type: mode === 'data' ? `data.${type}` : type, name, key }),
          attributes,
        );
      }
    }
    expect([...code.instances.keys()].sort()).toEqual([...recorded.keys()].sort());

    const disagreements = [...code.instances].flatMap(([address, { value }]) =>
      [...value.entries]
        .filter(([key, each]) => !agrees(each, recorded.get(address)?.[key]))
        .map(([key]) => `${address}.${key}`),
    );
    expect(disagreements).toEqual([]);
    const leaves = [...code.instances.values()].flatMap(({ value }) => leavesOf(value));
    expect(leaves.filter(({ kind }) => kind === 'unknown').length).toBeLessThan(leaves.length / 3);
  });
});
