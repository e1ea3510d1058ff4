// Records what real Terraform plans for the repository that the evaluator is held to. `-u` writes the record anew.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { FILES, labelOf, ROOT } from '../test/oracles/terraform-code.ts';
import { temporaryFolder } from '../test/support/files.ts';

it('plans the values that are on record', async () => {
  const top = temporaryFolder();
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), text);
  }
  const terraform = (...args: string[]): string =>
    execFileSync(join(process.env.TERRAFORM_PREFIX ?? '', 'bin/terraform'), args, {
      cwd: join(top, ROOT.module),
      env: { HOME: top, CHECKPOINT_DISABLE: '1', TF_CLI_ARGS: '-no-color' },
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    });
  terraform('init');
  terraform('plan', '-out=plan', ...ROOT.varFiles.map((path) => `-var-file=${join(top, path)}`));
  const { resource_changes: changes } = JSON.parse(terraform('show', '-json', 'plan'));
  const lines = changes.map(({ address, change }) => `${JSON.stringify([labelOf(address), change.after.input])}\n`);
  await expect(lines.sort().join('')).toMatchFileSnapshot('../test/fixtures/terraform-code.jsonl');
});
