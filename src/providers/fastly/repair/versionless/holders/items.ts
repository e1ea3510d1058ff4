// Dictionaries and config stores take the same batches under different paths.
import type { Segments } from '../../../../../http/allow-list.ts';
import { DICTIONARY_ITEMS, STORE_ENTRIES } from '../../../fields/versionless.ts';
import type { Place } from '../intent.ts';
import { type Holder, inBatches, operationOf, written } from './holder.ts';
import { batchSummary } from './wording.ts';

function itemsAt(pathOf: (place: Place) => Segments): Omit<Holder, 'table' | 'read'> {
  return {
    batches: inBatches,
    summary: (edit) => batchSummary(edit, 'items'),
    readPath: pathOf,
    call: ({ place }) => ({ method: 'PATCH', path: pathOf(place) }),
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
}

export const dictionary: Holder = {
  ...itemsAt(({ service, id }) => ['service', service, 'dictionary', id, 'items']),
  table: DICTIONARY_ITEMS,
  read: async (client, { service, id }) => {
    const items = await client.dictionaryItems(service, id);
    return items && { items };
  },
};

export const store: Holder = {
  ...itemsAt(({ id }) => ['resources', 'stores', 'config', id, 'items']),
  table: STORE_ENTRIES,
  read: async (client, { id }) => {
    const entries = await client.storeItems(id);
    return entries && { entries };
  },
};
