import { quoted } from '../../../core/text/words.ts';
import type { OwnTargets } from '../../kit/write/versionless/plain.ts';
import { scalar, type Target } from '../../kit/write/versionless/target.ts';
import { NO_LONGER_MANAGED, unmanagedResult } from '../kinds/contents.ts';
import { OF_ITEMS, operationOf } from '../repair/versionless/lists.ts';
import { ACL_ENTRIES, aclEntries, STORE_ENTRIES, storeEntries } from './entries.ts';

const store: Target = {
  ...OF_ITEMS,
  table: STORE_ENTRIES,
  path: ({ id }) => ['resources', 'stores', 'config', id, 'items'],
  read: (http, { id }) => storeEntries(http, id),
};

const computeAcl: Target = {
  ...OF_ITEMS,
  table: ACL_ENTRIES,
  path: ({ id }) => ['resources', 'acls', id, 'entries'],
  read: (http, { id }) => aclEntries(http, id),
  payload: (changes) => ({
    json: {
      entries: changes.map((change) => ({
        op: operationOf(change),
        prefix: change.path[1],
        ...(change.to !== undefined && { action: scalar(change.to) }),
      })),
    },
  }),
};

export const TARGETS: OwnTargets = {
  byKind: { store, 'compute-acl': computeAcl },
  placeOf: ({ id: service }, { id, kind }) => {
    if (kind === 'store-entries') return { kind: 'store', service, id, label: `config store ${quoted(id)}` };
    if (kind === 'compute-acl-entries') return { kind: 'compute-acl', service, id, label: `Compute ACL ${quoted(id)}` };
    return undefined;
  },
  whyBlocked: (_service, resource) => unmanagedResult(resource) && NO_LONGER_MANAGED,
};
