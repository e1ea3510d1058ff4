// Objects that belong to the account rather than to a service, and that Fastly stores much as they were sent.
import { FastlyError } from '../errors.ts';
import { type AccountData, type AccountRecord, type Context, datedNow } from '../model.ts';
import type { Input } from '../schema/fields.ts';

export function recordsIn(data: AccountData, collection: string): AccountRecord[] {
  return [...data.records.values()].filter((record) => record.collection === collection);
}

export function getRecord(data: AccountData, collection: string, id: string): AccountRecord {
  const record = data.records.get(id);
  if (record?.collection === collection) return record;
  throw new FastlyError(404, { errors: [{ title: 'Not found', detail: `Cannot find '${id}'` }] });
}

export function createRecord(ctx: Context, collection: string, fields: Input): AccountRecord {
  const record = { ...datedNow(ctx), id: ctx.nextId(), collection, fields };
  ctx.data.records.set(record.id, record);
  return record;
}

export function updateRecord(ctx: Context, record: AccountRecord, fields: Input): void {
  record.fields = { ...record.fields, ...fields };
  record.updatedAt = ctx.now;
}

/** What lies below it, such as a workspace's rules, goes with it. */
export function deleteRecord({ records }: AccountData, { collection, id }: AccountRecord): void {
  records.delete(id);
  for (const other of records.values())
    if (other.collection.startsWith(`${collection}/${id}/`)) records.delete(other.id);
}
