// The Next-Gen WAF's objects, as both its API and its console change them.
import { badRequest } from '../errors.ts';
import { type AccountData, type AccountRecord, type Context, datedNow } from '../model.ts';
import { deleteRecord, getRecord, recordsIn, updateRecord } from '../rules/records.ts';
import type { Input } from '../schema/fields.ts';
import { referenceOf, VIRTUAL_PATCHES, WAF_KINDS, type WafCollection, type WafKind } from './kinds.ts';

export const ROOT = '/ngwaf/v1';

/** The objects of one kind in a workspace, or without one in the account. */
export interface Collection {
  readonly name: WafCollection;
  readonly workspace?: string;
}

export interface WafRef extends Collection {
  readonly id: string;
}

function pathOf(data: AccountData, { name, workspace }: Collection): string {
  if (workspace === undefined) return `${ROOT}/${name}`;
  return `${ROOT}/workspaces/${getRecord(data, `${ROOT}/workspaces`, workspace).id}/${name}`;
}

/** A patch has the same id in every workspace. */
function recordId({ name, workspace, id }: WafRef): string {
  return name === 'virtual-patches' ? `${workspace} ${id}` : id;
}

function recordOf(data: AccountData, ref: WafRef): AccountRecord {
  return getRecord(data, pathOf(data, ref), recordId(ref));
}

function view({ id, fields, createdAt, updatedAt }: AccountRecord, { name, workspace }: Collection): Input {
  const { isUndated, derived }: WafKind = WAF_KINDS[name];
  const dates = { created_at: createdAt, ...(!isUndated && { updated_at: updatedAt }) };
  return { id: id.split(' ').at(-1), ...dates, ...fields, ...derived?.(fields, workspace) };
}

export function listObjects(data: AccountData, collection: Collection): Input[] {
  return recordsIn(data, pathOf(data, collection)).map((record) => view(record, collection));
}

export function showObject(data: AccountData, ref: WafRef): Input {
  return view(recordOf(data, ref), ref);
}

export function createObject(ctx: Context, collection: Collection, sent: Input, givenId?: string): WafRef {
  const isAccountSignal = collection.name === 'signals' && !collection.workspace;
  const ref = { ...collection, id: givenId ?? (isAccountSignal ? referenceOf(sent) : ctx.nextId()) };
  const [id, path] = [recordId(ref), pathOf(ctx.data, collection)];
  ctx.data.records.set(id, {
    ...datedNow(ctx),
    id,
    collection: path,
    fields: fieldsAfter(WAF_KINDS[collection.name], sent),
  });
  if (collection.name === 'workspaces')
    for (const patch of VIRTUAL_PATCHES)
      createObject(
        ctx,
        { name: 'virtual-patches', workspace: id },
        { mode: 'log', description: 'A known flaw' },
        patch,
      );
  log(ctx, ref, 'create');
  return ref;
}

export function changeObject(ctx: Context, ref: WafRef, sent: Input): void {
  const record = recordOf(ctx.data, ref);
  updateRecord(ctx, record, fieldsAfter(WAF_KINDS[ref.name], sent, record.fields));
  log(ctx, ref, 'update');
}

export function deleteObject(ctx: Context, ref: WafRef): void {
  deleteRecord(ctx.data, recordOf(ctx.data, ref));
  log(ctx, ref, 'delete');
}

function fieldsAfter({ required, optional = {}, fixed = [], check }: WafKind, sent: Input, before?: Input): Input {
  const isTaken = (key: string): boolean =>
    (required.includes(key) || Object.hasOwn(optional, key)) && !(before && fixed.includes(key));
  const taken = Object.entries(structuredClone(sent)).filter(([key, value]) => value != null && isTaken(key));
  const fields = { ...(before ?? optional), ...Object.fromEntries(taken) };
  const missing = required.find((key) => (fields[key] ?? '') === '');
  if (missing) throw badRequest(`'${missing}' is required`);
  check?.(fields, sent, !before);
  return fields;
}

/** No such event is recorded, so the layout of its metadata is a guess. */
function log({ data, nextId, userId, tokenId, now }: Context, { name, workspace, id }: WafRef, act: string): void {
  const { event }: WafKind = WAF_KINDS[name];
  if (!event) return;
  data.events.push({
    id: nextId(),
    type: `ngwaf.${event}.${act}`,
    description: `A Next-Gen WAF ${event} was ${act}d`,
    metadata: { workspace_id: workspace, [`${event}_id`]: id },
    serviceId: '',
    userId,
    tokenId,
    createdAt: now,
  });
}
