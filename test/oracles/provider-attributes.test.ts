// Holds the field tables to the providers' own lists of attributes, and to states that real providers wrote.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compare } from '../../src/core/diff/compare.ts';
import { Failure } from '../../src/core/failure.ts';
import { createMask } from '../../src/core/secrets/mask.ts';
import { notLiveIn } from '../../src/core/value/not-live.ts';
import { extractPlan } from '../../src/engine/review/extract-plan.ts';
import { extractResources } from '../../src/engine/states/extract-resources.ts';
import { readDocument } from '../../src/iac/read-document.ts';
import { fastly } from '../../src/providers/fastly/index.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { CORPUS, corpusJson } from '../support/files.ts';
import { attributePaths, specimenOf } from './specimens.ts';

/** A live value that is listed as not compared: the provider never reads it back, and it is meant to be changed live. */
const NOT_COMPARED = /^dynamicsnippet\.content$/;

const EXTRACTION = { stateName: 'state', providers: PROVIDERS, mask: createMask(new Uint8Array(32)), keys: {} };

async function resourceOf(provider, instance) {
  const document = { instances: [{ address: 'it', marks: [], ...instance }], warnings: [] };
  return (await extractResources(document, { ...EXTRACTION, providers: [provider] })).resources[0];
}

/** The attributes of supported types that can change without a trace, and that are not declared. */
async function passedOver(provider, tool) {
  const found = [];
  let walked = 0;
  const { resources } = corpusJson(`vendor/${provider.name}/provider-attributes.json`);
  for (const [type, schema] of Object.entries(resources)) {
    const read = (changed) => resourceOf(provider, specimenOf(type, schema, tool, changed));
    const before = await read();
    if (!before) continue;
    expect(before.fault, type).toBeUndefined();
    const isNotLive = notLiveIn(provider.notLive, type);
    const listed = (before.unknownAttributes ?? []).map((path) => path.filter((step) => step !== '*').join('.'));
    found.push(...listed.filter((name) => !NOT_COMPARED.test(name)).map((name) => `${type}: ${name} has no row`));
    for (const path of attributePaths(schema)) {
      walked++;
      if (NOT_COMPARED.test(path.join('.')) || path.some((_, end) => isNotLive(path.slice(0, end + 1)))) continue;
      const after = await read(path);
      expect(after.fault, `${type}: ${path}`).toBeUndefined();
      const { differences } = compare(provider.tableOf(before), before.fields, after.fields);
      if (after.key === before.key && differences.length === 0)
        found.push(`${type}: ${path.join('.')} is not compared`);
    }
  }
  expect(walked).toBeGreaterThan(100);
  return found;
}

describe.skipIf(!CORPUS)('every attribute of a supported type is compared, or declared not to be a live value', () => {
  for (const provider of PROVIDERS)
    test(`${provider.label} in Terraform`, async () => expect(await passedOver(provider, 'terraform')).toEqual([]));

  // azurerm's list has no Pulumi names.
  for (const provider of PROVIDERS.filter(({ name }) => name !== 'azure'))
    test(`${provider.label} in Pulumi`, async () => expect(await passedOver(provider, 'pulumi')).toEqual([]));

  test('a row that is read and never compared is found out', async () => {
    const tableOf = (resource) => ({ ...fastly.tableOf(resource), http3: { type: 'bool', uncompared: true } });
    expect(await passedOver({ ...fastly, tableOf }, 'terraform')).toEqual([
      'fastly_service_vcl: http3 is not compared',
    ]);
  });
});

test.skipIf(!CORPUS)('the states and plans that real providers wrote have no unknown attribute', async () => {
  const files = readdirSync(CORPUS, { recursive: true }).filter((name) =>
    /^(\w+\/real-provider|akamai\/plan-shapes|formats\/(terraform|pulumi))\/.*\.(tfstate|json)$/.test(name),
  );
  const unknown = new Set();
  let count = 0;
  for (const file of files) {
    const document = await readDocument(readFileSync(join(CORPUS, file))).catch((error) => {
      if (!(error instanceof Failure)) throw error;
    });
    if (!document) continue;
    const { resources } = await extractResources(document, EXTRACTION);
    const changes = document.intentions ? (await extractPlan(document, EXTRACTION)).changes : [];
    count += resources.length;
    for (const { type, unknownAttributes = [] } of [...resources, ...changes])
      for (const path of unknownAttributes) unknown.add(`${type}: ${path.join('.')} in ${file}`);
  }
  expect(count).toBeGreaterThan(100);
  expect([...unknown]).toEqual([]);
});
