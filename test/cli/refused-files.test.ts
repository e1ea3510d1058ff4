import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readBackup } from '../../src/cli/backup-file.ts';
import { loadConfiguration } from '../../src/cli/config/files.ts';
import { openStore, storageAt } from '../../src/cli/storage.ts';
import { readDocument } from '../../src/iac/read-document.ts';
import { FORMAT, requireKnownFormat } from '../../src/store/migrations.ts';
import { temporaryFolder } from '../support/files.ts';

const bytesOf = (content) =>
  Buffer.isBuffer(content) ? content : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));

function fileWith(content, name = 'file') {
  const folder = join(temporaryFolder(), 'data');
  mkdirSync(folder);
  writeFileSync(join(folder, name), bytesOf(content));
  return join(folder, name);
}

test.each([
  ['has version 5', { version: 5, deployment: {} }],
  ['has no version', { latest: {} }],
  ['has something other than a number as its version', { version: 'SECRET', deployment: {} }],
  ['format_version "2.0"', { format_version: '2.0', planned_values: {} }],
  ['encryption_version "v1"', { encrypted_data: '', encryption_version: 'v1' }],
  ['key service (aws_kms)', { encrypted_data: '', encryption_version: 'v0', meta: { 'key_provider.aws_kms.a': '' } }],
  ['a version 4 Terraform state, but is damaged: resources', { version: 4, resources: 1 }],
  ['a Pulumi stack export, but is damaged', { version: 3, deployment: 1 }],
  ['an object with 3 keys, such as apiVersion, kind.', { apiVersion: 1, kind: 'SECRET', SECRET: 1 }],
  ['it is a JSON list', '["SECRET"]'],
  ['it is YAML', 'resources:\n  - SECRET'],
  ['it is encrypted with age', 'age-encryption.org/v1\nSECRET'],
  ['it is xz data', Buffer.from('\xfd7zXZ\0', 'latin1')],
  ['it is UTF-16 without a byte order mark', Buffer.from('{"version": 4}', 'utf16le')],
])('the refusal of a state or a plan says: %s', async (found, content) => {
  const message = await readDocument(bytesOf(content)).catch(String);
  expect(message).toContain(found);
  expect(message).not.toContain('SECRET');
});

test.each([
  ['file:1: The file has version 2, and this release reads version 1.', 'version: 2\nestates: []'],
  ['The file must be keys with values. It is a list.', '- type: s3'],
  ['It is text in an encoding other than UTF-8', Buffer.from('# café\n', 'latin1')],
])('the refusal of a configuration says: %s', (found, content) => {
  expect(() => loadConfiguration(fileWith(content))).toThrow(found);
});

test.each([
  ['a backup with version 2', gzipSync('{"driftlineBackup":2}\n')],
  ["lacks a backup's header", gzipSync('{"version":4}\n')],
  ['is cut short', gzipSync('{"driftlineBackup":1}\n').subarray(0, 15)],
  ['it is a SQLite database', 'SQLite format 3\0'],
])('the refusal of a backup says: %s', (found, content) =>
  expect(readBackup(fileWith(content))).rejects.toThrow(found),
);

test('the refusal of a store names its format, or what the file is instead', async () => {
  expect(() => requireKnownFormat(99, 'The store')).toThrow(`format 99, and this release reads up to ${FORMAT}`);
  const folder = join(fileWith(gzipSync('a backup'), 'driftline.db'), '..');
  await expect(openStore(storageAt(folder, {}))).rejects.toThrow('is gzipped data, not a SQLite database');
});
