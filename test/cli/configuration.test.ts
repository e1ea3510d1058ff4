import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfiguration } from '../../src/cli/config/files.ts';
import { parseConfiguration } from '../../src/cli/config/parse.ts';
import { jsonSchema } from '../../src/cli/config/schema.ts';
import { wire } from '../../src/cli/config/wiring.ts';
import { temporaryFolder } from '../support/files.ts';

const CLEAN = `sources:
  - type: s3
    bucket: states
connections:
  - provider: fastly
    token: { env: PROD_KEY }
    interval: 2m
standby: ['*-green']
ignore:
  - path: backend > * > weight
`;

test.each(
  Object.entries({
    'a byte order mark and CRLF': Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`),
    'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    'a path copied from the page': CLEAN.replaceAll('>', '›'),
    'a document marker and comments': `---\n# ours\n${CLEAN}`,
  }),
)('a file with %s reads as the clean one', (_, content) => {
  const path = join(temporaryFolder(), 'driftline.yaml');
  writeFileSync(path, content);
  expect(loadConfiguration(path).configuration).toEqual({
    sources: [{ type: 's3', bucket: 'states' }],
    connections: [{ provider: 'fastly', token: { env: 'PROD_KEY' }, interval: 120_000 }],
    standby: ['*-green'],
    ignore: [{ path: ['backend', '*', 'weight'] }],
  });
});

test.each([
  [/^f:3: sources\[0\]\.buckit is not a key.*bucket/m, 'bucket', 'buckit'],
  [/^f:2: sources\[0\]\.bucket is missing/, '    bucket: states\n', ''],
  [/^f:2: sources\[0\]\.type must be one of .*gcs/, 's3', 'SECRET'],
  [/^f:3: sources\[0\]\.bucket must be text/, 'states', '2026'],
  [/^f:5: sources\[0\]\.prefix cannot be used with key/, 'states', 'states\n    key: a\n    prefix: b'],
  [/^f:6: connections\[0\]\.token must say where the secret is/, '{ env: PROD_KEY }', 'SECRET'],
  [/^f:7: connections\[0\]\.interval must be a duration/, '2m', '120'],
  [/^f:7: connections\[0\]\.allow_repairs must be true or false/, 'interval: 2m', 'allow_repairs: no'],
  [/^f:8: connections\[1\] needs a name of its own/, '2m', '2m\n  - provider: fastly'],
  [/^f:8: A value that starts with \* must be in quotes/, "['*-green']", '[*-green]'],
  [/^f:8: Use straight quotes/, "'*-green'", '“shop”'],
  [/^f:10: ignore\[0\]\.path must be names joined by/, 'backend > * > weight', 'backend.east.weight'],
  [/^f:3: .*spaces, not tabs/, '    bucket', '\tbucket'],
  [/^f:9: .*twice/, 'ignore:', 'standby: [SECRET]\nignore:'],
])('a mistake gives its line and key, and no value: %s', (message, written, mistake) => {
  const parse = () => parseConfiguration(CLEAN.replace(written, mistake), 'f');
  expect(parse).toThrow(message);
  expect(parse).not.toThrow(/SECRET/);
});

test('an empty file, or a section with nothing in it, means the defaults', () => {
  expect([parseConfiguration('# later', 'f'), parseConfiguration('ignore:', 'f')]).toEqual([{}, { ignore: null }]);
});

test("a connection with its own token does not borrow the environment's repair token", () => {
  const ambient = {
    PROD_KEY: 'prod',
    FASTLY_API_TOKEN: 'other',
    DRIFTLINE_FASTLY_REPAIR_KEY: 'other',
    FASTLY_API_URL: 'https://proxy.invalid',
  };
  const [connection] = wire({ folder: '.', configuration: parseConfiguration(CLEAN, 'f') }, [], ambient).connections;
  expect(connection.environment()).toEqual({
    PROD_KEY: 'prod',
    FASTLY_API_KEY: 'prod',
    FASTLY_API_URL: 'https://proxy.invalid',
  });
});

test('the JSON Schema describes every kind of source and connection', () => {
  const schema = JSON.stringify(jsonSchema());
  for (const key of ['dynamodb_table', 'container_name', 'organization', 'repair_token', 'standby'])
    expect(schema).toContain(`"${key}":`);
});
