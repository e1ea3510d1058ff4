import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/files.ts';

const ALLOWED = [
  ['src/core/diff', 'src/core/value/b.ts'],
  ['src/engine', 'src/core/b.ts'],
  ['src/engine/scan', 'src/providers/provider.ts'],
  ['src/sources/hosted', 'src/sources/http/b.ts'],
  ['src/sources/http', 'src/http/b.ts'],
  ['src/sources/s3', 'src/http/node/b.ts'],
  ['src/providers/azure/repair/a/b/c', 'src/providers/azure/api/b.ts'],
  ['src/providers/azure/repair/a/b/c', 'src/core/b.ts'],
  ['src/providers/new-cdn', 'src/providers/kit/repair/b.ts'],
  ['src/providers/kit', 'src/providers/provider.ts'],
  ['src/app/routes', 'src/app/features/fleet/b.ts'],
  ['src/app/features/service/past', 'src/app/features/service/timeline/b.ts'],
  ['src/app/features/new-feature', 'src/app/components/b.ts'],
  ['src/demo', 'mocks/demo/b.ts'],
  ['test/support', 'src/engine/b.ts'],
  ['mocks/fastly/routes', 'mocks/fastly/http/b.ts'],
];

const REFUSED = [
  ['src/core', 'src/engine/b.ts'],
  ['src/core', 'src/http/deeper/b.ts'],
  ['src/new-layer', 'src/engine/b.ts'],
  ['src/store', 'src/new-layer/b.ts'],
  ['src/http', 'src/http/node/b.ts'],
  ['src/http', 'src/sources/http/b.ts'],
  ['src/sources/http', 'src/api/b.ts'],
  ['src/providers', 'src/api/b.ts'],
  ['src/providers/azure', 'src/api/b.ts'],
  ['src/providers/azure/api', 'src/api/b.ts'],
  ['src/providers/azure/repair/a/b/c', 'src/api/b.ts'],
  ['src/providers/azure', 'src/http/node/b.ts'],
  ['src/providers/azure', 'src/providers/fastly/b.ts'],
  ['src/providers/azure', 'src/providers/new-cdn/b.ts'],
  ['src/providers/azure', 'src/providers/registry.ts'],
  ['src/providers/kit/repair', 'src/providers/new-cdn/b.ts'],
  ['src/engine', 'src/providers/kit/b.ts'],
  ['src/engine', 'src/providers/fastly/b.ts'],
  ['src/engine', 'test/support/b.ts'],
  ['src/cli', 'src/providers/fastly/b.ts'],
  ['src/app/features/fleet', 'src/store/b.ts'],
  ['src/app/features/fleet', 'src/app/features/new-feature/b.ts'],
  ['src/app/features/service/past', 'src/app/features/holds/b.ts'],
  ['src/app/features/fleet', 'src/app/routes/b.ts'],
  ['src/app/lib', 'src/app/features/fleet/b.ts'],
  ['src/app/components/diff', 'src/app/features/fleet/b.ts'],
  ['mocks/fastly', 'src/core/b.ts'],
];

const importOf = (target) => `import { other } from '${target}';\n\nexport const one = other;\n`;

/** Lints a scratch project that has this one's configuration. Answers with each complaint, as "file rule". */
function lint(files: Record<string, string>): string[] {
  // As in a container, the project is itself under a folder called src.
  const cwd = join(temporaryFolder(), 'src/app');
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  for (const file of ['biome.json', 'import-rules.grit']) copyFileSync(file, join(cwd, file));
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const args = [biome, 'lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none', '.'];
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  const complaints = stdout.matchAll(/^::error title=(?:.*?\/)?(\w+),file=(.*?),/gm);
  return [...complaints].map(([, rule, file]) => `${relative(cwd, resolve(cwd, file))} ${rule}`).sort();
}

test('the linter refuses each import that crosses a boundary, and no other', () => {
  const filesOf = (imports, name) =>
    imports.map(([folder, target], index) => {
      const path = relative(folder, target);
      return [`${folder}/${name}-${index}.ts`, importOf(path.startsWith('.') ? path : `./${path}`)];
    });
  const refused = filesOf(REFUSED, 'refused');
  const complaints = lint(Object.fromEntries([...filesOf(ALLOWED, 'allowed'), ...refused]));
  expect(complaints).toEqual(refused.map(([file]) => `${file} plugin`).sort());
});

test.each([
  "import type { B } from '../engine/b.ts';\n\nexport type A = B;\n",
  "export type A = import('../engine/b.ts').B;\n",
  "export * from '../engine/b.ts';\n",
  "import '../engine/b.ts';\n",
  "export const later = import('../engine/b.ts');\n",
])('core cannot say %j', (text) => {
  expect(lint({ 'src/core/a.ts': text })).toEqual(['src/core/a.ts plugin']);
});

test('a unit test may use a simulator, and nothing from test/', () => {
  const files = {
    'src/core/a.test.ts': importOf('../../mocks/b.ts'),
    'src/core/b.test.ts': importOf('../../test/b.ts'),
  };
  expect(lint(files)).toEqual(['src/core/b.test.ts plugin']);
});

test('the linter refuses Node in the engine, and a cycle', () => {
  const files = {
    'src/core/a.ts': importOf('./b.ts'),
    'src/core/b.ts': importOf('./a.ts'),
    'src/engine/a.ts': importOf('node:fs'),
  };
  expect(lint(files)).toEqual([
    'src/core/a.ts noImportCycles',
    'src/core/b.ts noImportCycles',
    'src/engine/a.ts noNodejsModules',
  ]);
});
