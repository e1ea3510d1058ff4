import { groupBy } from '../../../../../core/collections.ts';
import type { Change } from '../../../../../core/repair/change.ts';
import { StepRefused } from '../../../../../core/repair/step.ts';
import { quoted } from '../../../../../core/text/words.ts';
import type { JsonObject } from '../../../../../core/value/json.ts';
import { isGroup } from '../../../../../core/value/value.ts';
import { scalar, type Target } from '../../../../kit/write/versionless/target.ts';
import { FastlyClient } from '../../../api/client.ts';
import { AclEntries } from '../../../api/schemas.ts';
import { ACL_ENTRIES, network } from '../../../fields/versionless.ts';
import { batchSummary, inBatches } from './batches.ts';

export const acl: Target = {
  table: ACL_ENTRIES,
  read: async (http, { service, id }) => {
    const entries = await new FastlyClient(http).aclEntries(service, id);
    return entries && { entry: entries.map((entry) => ({ comment: null, negated: null, ...entry })) };
  },
  whyBlocked: ({ path: [, key = ''] }) =>
    key.includes('#')
      ? "The ACL has this address more than once. Delete the extra entry in Fastly's console or in the code."
      : undefined,
  batches: inBatches,
  summary: (edit) => batchSummary(edit, 'entries'),
  path: ({ service, id }) => ['service', service, 'acl', id, 'entries'],
  call: () => ({ method: 'PATCH' }),
  payload: (changes, live) => {
    const existing = groupBy(AclEntries.parse(live.entry), network);
    const byEntry = [...groupBy(changes, ({ path }) => path[1] ?? '')];
    return { json: { entries: byEntry.map(([key, some]) => operation(key, some, existing.get(key) ?? [])) } };
  },
  wouldDuplicate: (changes) => changes.some(({ from }) => from === undefined),
};

/** An entry's id is taken from the last look, since one that was added again has a new id. */
function operation(key: string, changes: Change[], [entry, twin]: JsonObject[]): JsonObject {
  if (twin) throw new StepRefused(`The ACL has ${quoted(key)} twice. Delete one of them in Fastly's console.`);
  if (changes.some(({ to }) => to === undefined)) return { op: 'delete', id: entry?.id };
  if (entry) return { op: 'update', id: entry.id, ...settingsIn(changes) };
  const [ip, subnet] = key.split('/');
  return { op: 'create', ip, ...(subnet !== undefined && { subnet: Number(subnet) }), ...settingsIn(changes) };
}

function settingsIn(changes: Change[]): JsonObject {
  const fields = changes.flatMap(({ path, to }) => Object.entries(isGroup(to) ? to.entries : { [path[2] ?? '']: to }));
  return Object.fromEntries(
    fields.map(([name, value]) => [
      name,
      name === 'negated' ? String(Number(String(scalar(value)) === 'true')) : String(scalar(value)),
    ]),
  );
}
