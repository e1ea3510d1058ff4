import { computeAclEntriesResource, storeResource } from '../../../mocks/fastly/stores/terraform.ts';
import { configStoreEntriesResource } from '../../../mocks/fastly/terraform.ts';
import { fastly } from '../../contract/cdns/fastly.ts';
import type { FamilyCases, TypeCase } from '../../contract/families/suite.ts';

const KINDS = ['kv', 'secret', 'config', 'acl'] as const;

const storeCase = (kind): TypeCase => ({
  edit: { make: ({ account, ids }) => account.stores.rename(kind, ids[kind], 'renamed'), finds: 'changed name' },
  remove: ({ account, ids }) => account.stores.delete(kind, ids[kind]),
  stranger: ({ account }) => account.stores.create(kind, `stray ${kind}`),
  destroying: 'fastly/contents-lost',
});

export const STORES: FamilyCases = {
  cdn: fastly,
  arrange({ account }) {
    const ids = Object.fromEntries(KINDS.map((kind) => [kind, account.stores.create(kind, `shop ${kind}`)]));
    account.putStoreItems(ids.config, { region: 'eu' });
    account.stores.putAclEntries(ids.acl, { '192.0.2.0/24': 'BLOCK' });
    return { ids };
  },
  resources: ({ account, ids }) => [
    ...KINDS.map((kind) => storeResource(account, kind, ids[kind])),
    configStoreEntriesResource(account, ids.config),
    computeAclEntriesResource(account, ids.acl),
  ],
  calls: /^\/resources\//,
  grant: /not limited to some services/,
  types: {
    fastly_kvstore: storeCase('kv'),
    fastly_secretstore: storeCase('secret'),
    fastly_configstore: storeCase('config'),
    fastly_compute_acl: storeCase('acl'),
    fastly_configstore_entries: {
      ...storeCase('config'),
      edit: {
        make: ({ account, ids }) => account.putStoreItems(ids.config, { region: 'us' }),
        finds: 'changed entries > region',
      },
      stranger: { comesWith: 'fastly_configstore', id: (store) => `${store}/entries` },
    },
    fastly_compute_acl_entries: {
      ...storeCase('acl'),
      edit: {
        make: ({ account, ids }) => account.stores.putAclEntries(ids.acl, { '192.0.2.0/24': 'ALLOW' }),
        finds: 'changed entries > 192.0.2.0/24',
      },
      stranger: { comesWith: 'fastly_compute_acl', id: (acl) => `${acl}/entries` },
    },
  },
};
