import { ArmError, badRequest, methodNotAllowed, notFound } from '../errors.ts';
import { parseCollection, parseId, SUBSCRIPTION } from '../ids.ts';
import { settle } from '../rules/operations.ts';
import type { Store } from '../store.ts';
import { ACTIVITY_LOG, activityLog } from './activity-log.ts';
import { cloudMetadata, openIdConfiguration } from './discovery.ts';
import type { Identity } from './identity.ts';
import { answerResource, type Call, signatureOf } from './resources.ts';
import type { Throttle } from './throttle.ts';
import { operationStatus, page, view } from './views.ts';

const ARM = /^\/subscriptions(\/|$)/i;
const METADATA = /^\/metadata\/endpoints$/;
const TOKEN = /^\/([^/]+)\/oauth2\/v2\.0\/token$/;
const OPEN_ID = /^\/([^/]+)\/v2\.0\/\.well-known\/openid-configuration$/;
const OPERATION = /\/providers\/Microsoft\.Cdn\/operationresults\/([^/]+)(\/.+)?$/i;

export function isApiPath(pathname: string): boolean {
  return [ARM, METADATA, TOKEN, OPEN_ID].some((pattern) => pattern.test(pathname));
}

function poll(store: Store, id: string, isLocation: boolean, url: URL): Response {
  const operation = store.operations.get(id);
  if (!operation) throw notFound();
  if (url.searchParams.get('s') !== signatureOf(id)) throw badRequest('The signature of the operation URL is invalid.');
  if (!isLocation) return Response.json(operationStatus(operation));

  if (operation.status === 'InProgress') return new Response(null, { status: 202, headers: { location: url.href } });
  if (operation.failure) return Response.json({ error: operation.failure }, { status: 400 });
  const resource = store.find(operation.target.id);
  return resource ? Response.json(view(resource, url)) : new Response(null, { status: 204 });
}

function route(store: Store, call: Call): Response {
  const { method, url } = call;
  const path = url.pathname;
  if (!url.searchParams.get('api-version')) {
    throw new ArmError(400, 'MissingApiVersionParameter', 'The api-version query parameter is required.');
  }
  const address = parseId(path);
  if (address) return answerResource(store, address, call);
  if (method !== 'GET') throw methodNotAllowed(method);

  const collection = parseCollection(path);
  if (collection) {
    const { kind, scope, parent } = collection;
    if (parent && !store.find(parent.id)) throw notFound('ParentResourceNotFound');
    return page(
      store,
      url,
      store.under(scope, kind).map((resource) => view(resource, url)),
    );
  }
  const [, operationId, location] = OPERATION.exec(path) ?? [];
  if (operationId) return poll(store, operationId, location !== undefined, url);
  const [, subscription] = ACTIVITY_LOG.exec(path) ?? [];
  if (subscription) return page(store, url, activityLog(store, subscription, url.searchParams.get('$filter') ?? ''));
  if (/^\/subscriptions\/[^/]+\/providers$/i.test(path)) return page(store, url, []);
  if (/^\/subscriptions\/?$/i.test(path)) {
    const id = `/subscriptions/${SUBSCRIPTION}`;
    return page(store, url, [{ id, subscriptionId: SUBSCRIPTION, displayName: 'Production', state: 'Enabled' }]);
  }
  throw notFound();
}

export function createApi(
  store: Store,
  identity: Identity,
  throttle: Throttle,
): (request: Request) => Promise<Response> {
  return async (request) => {
    const { method } = request;
    const url = new URL(request.url);
    if (METADATA.test(url.pathname)) return Response.json(cloudMetadata(url.origin));
    const [, signInTenant] = TOKEN.exec(url.pathname) ?? [];
    if (signInTenant) return identity.exchange(request, signInTenant);
    const [, tenant] = OPEN_ID.exec(url.pathname) ?? [];
    if (tenant) return Response.json(openIdConfiguration(url.origin, tenant));

    const text = await request.text();
    try {
      const caller = identity.authorize(request);
      const remaining = throttle.spend(method);
      settle(store);
      const response = route(store, { method, url, text, caller });
      response.headers.set(...remaining);
      return response;
    } catch (error) {
      if (!(error instanceof ArmError)) throw error;
      return Response.json(error.body, { status: error.status, headers: error.headers });
    }
  };
}
