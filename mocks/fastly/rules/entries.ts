import { badRequest, duplicate, found } from '../errors.ts';
import { type AclEntries, type Context, type DynamicSnippet, datedNow, type ItemTable } from '../model.ts';
import { ACL_ENTRY_FIELDS } from '../schema/blocks.ts';
import { applyInput, type Input, isInput, oneOf, required, text } from '../schema/fields.ts';

const MAX_BATCH = 1000;

const ITEM_OPERATION = {
  op: required(oneOf('create', 'update', 'upsert', 'delete')),
  item_key: required(text()),
  item_value: text(''),
};

const ENTRY_OPERATION = { op: required(oneOf('create', 'update', 'delete')), id: text('') };

/** Applies a batch to a dictionary or config store: all of it, or none. */
export function changeItems(ctx: Context, table: ItemTable, batch: unknown): void {
  const items = new Map(table.items);
  for (const operation of operationsIn(batch)) {
    const { op, item_key, item_value } = applyInput(ITEM_OPERATION, operation);
    const key = String(item_key);
    const current = items.get(key);
    if (op === 'create' && current) throw duplicate('item', key);
    if (op === 'update' || op === 'delete') found(current, 'item', key);

    if (op === 'delete') items.delete(key);
    else items.set(key, { createdAt: current?.createdAt ?? ctx.now, updatedAt: ctx.now, value: String(item_value) });
  }
  table.items = items;
  table.updatedAt = ctx.now;
}

/** Applies a batch to an ACL: all of it, or none. Returns the id that each operation touched. */
export function changeEntries(ctx: Context, acl: AclEntries, batch: unknown): string[] {
  const entries = new Map(acl.entries);
  const ids = operationsIn(batch).map((operation) => {
    const { op, id: named } = applyInput(ENTRY_OPERATION, operation);
    const current = op === 'create' ? undefined : found(entries.get(String(named)), 'ACL entry', String(named));
    const id = current?.id ?? ctx.nextId();

    if (op === 'delete') entries.delete(id);
    else {
      const values = applyInput(ACL_ENTRY_FIELDS, operation, current?.values);
      entries.set(id, { ...datedNow(ctx), ...current, id, values, updatedAt: ctx.now });
    }
    return id;
  });

  const ranges = new Set<string>();
  for (const { values } of entries.values()) {
    const range = `${values.ip}/${values.subnet ?? ''}`;
    if (ranges.has(range)) throw duplicate('ACL entry', range);
    ranges.add(range);
  }
  acl.entries = entries;
  return ids;
}

export function setSnippetContent(ctx: Context, snippet: DynamicSnippet, content: string): void {
  snippet.content = content;
  snippet.updatedAt = ctx.now;
}

export function valuesOf(table: ItemTable): Record<string, string> {
  return Object.fromEntries([...table.items].map(([key, { value }]) => [key, value]));
}

function operationsIn(batch: unknown): Input[] {
  if (!Array.isArray(batch) || !batch.every(isInput)) throw badRequest('Expected a list of operations');
  if (batch.length > MAX_BATCH) throw badRequest(`A batch holds at most ${MAX_BATCH} operations`);
  return batch;
}
