import { found } from '../../errors.ts';
import type { AclEntries, Entry } from '../../model.ts';
import { changeEntries } from '../../rules/entries.ts';
import { ACL_ENTRY_FIELDS } from '../../schema/blocks.ts';
import { toWire } from '../../schema/fields.ts';
import type { Call } from '../call.ts';
import { linkedPage } from '../paging.ts';
import { OK, type Routes } from '../router.ts';
import { dates } from '../views.ts';

const ACL = '/service/:service/acl/:acl';

export const aclEntryRoutes: Routes = {
  [`GET ${ACL}/entries`]: (call) =>
    linkedPage([...aclOf(call).entries.values()], call.url, 100, (entry) => entryView(call, entry)),

  [`PATCH ${ACL}/entries`]: (call) => {
    changeEntries(call.ctx, aclOf(call), call.input.entries);
    return OK;
  },

  [`GET ${ACL}/entry/:id`]: (call) => entryView(call, entryOf(call, call.param('id'))),
  [`POST ${ACL}/entry`]: (call) => writeEntry(call, 'create'),
  [`PATCH ${ACL}/entry/:id`]: (call) => writeEntry(call, 'update'),

  [`DELETE ${ACL}/entry/:id`]: (call) => {
    changeEntries(call.ctx, aclOf(call), [{ op: 'delete', id: call.param('id') }]);
    return OK;
  },
};

function aclOf({ service, param }: Call): AclEntries {
  return found(service().acls.get(param('acl')), 'ACL', param('acl'));
}

function entryOf(call: Call, id: string): Entry {
  return found(aclOf(call).entries.get(id), 'ACL entry', id);
}

function writeEntry(call: Call, op: 'create' | 'update'): object {
  const [id = ''] = changeEntries(call.ctx, aclOf(call), [{ ...call.input, op, id: call.param('id') }]);
  const entry = entryOf(call, id);
  // A write answers `negated` as a number, a read as a string.
  return { ...entryView(call, entry), negated: Number(entry.values.negated) };
}

function entryView({ param }: Call, entry: Entry): object {
  const owner = { service_id: param('service'), acl_id: param('acl') };
  return { ...owner, ...dates(entry), ...toWire(ACL_ENTRY_FIELDS, entry.values), id: entry.id };
}
