import { badRequest } from '../errors.ts';
import type { AccountRecord } from '../model.ts';
import { createRecord, deleteRecord, getRecord, recordsIn, updateRecord } from '../rules/records.ts';
import type { Input } from '../schema/fields.ts';
import type { Call } from './call.ts';
import type { Routes } from './router.ts';

/** One kind of record, and how its API differs from the others'. */
export interface RecordKind {
  readonly path: string;
  /** Fields that a new record must be given. */
  readonly required: readonly string[];
  /** The other fields that it takes, each with its default if it has one. */
  readonly optional?: Input;
  /** Without one, a record cannot be changed. */
  readonly updateMethod?: 'PUT' | 'PATCH';
  /** The record's fields, where a request does not have them at the top. */
  read?(call: Call): Input;
  /** Throws when Fastly would refuse a record with these fields. */
  check?(fields: Input, call: Call): void;
  /** Where the records are kept, if the path has parameters. */
  collection?(call: Call): string;
  view(record: AccountRecord, call: Call): object;
  list(records: AccountRecord[], call: Call): object;
}

/** Create, list, read, change and delete. */
export function recordRoutes(kind: RecordKind): Routes {
  const { path, required, optional = {}, updateMethod, view } = kind;
  const collectionOf = (call: Call): string => kind.collection?.(call) ?? path;
  const recordOf = (call: Call): AccountRecord => getRecord(call.ctx.data, collectionOf(call), call.param('id'));

  const fieldsAfter = (call: Call, before: Input): Input => {
    const sent = Object.entries(kind.read?.(call) ?? call.input).filter(
      ([key, value]) => value != null && (required.includes(key) || Object.hasOwn(optional, key)),
    );
    const fields = { ...before, ...Object.fromEntries(sent) };
    const missing = required.find((key) => (fields[key] ?? '') === '');
    if (missing) throw badRequest(`'${missing}' is required`);
    kind.check?.(fields, call);
    return fields;
  };

  const update = (call: Call): object => {
    const record = recordOf(call);
    updateRecord(call.ctx, record, fieldsAfter(call, record.fields));
    return view(record, call);
  };

  return {
    [`POST ${path}`]: (call) => {
      const record = createRecord(call.ctx, collectionOf(call), fieldsAfter(call, optional));
      return Response.json(view(record, call), { status: 201 });
    },
    [`GET ${path}`]: (call) => kind.list(recordsIn(call.ctx.data, collectionOf(call)), call),
    [`GET ${path}/:id`]: (call) => view(recordOf(call), call),
    ...(updateMethod && { [`${updateMethod} ${path}/:id`]: update }),
    [`DELETE ${path}/:id`]: (call) => {
      deleteRecord(call.ctx.data, recordOf(call));
      return new Response(null, { status: 204 });
    },
  };
}

/** Those whose field is what the query parameter of the same name says, where it says anything. */
export function matching(records: AccountRecord[], url: URL, ...names: string[]): AccountRecord[] {
  const asked = [...url.searchParams].filter(([name, wanted]) => names.includes(name) && wanted !== '');
  return records.filter(({ fields }) => asked.every(([name, wanted]) => fields[name] === wanted));
}
