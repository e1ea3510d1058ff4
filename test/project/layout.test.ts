// Where tests live. That a unit test needs nothing from test/ is one of the linter's import rules.
import { readdirSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { PROVIDERS } from '../../src/providers/registry.ts';

const CDNS = PROVIDERS.map(({ name }) => name);

test('every test is in a place that a test command runs', () => {
  const places = [
    '{src,mocks}/**/*.test.{ts,tsx}',
    'test/contract/families/*.test.ts',
    'test/{contract,conformance,faults,oracles,hcl,engine,cli,project}/*.test.ts',
    ...CDNS.map((cdn) => `test/providers/${cdn}/*.test.ts`),
    'e2e/*.spec.ts',
    'integration/*.test.ts',
  ];
  expect(globSync('**/*.{test,spec}.*', { ignore: ['**/node_modules', ...places] })).toEqual([]);
});

test("a CDN's own support files are with its tests", () => {
  expect(readdirSync('test/support').filter((file) => CDNS.some((cdn) => file.includes(cdn)))).toEqual([]);
});
