import { expect, test } from 'vitest';
import { createMask } from '../../core/secrets/mask.ts';
import { group } from '../../core/value/value.ts';
import { codeMasker } from './code-secrets.ts';

const mask = createMask(new Uint8Array(32));
const VARIABLES = 'variable "dd" {\n  description = "For logs"\n  default = "hush"\n  sensitive = true\n}\n';

function masked(text: string, inState: string[] = []): string {
  const resources = [{ fields: group(inState.map((secret) => [secret, mask(secret)])) }];
  return codeMasker({
    codes: ['', VARIABLES].map((text) => ({ files: new Map([['v.tf', { path: 'v.tf', text }]]) })),
    resources,
    mask,
  })(text);
}

test.each([
  ["a sensitive variable's default", VARIABLES, []],
  ['its value', 'ttl = 5\ndd = {\n  eu = "hush"\n}\nname = "shop"\n', []],
  ['its value in a module call', 'module "logs" {\n  dd = "hush"\n}\n', []],
  ['its value of several lines there', 'module "logs" {\n  dd = {\n    eu = "hush"\n  }\n}\n', []],
  ['its value in a heredoc there', 'module "logs" {\n  dd = <<EOT\nhush\nEOT\n}\n', []],
  ['its value in JSON', '{ "dd": "hush", "name": "shop" }', []],
  ['a variable whose name says secret', 'variable "api_token" { default = "hush" }\n', []],
  ['what is marked', 'a = sensitive("hush")\n', []],
  ['what state holds as a secret', 'value = "hush now"\n', ['hush now']],
  ['a list that it does', 'values = [\n  "hush2",\n  "hush1",\n]\n', ['hush1\nhush2']],
  ['a heredoc that it does', 'a = <<EOT\nhush one\nhush two\nEOT\n', ['hush one\nhush two\n']],
  ['VCL in a string', 'content = "if (x) {\\n set bereq.http.X-Edge = \\"hush1\\";\\n}"\n', []],
  ['a key of several lines', '-----BEGIN PRIVATE KEY-----\nhush\nhush\n-----END PRIVATE KEY-----\n', []],
])('%s is masked, and every line stays in its place', (_, text, inState) => {
  const shown = masked(text, inState);
  expect(shown).not.toContain('hush');
  expect(shown.split('\n')).toHaveLength(text.split('\n').length);
});

test('the rest stays readable', () => {
  expect(masked(VARIABLES)).toContain('"For logs"');
  expect(masked('dd = "hush"\nname = "shop"\n')).toMatch(/^dd = "‹secret \w{8}›"\nname = "shop"\n$/);
});

test('a small number is not taken for the header that has the same value', () => {
  expect(masked('weight = 5\nssl = true\nsource = "5"\n', ['5', 'true'])).toMatch(
    /^weight = 5\nssl = true\nsource = "‹secret \w{8}›"\n$/,
  );
});

test('a row of strings that is no list is read once', () => {
  const text = `[ ${'"a" '.repeat(60)}x`;
  expect(masked(text)).toBe(text);
});
