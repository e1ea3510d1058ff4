import { duplicate, found } from '../errors.ts';
import type { AccountData, ConfigStore, Context } from '../model.ts';

export function getConfigStore(data: AccountData, id: string): ConfigStore {
  return found(data.configStores.get(id), 'config store', id);
}

/** Without a name, it is named after its id. */
export function createConfigStore(ctx: Context, name?: string): ConfigStore {
  const id = ctx.nextId();
  const store = { id, name: id, createdAt: ctx.now, updatedAt: null, items: new Map(), writeOnly: false };
  if (name !== undefined) renameConfigStore(ctx.data, store, name);
  ctx.data.configStores.set(id, store);
  return store;
}

export function renameConfigStore(data: AccountData, store: ConfigStore, name: string): void {
  if ([...data.configStores.values()].some((other) => other !== store && other.name === name)) {
    throw duplicate('config store', name);
  }
  store.name = name;
}

export function deleteConfigStore(data: AccountData, id: string): void {
  data.configStores.delete(getConfigStore(data, id).id);
}
