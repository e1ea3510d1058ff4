import { text } from '../../../core/value/fields.ts';
import { type KindTable, pulumiToken, type ResourceKind } from '../../kit/kinds.ts';
import { objectAt } from '../../kit/read/plain.ts';
import type { PlainWrite } from '../../kit/write/versionless/plain.ts';
import { CONTENTS_LOST } from '../hazards/version.ts';
import { LISTS, Store } from './api.ts';
import { ACL_ENTRIES, READ_ACL_ENTRIES, READ_STORE_ENTRIES, STORE_ENTRIES } from './entries.ts';

const pulumi = (name: string): string[] => [pulumiToken('fastly:index', name)];

const NO_RENAMING =
  'The provider renames one by replacing it, which loses what it holds. Put the live name in the code instead.';

const FORCE_DESTROY = { attributes: ['force_destroy'], reason: 'It tells the provider how to destroy it.' };

/** A service opens a store by the name of its link, so a store's own name matters little. */
function store(kind: keyof typeof LISTS, write?: PlainWrite): Omit<ResourceKind, 'noun' | 'types'> {
  const { path, listed } = LISTS[kind];
  return {
    fields: { name: text({ severity: 'low' }) },
    plain: objectAt({ path, listed, schema: Store, write, whyNoRepair: NO_RENAMING }),
    isFirst: true,
    deletion: { rules: [CONTENTS_LOST] },
  };
}

export const KINDS: KindTable = {
  'kv-store': {
    noun: 'KV store',
    types: { fastly_kvstore: pulumi('Kvstore') },
    ...store('kv-store'),
    notLive: [
      FORCE_DESTROY,
      { attributes: ['location'], reason: 'It is chosen when the store is made, and Fastly does not report it.' },
    ],
  },
  'secret-store': {
    noun: 'secret store',
    types: { fastly_secretstore: pulumi('Secretstore') },
    ...store('secret-store'),
  },
  'config-store': {
    noun: 'config store',
    types: { fastly_configstore: pulumi('Configstore') },
    ...store('config-store', {
      method: 'PUT',
      fields: ['name'],
      body: ({ name }) => ({ form: { name: String(name) } }),
    }),
    notLive: [FORCE_DESTROY],
  },
  'compute-acl': { noun: 'Compute ACL', types: { fastly_compute_acl: pulumi('ComputeAcl') }, ...store('compute-acl') },
  'store-entries': {
    noun: 'config store',
    types: { fastly_configstore_entries: pulumi('ConfigstoreEntries') },
    fields: STORE_ENTRIES,
    plain: READ_STORE_ENTRIES,
    id: (attribute) => attribute('store_id'),
    namedBy: ['fastly_configstore', ...pulumi('Configstore')],
    deletion: { rules: [CONTENTS_LOST] },
  },
  'compute-acl-entries': {
    noun: 'Compute ACL',
    types: { fastly_compute_acl_entries: pulumi('ComputeAclEntries') },
    fields: ACL_ENTRIES,
    plain: READ_ACL_ENTRIES,
    id: (attribute) => attribute('compute_acl_id'),
    namedBy: ['fastly_compute_acl', ...pulumi('ComputeAcl')],
    deletion: { rules: [CONTENTS_LOST] },
  },
};
