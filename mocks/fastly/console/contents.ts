import type { AclEntries, Context, ItemTable } from '../model.ts';
import { changeEntries, changeItems } from '../rules/entries.ts';
import type { AclEntryDeclaration, ItemChanges } from './declarations.ts';

// The console has no batch limit: a large declaration goes in as many batches as it needs.
const BATCH_SIZE = 1000;

export function putItems(ctx: Context, table: ItemTable, changes: ItemChanges): void {
  const operations = Object.entries(changes).map(([key, value]) => ({
    op: value === null ? 'delete' : 'upsert',
    item_key: key,
    item_value: value,
  }));
  for (const batch of batches(operations)) changeItems(ctx, table, batch);
}

/** An entry with the same address and subnet is updated; any other is added. */
export function putEntries(ctx: Context, acl: AclEntries, entries: readonly AclEntryDeclaration[]): void {
  const operations = entries.map((entry) => {
    const id = idOf(acl, entry);
    return { ...entry, id, op: id ? 'update' : 'create' };
  });
  for (const batch of batches(operations)) changeEntries(ctx, acl, batch);
}

export function removeEntry(ctx: Context, acl: AclEntries, entry: AclEntryDeclaration): void {
  changeEntries(ctx, acl, [{ op: 'delete', id: idOf(acl, entry) }]);
}

function idOf(acl: AclEntries, { ip, subnet = null }: AclEntryDeclaration): string | undefined {
  return [...acl.entries.values()].find(({ values }) => values.ip === ip && values.subnet === subnet)?.id;
}

function* batches<T>(operations: readonly T[]): Generator<T[]> {
  for (let start = 0; start < operations.length; start += BATCH_SIZE) yield operations.slice(start, start + BATCH_SIZE);
}
