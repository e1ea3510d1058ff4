// Compute ACLs. Unlike a VCL service's, they belong to the account, and an entry is a prefix with an action.
import { badRequest } from '../errors.ts';
import type { Call } from '../http/call.ts';
import { cursorPage } from '../http/paging.ts';
import { recordRoutes } from '../http/records.ts';
import type { Routes } from '../http/router.ts';
import type { AccountRecord } from '../model.ts';
import { createRecord, deleteRecord, getRecord, updateRecord } from '../rules/records.ts';

export const ACLS = '/resources/acls';

const aclOf = ({ ctx, param }: Call): AccountRecord => getRecord(ctx.data, ACLS, param('id'));
const view = ({ id, fields }: AccountRecord): object => ({ name: fields.name, id });

export function entriesOf({ fields }: AccountRecord): Record<string, string> {
  return { ...(fields.entries as Record<string, string> | undefined) };
}

export const computeAclRoutes: Routes = {
  ...recordRoutes({
    path: ACLS,
    required: ['name'],
    view,
    list: (acls) => ({ data: acls.map(view), meta: { total: acls.length } }),
  }),
  [`POST ${ACLS}`]: ({ ctx, input }) => view(createRecord(ctx, ACLS, { name: input.name })),
  [`DELETE ${ACLS}/:id`]: (call) => {
    deleteRecord(call.ctx.data, aclOf(call));
    return new Response(null);
  },
  [`GET ${ACLS}/:id/entries`]: (call) => {
    const all = Object.entries(entriesOf(aclOf(call))).map(([prefix, action]) => ({ id: prefix, action }));
    const { data, meta } = cursorPage(all, call.url, 100, ({ id, action }) => ({ prefix: id, action }));
    return { entries: data, meta: { limit: meta.limit, next_cursor: meta.next_cursor } };
  },
  [`PATCH ${ACLS}/:id/entries`]: (call) => {
    const acl = aclOf(call);
    const entries = entriesOf(acl);
    if (!Array.isArray(call.input.entries)) throw badRequest("'entries' is required");
    for (const { op, prefix, action } of call.input.entries) {
      if (op === 'delete') delete entries[prefix];
      else if (/^(create|update)$/.test(op) && /^(ALLOW|BLOCK)$/.test(action)) entries[prefix] = action;
      else throw badRequest(`Invalid operation for '${prefix}'`);
    }
    updateRecord(call.ctx, acl, { entries });
    return new Response(null, { status: 202 });
  },
};
