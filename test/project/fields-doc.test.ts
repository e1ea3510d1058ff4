// Writes docs/fields.md from the field tables with `npx vitest run fields-doc -u`, and otherwise checks that it is current.
import { expect, test } from 'vitest';
import { groupBy } from '../../src/core/collections.ts';
import { OF_EVERY_TYPE } from '../../src/core/value/not-live.ts';
import { akamai } from '../../src/providers/akamai/index.ts';
import { SHAPES } from '../../src/providers/azure/fields/layouts.ts';
import { ASSOCIATION_FIELDS, AZURERM } from '../../src/providers/azure/kinds/index.ts';
import { fastly } from '../../src/providers/fastly/index.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';

const code = (names) => names.map((name) => `\`${name.replaceAll('.', ' › ')}\``).join(', ');
const universal = code(OF_EVERY_TYPE.map(({ attributes: [first] }) => first));

const INTRODUCTION = `# What is compared

This page is generated from the field tables. **A resource type or a field that is not here is not compared.** Names are Terraform's, and Pulumi's are mapped to them. A block that is added or removed is a difference too. A field that the CDN's answer or the state's provider version lacks is listed on its service as not compared.

Nothing in a state is passed over in silence. An attribute that is set, and is on this page neither as a field nor as "not a live value", is listed on its service as not compared, once however many elements have it: \`backend › * › next_years_setting\`. This happens when a provider is newer than Driftline. A plan that changes such an attribute is not \`clear\`. In every type, ${universal} are not live values.

A field marked \\* is masked, always or where its neighbours show it to be a secret: a change is reported without its values. [One rule](security.md#secrets) finds the secrets in all other fields. A field marked † is left to the CDN when state gives it no value of its own. A field or block marked ‡ is not in azurerm, and is compared where azapi or azure-native records it.`;

const tablesOf = ({ table }) =>
  Object.values(table).flatMap(({ types, fields }) => Object.keys(types).map((type) => [`\`${type}\``, fields]));

function azurermType(layout) {
  if (layout === 'rule-5') return `\`${AZURERM}rule\` in azurerm 5`;
  return `\`${AZURERM}${layout.replaceAll('-', '_')}\``;
}

const CDNS = [
  { title: 'Fastly', page: 'fastly.md', types: tablesOf(fastly) },
  { title: 'Akamai', page: 'akamai.md', types: tablesOf(akamai) },
  {
    title: 'Azure Front Door',
    page: 'front-door.md',
    types: [
      ...Object.entries(SHAPES).map(([layout, { fields }]) => [azurermType(layout), fields]),
      [azurermType('custom-domain-association'), ASSOCIATION_FIELDS],
    ],
  },
];

/** Each block's path with the fields that it holds, outermost first. */
function blocksOf(table, path = []) {
  const compared = Object.entries(table).filter(([, { uncompared }]) => !uncompared);
  const leaves = compared.filter(([, { fields }]) => !fields);
  const names = leaves.map(
    ([name, { secret, isSecretIn, leftToCdn, isArmOnly }]) =>
      `\`${name}\`${secret || isSecretIn ? '\\*' : ''}${leftToCdn ? '†' : ''}${isArmOnly ? '‡' : ''}`,
  );
  const inner = compared.flatMap(([name, { fields, isArmOnly }]) =>
    fields ? blocksOf(fields, [...path, isArmOnly ? `${name}‡` : name]) : [],
  );
  return names.length > 0 ? [{ path, fields: names.join(', ') }, ...inner] : inner;
}

function rowsOf(table) {
  const label = ({ path }) => (path.length > 0 ? `\`${path.join(' › ')}\`` : 'The resource');
  const alike = groupBy(blocksOf(table), ({ path, fields }) => `${path.length === 0} ${fields}`);
  return [...alike.values()].map((blocks) => `| ${blocks.map(label).join(', ')} | ${blocks[0].fields} |`);
}

function sectionOf(types) {
  const [, table] = types[0];
  const rows = rowsOf(table);
  const uncompared = Object.keys(table).filter((name) => table[name].uncompared);
  return [
    `### ${types.map(([type]) => type).join(', ')}`,
    rows.length > 0 && ['| Block | Fields |', '| --- | --- |', ...rows].join('\n'),
    uncompared.length > 0 && `Read, and never drift: ${uncompared.map((name) => `\`${name}\``).join(', ')}.`,
  ];
}

function notLiveOf(title) {
  const { notLive } = PROVIDERS.find(({ name }) => title.toLowerCase().includes(name));
  const types = (names) => names.map((name) => (name.includes(' ') ? name : code([name]))).join(', ');
  const rows = notLive.map((one) => `| ${types(one.types)} | ${code(one.attributes)} | ${one.reason} |`);
  return [
    `### Not live values on ${title}`,
    ['| Types | Attributes | Why |', '| --- | --- | --- |', ...rows].join('\n'),
  ];
}

test('docs/fields.md lists what the field tables compare', async () => {
  const parts = CDNS.flatMap(({ title, page, types }) => [
    `## ${title}`,
    `[${title}](${page}#what-is-compared) has the exceptions, and the problems that no field shows.`,
    ...[...groupBy(types, ([, table]) => JSON.stringify([rowsOf(table), Object.keys(table)])).values()].flatMap(
      sectionOf,
    ),
    ...notLiveOf(title),
  ]);
  await expect(`${[INTRODUCTION, ...parts].filter(Boolean).join('\n\n')}\n`).toMatchFileSnapshot(
    '../../docs/fields.md',
  );
});
