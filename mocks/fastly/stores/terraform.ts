import type { Account } from '../console/account.ts';
import { identifier, type Placement, type StateResource, stateResource } from '../terraform/document.ts';
import type { StoreKind } from './console.ts';

const TYPES = {
  kv: ['fastly_kvstore', { force_destroy: false, location: null }],
  secret: ['fastly_secretstore', {}],
  config: ['fastly_configstore', { force_destroy: false }],
  acl: ['fastly_compute_acl', {}],
} as const;

export function storeResource({ stores }: Account, kind: StoreKind, id: string, placement?: Placement): StateResource {
  const [[type, instructions], name] = [TYPES[kind], stores.name(kind, id)];
  return stateResource(type, { id, name, ...instructions }, { name: identifier(name), ...placement });
}

/** The provider reads only the first page of entries. */
export function computeAclEntriesResource({ stores }: Account, id: string, { manage = true } = {}): StateResource {
  const entries = Object.fromEntries(Object.entries(stores.aclEntries(id)).slice(0, 100));
  const attributes = { id: `${id}/entries`, compute_acl_id: id, entries, manage_entries: manage };
  return stateResource('fastly_compute_acl_entries', attributes, { name: identifier(stores.name('acl', id)) });
}
