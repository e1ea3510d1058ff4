import { SERVICE_TABLES, VERSION_TABLES } from '../../src/providers/fastly/fields/service.ts';
import * as tables from '../../src/providers/fastly/fields/versionless.ts';
import { STORE_ENTRIES } from '../../src/providers/fastly/stores/entries.ts';
import { heldToRecordings } from '../oracles/fastly.ts';
import { OFFICE, served, storeWorld, versionlessWorld } from '../providers/fastly/versionless.ts';
import { conforms, fieldsOf } from './suite.ts';

// A legacy WAF block is listed as not compared.
const serviceTable = Object.fromEntries(
  Object.entries(SERVICE_TABLES.vcl).filter(([name]) => !(name in VERSION_TABLES.vcl) && name !== 'waf'),
);

const FLAGS = [
  ...['api_discovery', 'brotli_compression', 'domain_inspector', 'fanout', 'image_optimizer'],
  ...['log_explorer_insights', 'origin_inspector', 'websockets'],
];

/** Each setting as state has it, and as it drifts. None is Fastly's default. */
const SETTINGS = {
  bot_management: { contentguard: ['on', 'off'] },
  ddos_protection: { mode: ['block', 'log'] },
  ngwaf: { workspace_id: ['production', 'trial'], traffic_ramp: [45, 0] },
};

function switches(product, path, settings?) {
  const options = { isCompute: product === 'fanout' };
  const on = (account) => account.enableProduct('shop', product, settings);
  const common = { field: `service > product_enablement > ${path}`, finds: [`changed product_enablement > ${path}`] };
  return [
    {
      ...common,
      name: 'switched off',
      createWorld: () => versionlessWorld(on, options),
      drift: ({ account }) => account.disableProduct('shop', product),
    },
    {
      ...common,
      name: 'switched on',
      createWorld: () => versionlessWorld(undefined, options),
      drift: ({ account }) => on(account),
      unrepairable: product === 'image_optimizer' ? /only Fastly's support/ : undefined,
      irreversible: settings && /no copy of the settings/,
    },
  ];
}

const productCases = [
  ...FLAGS.flatMap((product) => switches(product, product)),
  ...Object.entries(SETTINGS).flatMap(([product, values]) => {
    const settings = Object.fromEntries(Object.entries(values).map(([name, [intended]]) => [name, intended]));
    return [
      ...switches(product, `${product} > enabled`, settings),
      ...Object.entries(values).map(([name, [, drifted]]) => ({
        field: `service > product_enablement > ${product} > ${name}`,
        createWorld: () => versionlessWorld((account) => account.enableProduct('shop', product, settings)),
        drift: ({ account }) => account.enableProduct('shop', product, { [name]: drifted }),
        finds: [`changed product_enablement > ${product} > ${name}`],
      })),
    ];
  }),
];

function itemCases(field, attribute, key, put, createWorld?) {
  return [
    ['changed', key, 'edited'],
    ['changed', key, '', 'emptied'],
    ['removed', key, null],
    ['added', 'a/b c', 'x=1&y="2"\n'],
  ].map(([kind, item, value, name = kind]) => ({
    field,
    name,
    createWorld,
    drift: (world) => put(world, { [item]: value }),
    finds: [`${kind} ${attribute} > ${item}`],
  }));
}

const putEntry =
  (entry) =>
  ({ account }) =>
    account.putAclEntries('shop', 'office', [entry]);
const editDomain =
  (settings) =>
  ({ account, domain }) =>
    account.updateDomain(domain, settings);

conforms({
  name: 'Fastly, outside versions',
  createWorld: heldToRecordings(versionlessWorld),
  served,
  fields: [
    ...fieldsOf('service', serviceTable),
    ...fieldsOf('dictionary', tables.DICTIONARY_ITEMS),
    ...fieldsOf('acl', tables.ACL_ENTRIES),
    ...fieldsOf('snippet', tables.SNIPPET_CONTENT),
    ...fieldsOf('store', STORE_ENTRIES),
    ...fieldsOf('domain', tables.DOMAIN),
    ...fieldsOf('link', tables.DOMAIN_LINK),
  ],
  fixed: { 'domain > fqdn': 'A domain keeps its name for life.' },
  cases: [
    { field: 'service > name', drift: ({ account }) => account.rename('shop', 'shop (old)'), finds: ['changed name'] },
    {
      field: 'service > comment',
      drift: ({ account }) => account.setComment('shop', 'Do not touch'),
      finds: ['changed comment'],
    },
    ...productCases,
    ...itemCases('dictionary > items', 'items', 'beta', ({ account }, items) =>
      account.putItems('shop', 'flags', items),
    ),
    ...itemCases(
      'store > entries',
      'entries',
      'region',
      ({ account, configStore }, items) => account.putStoreItems(configStore, items),
      storeWorld,
    ),
    {
      field: 'store > entries',
      name: 'store deleted',
      createWorld: storeWorld,
      drift: ({ account, configStore }) => account.deleteConfigStore(configStore),
      finds: ['missing fastly_configstore_entries.entries'],
      unrepairable: /Run an apply/,
    },
    {
      field: 'acl > entry',
      name: 'removed',
      drift: ({ account }) => account.removeAclEntry('shop', 'office', OFFICE),
      finds: ['removed entry > 198.51.100.0/24'],
    },
    {
      field: 'acl > entry',
      name: 'added, with a subnet of 0',
      drift: putEntry({ ip: '0.0.0.0', subnet: 0, negated: true, comment: 'everyone' }),
      finds: ['added entry > 0.0.0.0/0'],
    },
    {
      field: 'acl > entry',
      name: 'added, with no subnet',
      drift: putEntry({ ip: '2001:db8::1' }),
      finds: ['added entry > 2001:db8::1'],
    },
    {
      field: 'acl > entry > comment',
      drift: putEntry({ ...OFFICE, comment: 'Berlin' }),
      finds: ['changed entry > 198.51.100.0/24 > comment'],
    },
    {
      field: 'acl > entry > negated',
      drift: putEntry({ ...OFFICE, negated: true }),
      finds: ['changed entry > 198.51.100.0/24 > negated'],
    },
    {
      field: 'snippet > content',
      drift: ({ account }) => account.setSnippetContent('shop', 'blocklist', 'error 403 "a+b & c";\r\n'),
      finds: ['changed content'],
    },
    { field: 'domain > description', drift: editDomain({ description: null }), finds: ['changed description'] },
    {
      field: 'domain > service_id',
      name: 'moved',
      drift: editDomain({ service_id: 'other' }),
      finds: ['changed service_id'],
    },
    {
      field: 'domain > service_id',
      name: 'domain deleted',
      drift: ({ account, domain }) => account.deleteDomain(domain),
      finds: ['missing fastly_domain.www_example_com'],
      unrepairable: /Run an apply/,
    },
    {
      field: 'link > service_id',
      createWorld: () => versionlessWorld(undefined, { hasLink: true }),
      drift: editDomain({ service_id: null }),
      finds: ['changed service_id'],
    },
  ].map((one) => ({ ...one, createWorld: one.createWorld && heldToRecordings(one.createWorld) })),
});
