// The parser's thread, which only the built command has.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { stateResource } from '../../mocks/fastly/terraform.ts';
import { createWorkerParser, passphrasesIn } from '../../src/cli/parser.ts';
import { Failure } from '../../src/core/failure.ts';
import { MEGABYTE } from '../../src/core/limits.ts';
import { Unfinished } from '../../src/iac/unfinished.ts';
import { temporaryFolder } from '../support/files.ts';

const SLOW = 120_000;

function parser(options = {}) {
  const { parse, close } = createWorkerParser({
    script: new URL('../../dist/cli/parser-worker.js', import.meta.url),
    ...options,
  });
  onTestFinished(close);
  return (bytes) => parse({ bytes, stateName: 's', digestKey: new Uint8Array(32), passphrases: {} });
}

function stateOf(count, attributes) {
  const resource = JSON.stringify(stateResource('fastly_service_vcl', { id: 'one', ...attributes }));
  return Buffer.from(`{"version":4,"resources":[${Array(count).fill(resource).join()}]}`);
}

test('a state of nearly 200 MB loads without stalling this thread', { tags: 'long', timeout: SLOW }, async () => {
  const bytes = stateOf(9900, { vcl: [{ name: 'main', content: '#'.repeat(20_800) }] });
  expect(bytes.length / MEGABYTE).toBeGreaterThan(195);
  const delay = monitorEventLoopDelay();
  delay.enable();
  const { resources } = await parser()(bytes);
  delay.disable();
  expect(resources).toHaveLength(9900);
  expect(delay.max / 1e6).toBeLessThan(750);
});

test('refusals keep their kind across threads, and the parser carries on', {
  tags: 'long',
  timeout: SLOW,
}, async () => {
  const parse = parser();
  const state = stateOf(20_000, {});
  const bomb = Buffer.concat(Array(200).fill(gzipSync(Buffer.alloc(20 * MEGABYTE, ' '))));
  await expect(parse(new Uint8Array(200 * MEGABYTE + 1))).rejects.toThrow(/200 MB/);
  await expect(parse(bomb)).rejects.toThrow(/200 MB/);
  await expect(parse(Buffer.from(`{"a":${'['.repeat(5e6)}`))).rejects.toThrow(/nested deeper/);
  await expect(parse(Buffer.from(`{"a":[${'{},'.repeat(7e6)}{}]}`))).rejects.toThrow(/million values/);
  await expect(parse(state.subarray(0, -1))).rejects.toThrow(Unfinished);
  const twice = await Promise.all([parse(state), parse(state)]);
  expect(twice.map(({ resources }) => resources.length)).toEqual([20_000, 20_000]);
});

test('running out of memory is a failure of that state alone', { timeout: SLOW }, async () => {
  const parse = parser({ heapMb: 48 });
  const error = await parse(stateOf(50_000, {})).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Failure);
  expect(error.message).toMatch(/48 MB of memory/);
  expect((await parse(gzipSync(stateOf(1, {})))).resources).toHaveLength(1);
});

test("Pulumi's passphrase may be empty, or in a file", () => {
  const file = join(temporaryFolder(), 'passphrase');
  expect(() => passphrasesIn({ PULUMI_CONFIG_PASSPHRASE_FILE: file })).toThrow(/PULUMI_CONFIG_PASSPHRASE_FILE/);
  writeFileSync(file, 'from a file\r\n');
  expect(passphrasesIn({ PULUMI_CONFIG_PASSPHRASE_FILE: file }).pulumi).toBe('from a file');
  expect(passphrasesIn({ PULUMI_CONFIG_PASSPHRASE: '', PULUMI_CONFIG_PASSPHRASE_FILE: file }).pulumi).toBe('');
});
