// Dictionaries and config stores take the same batches under different paths.
import { scalar, type Target } from '../../../../kit/write/versionless/target.ts';
import { FastlyClient } from '../../../api/client.ts';
import { DICTIONARY_ITEMS, STORE_ENTRIES } from '../../../fields/versionless.ts';
import { batchSummary, inBatches, operationOf } from './batches.ts';

const IN_BATCHES: Omit<Target, 'table' | 'path' | 'read'> = {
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
  ...IN_BATCHES,
  path: ({ service, id }) => ['service', service, 'dictionary', id, 'items'],
  table: DICTIONARY_ITEMS,
  read: async (http, { service, id }) => {
    const items = await new FastlyClient(http).dictionaryItems(service, id);
    return items && { items };
  },
};

export const store: Target = {
  ...IN_BATCHES,
  path: ({ id }) => ['resources', 'stores', 'config', id, 'items'],
  table: STORE_ENTRIES,
  read: async (http, { id }) => {
    const entries = await new FastlyClient(http).storeItems(id);
    return entries && { entries };
  },
};
