import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

/** Text that survives minifying. Each must be in the static demo, so that none can go stale unnoticed. */
const MARKS = {
  msw: 'MOCK_ACTIVATE',
  'sql.js': 'sqlite3_open',
  'the proxy': 'There is no such route.',
  'the store': 'kysely_migration',
  'the engine': 'Driftline watches no such service.',
  'the Fastly simulator': 'You have exceeded your hourly rate limit.',
  'the Akamai simulator': 'This client may only read.',
  'the Front Door simulator': 'MissingApiVersionParameter',
};

function partsIn(build: string): string[] {
  const folder = fileURLToPath(new URL(`../../${build}`, import.meta.url));
  const scripts = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
  expect(scripts).not.toEqual([]);
  const code = scripts.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');
  return Object.keys(MARKS).filter((part) => code.includes(MARKS[part]));
}

test('what the static demo runs on is not in the normal page', () => {
  expect(partsIn('dist-demo')).toEqual(Object.keys(MARKS));
  expect(partsIn('dist/app')).toEqual([]);
});
