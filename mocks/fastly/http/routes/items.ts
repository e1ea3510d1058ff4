import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { badRequest, found } from '../../errors.ts';
import type { Item, ItemTable } from '../../model.ts';
import { changeItems, valuesOf } from '../../rules/entries.ts';
import { getConfigStore } from '../../rules/stores.ts';
import type { Call } from '../call.ts';
import { linkedPage } from '../paging.ts';
import { OK, type Routes, VERSION } from '../router.ts';
import { dates } from '../views.ts';

/** Dictionaries and config stores answer the same calls under different paths. */
interface Holder {
  readonly path: string;
  table(call: Call): ItemTable;
  owner(call: Call): object;
}

const dictionary: Holder = {
  path: '/service/:service/dictionary/:id',
  table: ({ service, param }) => found(service().dictionaries.get(param('id')), 'dictionary', param('id')),
  owner: ({ param }) => ({ service_id: param('service'), dictionary_id: param('id') }),
};

const configStore: Holder = {
  path: '/resources/stores/config/:id',
  table: ({ ctx, param }) => getConfigStore(ctx.data, param('id')),
  owner: ({ param }) => ({ store_id: param('id') }),
};

export const itemRoutes: Routes = {
  ...routesFor(dictionary),
  ...routesFor(configStore),

  [`GET ${dictionary.path}/items`]: (call) =>
    linkedPage([...readable(dictionary.table(call))], call.url, 100, ([key, item]) =>
      itemView(dictionary.owner(call), key, item),
    ),

  [`GET ${VERSION}/dictionary/:id/info`]: (call) => {
    call.scope();
    const table = dictionary.table(call);
    return {
      item_count: table.items.size,
      last_updated: table.updatedAt?.replace('T', ' ').replace('Z', '') ?? null,
      digest: bytesToHex(sha256(utf8ToBytes(JSON.stringify(Object.entries(valuesOf(table)).sort())))),
    };
  },

  [`GET ${configStore.path}/items`]: (call) =>
    [...configStore.table(call).items].map(([key, item]) => itemView(configStore.owner(call), key, item)),

  [`GET ${configStore.path}/info`]: (call) => ({ item_count: configStore.table(call).items.size }),
};

function routesFor({ path, table, owner }: Holder): Routes {
  const write = (call: Call, op: string, key: unknown): void =>
    changeItems(call.ctx, table(call), [{ op, item_key: key, item_value: call.input.item_value }]);
  const view = (call: Call, items: ItemTable['items'], key: string): object =>
    itemView(owner(call), key, found(items.get(key), 'item', key));

  return {
    [`PATCH ${path}/items`]: (call) => {
      changeItems(call.ctx, table(call), call.input.items);
      return OK;
    },
    [`GET ${path}/item/:key`]: (call) => view(call, readable(table(call)), call.param('key')),
    [`POST ${path}/item`]: (call) => {
      write(call, 'create', call.input.item_key);
      return view(call, table(call).items, String(call.input.item_key));
    },
    [`PUT ${path}/item/:key`]: (call) => {
      write(call, 'upsert', call.param('key'));
      return { ...owner(call), item_key: call.param('key'), item_value: call.input.item_value ?? '' };
    },
    [`DELETE ${path}/item/:key`]: (call) => {
      write(call, 'delete', call.param('key'));
      return OK;
    },
  };
}

function readable(table: ItemTable): ItemTable['items'] {
  if (table.writeOnly) throw badRequest('The items of a write-only dictionary cannot be read');
  return table.items;
}

function itemView(owner: object, key: string, item: Item): object {
  return { ...owner, ...dates(item), item_key: key, item_value: item.value, deleted_at: null };
}
