import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/files.ts';

/** Lints a scratch project that has this one's configuration and the given imports. */
function lint(imports) {
  const cwd = temporaryFolder();
  copyFileSync('biome.json', join(cwd, 'biome.json'));
  for (const [file, target] of Object.entries(imports)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), `import { other } from '${target}';\n\nexport const one = other;\n`);
  }
  const args = [resolve('node_modules/@biomejs/biome/bin/biome'), 'lint', '--vcs-enabled=false', '--colors=off', '.'];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  return { status, stderr };
}

test.each([
  ['noRestrictedImports', { 'src/core/a.ts': '../engine/b.ts' }],
  ['noRestrictedImports', { 'src/app/features/fleet/a.ts': '../../../store/b.ts' }],
  ['noRestrictedImports', { 'src/providers/azure/a.ts': '../fastly/b.ts' }],
  ['noRestrictedImports', { 'mocks/fastly/a.ts': '../../src/core/b.ts' }],
  ['noNodejsModules', { 'src/engine/a.ts': 'node:fs' }],
  ['noImportCycles', { 'src/core/a.ts': './b.ts', 'src/core/b.ts': './a.ts' }],
])('the linter fails with %s on %o', (rule, imports) => {
  expect(lint(imports)).toEqual({ status: 1, stderr: expect.stringContaining(rule) });
});

test('the linter passes an import that points towards core', () => {
  expect(lint({ 'src/engine/a.ts': '../core/b.ts' }).status).toBe(0);
});
