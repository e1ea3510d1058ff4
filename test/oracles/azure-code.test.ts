// The HCL that keeps a live value names only what azurerm has.
import { describe, expect, test } from 'vitest';
import { condition } from '../../mocks/azure/console/rule-parts.ts';
import { SHAPES } from '../../src/providers/azure/fields/layouts.ts';
import { caseFor, FIELDS, FIXED, worldWith } from '../providers/azure/cases.ts';
import { SPECIMENS } from '../providers/azure/specimens.ts';
import { CORPUS, readCorpus } from './azure.ts';

/** The paths that code may set. A rule's layout says which release wrote its state. */
function settable(layout, release = layout === 'rule' ? 4 : 5) {
  const type = `azurerm_cdn_frontdoor_${layout.replace('-5', '').replaceAll('-', '_')}`;
  const walk = ({ attributes = {}, block_types: blocks = {} }) =>
    [
      ...Object.entries(attributes),
      ...Object.entries(blocks).map(([name, { block }]) => [name, { ...block, optional: true }]),
    ]
      .filter(([, { required, optional }]) => required || optional)
      .flatMap(([name, inner]) => [name, ...walk(inner).map((path) => `${name} > ${path}`)]);
  if (release === 5) return walk(readCorpus('vendor/azure/provider-attributes.json').resources[type]);
  const { provider_schemas: providers } = readCorpus('azure/real-provider/provider-schema.cdn_frontdoor.4.74.0.json');
  return walk(Object.values(providers)[0].resource_schemas[type].block);
}

/** The blocks and attributes of formatted HCL, whose indentation gives their nesting. */
function pathsIn(code) {
  const open = [];
  return [...code.matchAll(/^((?: {2})+)(\w+) +(=|\{)/gm)].flatMap(([, indent, name, sign]) => {
    open.splice(indent.length / 2 - 1, Number.POSITIVE_INFINITY, { name, isMap: sign === '=' });
    return open.slice(0, -1).some(({ isMap }) => isMap) ? [] : open.map((one) => one.name).join(' > ');
  });
}

async function keptIn(world) {
  await world.scan();
  const { snippets } = await world.engine.code.view(world.service);
  return snippets
    .map(({ code }) => code)
    .filter((code) => code.includes('resource "azurerm_'))
    .join('\n');
}

function expectSettable(code, layout) {
  const releases = layout === 'rule' ? [4] : ['rule-5', 'batch-rule-set'].includes(layout) ? [5] : [4, 5];
  for (const release of releases)
    expect(pathsIn(code).filter((path) => !settable(layout, release).includes(path))).toEqual([]);
}

function writtenBy(table) {
  return Object.entries(table)
    .filter(([name, { uncompared, isArmOnly }]) => !uncompared && !isArmOnly && !name.startsWith('unmapped_'))
    .flatMap(([name, { fields = {} }]) => [name, ...writtenBy(fields).map((path) => `${name} > ${path}`)]);
}

describe.skipIf(!CORPUS)('keeping the live value', () => {
  test.each(Object.keys(SHAPES))('%s has no field that azurerm lacks', (layout) => {
    const known = settable(layout);
    expect(writtenBy(SHAPES[layout].fields).filter((path) => !known.includes(path))).toEqual([]);
  });

  test.each(FIELDS.filter((field) => !FIXED[field]))(
    '%s, changed and changed back',
    { tags: 'long' },
    async (field) => {
      const [layout] = field.split(' > ');
      const { createWorld, drift } = caseFor(field);
      const world = await createWorld();
      const original = world.account.get(world.id);
      drift(world);
      expectSettable(await keptIn(world), layout);
      world.recordSpecimen();
      world.account.load(original);
      expectSettable(await keptIn(world), layout);
    },
  );

  test('a new WAF rule and override say what azurerm cannot keep', async () => {
    const specimen = SPECIMENS['firewall-policy']();
    const world = await worldWith({ ...specimen, properties: {} });
    world.account.update(world.id, specimen.properties);
    const code = await keptIn(world);
    expect(pathsIn(code)).toContain('managed_rule > override > rule > rule_id');
    expect(code).toMatch(/no attribute for group_by.*no attribute for sensitivity/s);
    expectSettable(code, 'firewall-policy');
  });

  test.each(['rule', 'rule-5'])('a new condition of a %s has transforms only where azurerm does', async (layout) => {
    const world = await worldWith(SPECIMENS[layout](layout));
    const conditions = ['RequestMethod', 'UrlPath'].map((name) =>
      condition(name, 'Equal', ['a'], { transforms: ['Trim'] }),
    );
    world.account.update(world.id, { conditions });
    const code = await keptIn(world);
    expect(pathsIn(code).filter((path) => path.endsWith('transforms'))).toHaveLength(1);
    expectSettable(code, layout);
  });
});
