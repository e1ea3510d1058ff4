// Dictionaries, config stores and ACLs, whose elements are written many to a call.
import { groupBy, unique } from '../../../../core/collections.ts';
import type { Change } from '../../../../core/repair/change.ts';
import { StepRefused } from '../../../../core/repair/step.ts';
import { quoted, quotedList } from '../../../../core/text/words.ts';
import type { JsonObject } from '../../../../core/value/json.ts';
import { isGroup } from '../../../../core/value/value.ts';
import { type Edit, scalar, type Target } from '../../../kit/write/versionless/target.ts';
import { FastlyClient } from '../../api/client.ts';
import { AclEntries } from '../../api/schemas.ts';
import { ACL_ENTRIES, DICTIONARY_ITEMS, network } from '../../fields/versionless.ts';

const MAX_BATCH = 1000;
const MOST_NAMED = 3;
const VERBS = { create: 'add', update: 'change', delete: 'delete' };

export const OF_ITEMS: Omit<Target, 'table' | 'path' | 'read'> = {
  batches: inBatches,
  summary: (edit) => batchSummary(edit, 'items'),
  call: () => ({ method: 'PATCH' }),
  // Never an upsert: Fastly then refuses an item that someone created or deleted after the last look.
  payload: (changes) => ({
    json: {
      items: changes.map((change) => ({
        op: operationOf(change),
        item_key: change.path[1],
        ...(change.to !== undefined && { item_value: String(scalar(change.to)) }),
      })),
    },
  }),
};

export const dictionary: Target = {
  ...OF_ITEMS,
  path: ({ service, id }) => ['service', service, 'dictionary', id, 'items'],
  table: DICTIONARY_ITEMS,
  read: async (http, { service, id }) => {
    const items = await new FastlyClient(http).dictionaryItems(service, id);
    return items && { items };
  },
};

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
function operation(key: string, changes: Change[], [entry, duplicate]: JsonObject[]): JsonObject {
  if (duplicate) throw new StepRefused(`The ACL has ${quoted(key)} twice. Delete one of them in Fastly's console.`);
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

/** Removals go last, so that a run of batches that stops part way has taken away as little as it can. */
function inBatches(changes: Change[]): Change[][] {
  const ordered = changes.toSorted((a, b) => Number(a.to === undefined) - Number(b.to === undefined));
  return Array.from({ length: Math.ceil(ordered.length / MAX_BATCH) }, (_, index) =>
    ordered.slice(index * MAX_BATCH, (index + 1) * MAX_BATCH),
  );
}

export function operationOf({ from, to }: Change): keyof typeof VERBS {
  if (to === undefined) return 'delete';
  return from === undefined ? 'create' : 'update';
}

/** `In dictionary “flags”, change “beta” and delete 40 items`. */
function batchSummary({ place, changes }: Edit, plural: string): string {
  const parts = [...groupBy(changes, (change) => VERBS[operationOf(change)])].map(([verb, some]) => {
    const keys = unique(some.map(({ path }) => path[1] ?? ''));
    return `${verb} ${keys.length > MOST_NAMED ? `${keys.length} ${plural}` : quotedList(keys)}`;
  });
  return `In ${place.label}, ${new Intl.ListFormat('en-GB').format(parts)}`;
}
