import type { Call } from '../http/call.ts';
import { pageOf, positiveParam } from '../http/paging.ts';
import type { Routes } from '../http/router.ts';
import { WAF_KINDS, type WafCollection, type WafKind } from './kinds.ts';
import {
  type Collection,
  changeObject,
  createObject,
  deleteObject,
  listObjects,
  ROOT,
  showObject,
  type WafRef,
} from './objects.ts';

const OF_THE_ACCOUNT: WafCollection[] = ['workspaces', 'rules', 'lists', 'signals'];
const OF_A_WORKSPACE = (Object.keys(WAF_KINDS) as WafCollection[]).filter((name) => name !== 'workspaces');

export const ngwafRoutes: Routes = Object.assign(
  {},
  ...OF_THE_ACCOUNT.map((name) => routesOf(name, `${ROOT}/${name}`)),
  ...OF_A_WORKSPACE.map((name) => routesOf(name, `${ROOT}/workspaces/:workspace/${name}`)),
);

function routesOf(name: WafCollection, path: string): Routes {
  const collection = ({ param }: Call): Collection => ({ name, workspace: param('workspace') || undefined });
  const ref = (call: Call): WafRef => ({ ...collection(call), id: call.param('id') });
  const existing: Routes = {
    [`GET ${path}`]: (call) => page(call, collection(call)),
    [`GET ${path}/:id`]: (call) => showObject(call.ctx.data, ref(call)),
    [`PATCH ${path}/:id`]: (call) => {
      changeObject(call.ctx, ref(call), call.input);
      return showObject(call.ctx.data, ref(call));
    },
  };
  if (name === 'virtual-patches') return existing;
  return {
    ...existing,
    [`POST ${path}`]: (call) =>
      Response.json(showObject(call.ctx.data, createObject(call.ctx, collection(call), call.input)), { status: 201 }),
    [`DELETE ${path}/:id`]: (call) => {
      deleteObject(call.ctx, ref(call));
      return new Response(null, { status: 204 });
    },
  };
}

function page({ ctx, url }: Call, collection: Collection): object {
  const { pageSize, hasPages }: WafKind = WAF_KINDS[collection.name];
  const all = listObjects(ctx.data, collection);
  if (!pageSize) return { data: all, meta: { total: all.length } };
  const limit = positiveParam(url, 'limit', pageSize);
  const data = hasPages ? pageOf(all, url, 'page', limit).items : all.slice(0, limit);
  return { data, meta: { limit, total: collection.name === 'thresholds' ? undefined : all.length } };
}
