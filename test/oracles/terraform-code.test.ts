import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { memoryTree } from '../../src/core/code/memory-tree.ts';
import { loadCode } from '../../src/hcl/trace/load.ts';
import { FILES, labelOf, ROOT, UNKNOWN } from './terraform-code.ts';

it('evaluates code to the values that real Terraform planned for it', async () => {
  const record = readFileSync(new URL('../fixtures/terraform-code.jsonl', import.meta.url), 'utf8');
  const planned = Object.fromEntries(
    record
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
  const code = await loadCode(memoryTree(FILES), ROOT);
  const evaluated = [...code.instances.keys()].map((address) => {
    const input = code.valueAt(address, ['input']);
    return [labelOf(address), input.status === 'known' ? input.value : input.status];
  });
  expect(Object.fromEntries(evaluated)).toEqual({
    ...planned,
    ...Object.fromEntries(UNKNOWN.map((text) => [text, 'unknown'])),
  });
});
