import type { AccountRecord, Context } from '../model.ts';
import { createRecord, deleteRecord, getRecord, updateRecord } from '../rules/records.ts';
import { createConfigStore, deleteConfigStore, getConfigStore, renameConfigStore } from '../rules/stores.ts';
import { ACLS, entriesOf } from './acl-routes.ts';

export type StoreKind = 'kv' | 'secret' | 'config' | 'acl';

const pathOf = (kind: StoreKind): string => (kind === 'acl' ? ACLS : `/resources/stores/${kind}`);

/** The console's pages for stores and Compute ACLs. */
export class Stores {
  readonly #context: () => Context;

  constructor(context: () => Context) {
    this.#context = context;
  }

  /** Returns its id. */
  create(kind: StoreKind, name: string): string {
    const ctx = this.#context();
    return (kind === 'config' ? createConfigStore(ctx, name) : createRecord(ctx, pathOf(kind), { name })).id;
  }

  name(kind: StoreKind, id: string): string {
    return kind === 'config' ? getConfigStore(this.#context().data, id).name : String(this.#get(kind, id).fields.name);
  }

  rename(kind: StoreKind, id: string, name: string): void {
    const ctx = this.#context();
    if (kind === 'config') renameConfigStore(ctx.data, getConfigStore(ctx.data, id), name);
    else updateRecord(ctx, this.#get(kind, id), { name });
  }

  delete(kind: StoreKind, id: string): void {
    const { data } = this.#context();
    if (kind === 'config') deleteConfigStore(data, id);
    else deleteRecord(data, this.#get(kind, id));
  }

  aclEntries(id: string): Record<string, string> {
    return entriesOf(this.#get('acl', id));
  }

  /** Actions by prefix. Null deletes an entry. */
  putAclEntries(id: string, changes: Readonly<Record<string, 'ALLOW' | 'BLOCK' | null>>): void {
    const entries = Object.entries({ ...this.aclEntries(id), ...changes }).filter(([, action]) => action !== null);
    updateRecord(this.#context(), this.#get('acl', id), { entries: Object.fromEntries(entries) });
  }

  #get(kind: StoreKind, id: string): AccountRecord {
    return getRecord(this.#context().data, pathOf(kind), id);
  }
}
