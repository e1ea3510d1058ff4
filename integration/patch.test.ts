// Real Terraform reads patched code: it is still formatted, and gives the wanted values.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { SEED } from '../test/support/code.ts';
import { FORMATTED, load, mixedChanges, patch } from '../test/support/patching.ts';
import { execute } from './azure/command.ts';

const PLANNED = 12;

test('patched code passes terraform fmt, and is planned as Driftline reads it', async () => {
  const prefix = process.env.TERRAFORM_PREFIX;
  if (!prefix) throw new Error('TERRAFORM_PREFIX is not set. Run `npm run test:integration`.');
  const top = await mkdtemp(join(tmpdir(), 'driftline-'));
  onTestFinished(() => rm(top, { recursive: true }));
  const env = { HOME: top, PATH: process.env.PATH, CHECKPOINT_DISABLE: '1', TF_CLI_ARGS: '-no-color', TF_INPUT: '0' };
  const terraform = (folder, ...args) => execute(join(prefix, 'bin/terraform'), args, { cwd: join(top, folder), env });

  const patched = [];
  for (const [index, changes] of [[], ...fc.sample(mixedChanges, { seed: SEED, numRuns: 200 })].entries()) {
    const { after, refused } = await patch(FORMATTED, changes);
    expect(refused).toEqual([]);
    await mkdir(join(top, String(index)));
    for (const [name, text] of Object.entries(after)) await writeFile(join(top, String(index), name), text);
    patched.push(after);
  }
  expect(await terraform('.', 'fmt', '-check', '-diff', '-recursive')).toMatchObject({
    stderr: '',
    stdout: '',
    exit: 0,
  });

  for (const [index, files] of patched.slice(0, PLANNED).entries()) {
    expect(await terraform(String(index), 'plan', '-out=plan')).toMatchObject({ exit: 0 });
    const planned = JSON.parse((await terraform(String(index), 'show', '-json', 'plan')).stdout).resource_changes[0];
    expect((await load(files)).valueAt(planned.address, ['input']).value).toEqual(planned.change.after.input);
  }
}, 120_000);
