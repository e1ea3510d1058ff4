// azure-native and azapi record ARM's own objects, in which a property can be new at any depth.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planDocument } from '../../../mocks/shared/plan-document.ts';
import { createMask } from '../../../src/core/secrets/mask.ts';
import { extractResources } from '../../../src/engine/states/extract-resources.ts';
import { PROVIDERS } from '../../../src/providers/registry.ts';
import { CORPUS, corpusJson } from '../../support/files.ts';
import { blockersOf, previewOf, resource, review } from '../../support/review.ts';

const ID = '/subscriptions/s/resourceGroups/g/providers/Microsoft.Cdn/profiles/p/ruleSets/s/rules/r';
const NATIVE = 'azure-native:cdn:Rule';

const rule = (novelty) => ({
  order: 1,
  actions: ['X-One', 'X-Two'].map((headerName) => ({
    name: 'ModifyResponseHeader',
    parameters: { typeName: 'DeliveryRuleHeaderActionParameters', headerAction: 'Delete', headerName, novelty },
  })),
});

async function unknownIn(instance) {
  const document = { instances: [{ address: 'it', marks: [], ...instance }], warnings: [] };
  const mask = createMask(new Uint8Array(32));
  const { resources } = await extractResources(document, { stateName: 'state', providers: PROVIDERS, mask, keys: {} });
  return resources.flatMap(({ unknownAttributes = [] }) => unknownAttributes.map((path) => path.join('.')));
}

const native = (attributes) => ({ type: NATIVE, attributes, pulumi: { inputs: {}, ignoreChanges: [] } });
const azapi = (properties, more) => ({ id: ID, body: { properties }, schema_validation_enabled: true, ...more });

test('a new property is listed once, without the keys inside it', async () => {
  const properties = rule({ planted: 'planted' });
  expect(await unknownIn(native({ id: ID, provisioningState: 'Succeeded', ...properties }))).toEqual([
    'actions.*.parameters.novelty',
  ]);
  const attributes = azapi(properties, { identity: [{ type: 'SystemAssigned' }] });
  expect(await unknownIn({ type: 'azapi_resource', attributes })).toEqual([
    'body.actions.*.parameters.novelty',
    'identity',
  ]);
});

test('a plan that changes its value is not clear', async () => {
  const plan = (...sides) => planDocument(...sides.map((one) => [resource('azapi_resource', azapi(one))]));
  const preview = (old, inputs) => previewOf({ op: 'update', type: NATIVE, id: ID, old, inputs });
  for (const documentOf of [plan, preview]) {
    expect(blockersOf(await review(documentOf(rule('a'), rule('b'))))).toEqual([expect.stringContaining('novelty')]);
    expect(blockersOf(await review(documentOf(rule('a'), { ...rule('a'), order: 2 })))).toEqual([]);
  }
});

test.skipIf(!CORPUS)("of Azure's recorded objects, only what is live and has no row is listed", async () => {
  const objects = [];
  for (const folder of ['azure/recorded', 'vendor/azure/recorded'])
    for (const file of readdirSync(join(CORPUS, folder)))
      JSON.stringify(corpusJson(`${folder}/${file}`), (_, value) => {
        if (value?.properties?.provisioningState && value.id) objects.push(value);
        return value;
      });
  const listed = await Promise.all(
    objects.map(({ properties, ...envelope }) =>
      unknownIn({ type: 'azapi_resource', attributes: { id: envelope.id, body: { ...envelope, properties } } }),
    ),
  );
  expect(objects.length).toBeGreaterThan(20);
  expect([...new Set(listed.flat())].sort()).toEqual(['body.enforceMtls']);
});
