// What is particular to a CDN comes from its provider as data, so that a new CDN needs no change elsewhere.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { PROVIDERS } from '../../src/providers/registry.ts';

const NAME = `(?:${PROVIDERS.flatMap(({ name, label }) => [name, label]).join('|')})`;
const COMMENT = /\/\*\*[\s\S]*?\*\/|(?<=^|\s)\/\/ .*/gm;
const TESTS_OF_A_NAME = [
  // A string that is the name, or a rule's id or a service's key that begins with it.
  `['"\`]${NAME}(?:['"\`/]|:\\S)`,
  // A key of a table, or a look-up in one.
  `(?:^|[{,])\\s*${NAME}:`,
  `\\w\\??\\.${NAME}\\b(?![.-])`,
  // A regular expression that begins with it.
  `[\\s(]/[(^?:]*${NAME}\\b`,
].map((pattern) => new RegExp(pattern));

const linesThatTestAName = (code) =>
  code
    .replace(COMMENT, '')
    .split('\n')
    .filter((line) => TESTS_OF_A_NAME.some((pattern) => pattern.test(line)));

const linesIn = (files, find) =>
  files.flatMap((file) => find(readFileSync(file, 'utf8')).map((line) => `${file}: ${line.trim()}`));

test("no CDN's name is tested outside its provider and the demo", () => {
  const ignore = ['**/*.test.*', 'src/demo', ...PROVIDERS.map(({ name }) => `src/providers/${name}`)];
  const files = globSync('src/**/*.{ts,tsx}', { ignore });
  expect(files).toContain('src/providers/provider.ts');
  expect(linesIn(files, linesThatTestAName)).toEqual([]);
});

test("the page reads no named part of a step's intent", () => {
  const files = globSync('src/app/**/*.{ts,tsx}', { ignore: '**/*.test.*' });
  expect(linesIn(files, (code) => code.replace(COMMENT, '').match(/\bintent(\??\.\w+|\['.*)/g) ?? [])).toEqual([]);
});

test.each([
  "if (provider !== 'akamai') return;",
  "case 'Front Door':",
  "rule.startsWith('fastly/')",
  "key.startsWith('fastly:')",
  'const HELP = { azure: 1 };',
  'return HELP.azure;',
  'return /^(fastly|akamai)/.test(key);',
])('%s is noticed', (code) => expect(linesThatTestAName(code)).toEqual([code]));

test.each(["type === 'azure-blob'", "// Such as 'fastly'."])('%s is not', (code) =>
  expect(linesThatTestAName(code)).toEqual([]),
);
