// Dictionaries and config stores take the same batches under different paths.
import { type Target, written } from '../../../../kit/write/versionless/target.ts';
import type { FastlyClient } from '../../../api/client.ts';
import { DICTIONARY_ITEMS, STORE_ENTRIES } from '../../../fields/versionless.ts';
import { batchSummary, inBatches, operationOf } from './batches.ts';

const IN_BATCHES: Omit<Target<FastlyClient>, 'table' | 'path' | 'read'> = {
  batches: inBatches,
  summary: (edit) => batchSummary(edit, 'items'),
  call: () => ({ method: 'PATCH' }),
  // Never an upsert: Fastly then refuses an item that someone created or deleted after the last look.
  payload: (changes) => ({
    json: {
      items: changes.map((change) => ({
        op: operationOf(change),
        item_key: change.path[1],
        ...(change.to !== undefined && { item_value: written(change.to) }),
      })),
    },
  }),
};

export const dictionary: Target<FastlyClient> = {
  ...IN_BATCHES,
  path: ({ service, id }) => ['service', service, 'dictionary', id, 'items'],
  table: DICTIONARY_ITEMS,
  read: async (client, { service, id }) => {
    const items = await client.dictionaryItems(service, id);
    return items && { items };
  },
};

export const store: Target<FastlyClient> = {
  ...IN_BATCHES,
  path: ({ id }) => ['resources', 'stores', 'config', id, 'items'],
  table: STORE_ENTRIES,
  read: async (client, { id }) => {
    const entries = await client.storeItems(id);
    return entries && { entries };
  },
};
