// The stores themselves. A config store's items are with a dictionary's, and no KV key or secret is modelled.
import { duplicate } from '../errors.ts';
import type { Call } from '../http/call.ts';
import { cursorPage } from '../http/paging.ts';
import { matching, recordRoutes } from '../http/records.ts';
import { OK, type Routes } from '../http/router.ts';
import type { AccountRecord, ConfigStore } from '../model.ts';
import { getRecord, recordsIn } from '../rules/records.ts';
import { createConfigStore, deleteConfigStore, getConfigStore, renameConfigStore } from '../rules/stores.ts';
import { applyInput, required, text } from '../schema/fields.ts';
import { computeAclRoutes } from './acl-routes.ts';

const CONFIG = '/resources/stores/config';
const KV = '/resources/stores/kv';

const nameIn = ({ input }: Call): string => String(applyInput({ name: required(text()) }, input).name);
const spaced = (time: string): string => time.replace('T', ' ').replace('Z', '');

export const storeRoutes: Routes = {
  ...computeAclRoutes,
  [`POST ${CONFIG}`]: (call) => configView(createConfigStore(call.ctx, nameIn(call))),
  [`GET ${CONFIG}`]: ({ ctx, url }) =>
    [...ctx.data.configStores.values()]
      .filter(({ name }) => name === (url.searchParams.get('name') ?? name))
      .map(configView),
  [`GET ${CONFIG}/:id`]: ({ ctx, param }) => configView(getConfigStore(ctx.data, param('id'))),
  [`PUT ${CONFIG}/:id`]: (call) => {
    const store = getConfigStore(call.ctx.data, call.param('id'));
    renameConfigStore(call.ctx.data, store, nameIn(call));
    return configView(store);
  },
  [`DELETE ${CONFIG}/:id`]: ({ ctx, param }) => {
    deleteConfigStore(ctx.data, param('id'));
    return OK;
  },

  ...namedStores(KV, 1000, ({ id, fields, createdAt, updatedAt }) => ({
    ...fields,
    id,
    created_at: spaced(createdAt),
    updated_at: spaced(updatedAt),
  })),
  [`GET ${KV}/:id/keys`]: ({ ctx, param, url }) => {
    getRecord(ctx.data, KV, param('id'));
    return cursorPage([], url, 1000, () => ({}));
  },

  ...namedStores('/resources/stores/secret', 10, ({ id, fields, createdAt }) => ({
    ...fields,
    id,
    created_at: createdAt,
  })),
};

function namedStores(path: string, pageSize: number, view: (store: AccountRecord) => object): Routes {
  return recordRoutes({
    path,
    required: ['name'],
    check: ({ name }, { ctx }) => {
      if (recordsIn(ctx.data, path).some(({ fields }) => fields.name === name)) throw duplicate('store', String(name));
    },
    view,
    list(stores, { url }): object {
      const { data, meta } = cursorPage(matching(stores, url, 'name'), url, pageSize, view);
      return { data, meta: { ...meta, total: path === KV ? meta.total : undefined } };
    },
  });
}

function configView({ id, name, createdAt, updatedAt }: ConfigStore): object {
  return { id, name, created_at: createdAt, updated_at: updatedAt ?? createdAt, deleted_at: null };
}
