import { ArmError, methodNotAllowed } from '../errors.ts';
import type { Address } from '../ids.ts';
import { isObject, type Json, objectAt } from '../json.ts';
import type { Operation } from '../model.ts';
import { withNewerFrom } from '../rules/versions.ts';
import { patch, put, remove } from '../rules/writes.ts';
import type { Store } from '../store.ts';
import { versionIn, view } from './views.ts';

const LONGEST_RETRY_SECONDS = 10;

export interface Call {
  readonly method: string;
  readonly url: URL;
  readonly text: string;
  readonly caller: string;
}

function parseBody(text: string): Json {
  try {
    // A rule set is created with no body.
    const body: unknown = JSON.parse(text || '{}');
    if (isObject(body)) return body;
  } catch {
    // Refused below, like any other body that is not an object.
  }
  throw new ArmError(400, 'InvalidRequestContent', 'The request content was invalid and could not be deserialized.');
}

/** What a PUT comes to where Azure's behaviour is not documented, and the settings choose. */
function asUnderstood(store: Store, { id, kind }: Address, sent: Json, url: URL): Json {
  const { keepsNewerProperties, emptyListUnlinks } = store.settings;
  const old = store.find(id)?.body.properties ?? {};
  const properties = withNewerFrom(kind, versionIn(url), objectAt(sent, 'properties'), keepsNewerProperties ? old : {});
  const { customDomains } = properties;
  const isIgnored = !emptyListUnlinks && Array.isArray(customDomains) && customDomains.length === 0;
  return { ...sent, properties: { ...properties, ...(isIgnored && { customDomains: old.customDomains }) } };
}

function pollHeaders(store: Store, { id, target, previous }: Operation, url: URL): Record<string, string> {
  const { subscription, resourceGroup, name } = target;
  const base = `${url.origin}/subscriptions/${subscription}/resourcegroups/${resourceGroup}/providers/Microsoft.Cdn/operationresults/${id}`;
  const query = `?api-version=${url.searchParams.get('api-version')}&t=${store.clock.now()}&s=${signatureOf(id)}`;
  return {
    'azure-asyncoperation': base + query,
    'retry-after': String(Math.min(Math.ceil(store.settings.operationMs / 1000), LONGEST_RETRY_SECONDS)),
    ...(previous && { location: `${base}/profileresults/${name}${query}` }),
  };
}

/** Poll URLs are signed, so a client must use them as given. */
export function signatureOf(operationId: string): string {
  return btoa(operationId).replace(/\W/g, '');
}

function accepted(store: Store, operation: Operation, url: URL): Response {
  const isRunning = operation.status === 'InProgress';
  const status = !operation.previous ? 201 : isRunning ? 202 : 200;
  const headers = isRunning ? pollHeaders(store, operation, url) : {};
  if (operation.action === 'delete') return new Response(null, { status, headers });
  return Response.json(view(store.get(operation.target), url), { status, headers });
}

export function answerResource(store: Store, address: Address, { method, url, text, caller }: Call): Response {
  switch (method) {
    case 'GET':
      return Response.json(view(store.get(address), url));
    case 'PUT':
      return accepted(store, put(store, address, asUnderstood(store, address, parseBody(text), url), { caller }), url);
    case 'PATCH':
      return accepted(store, patch(store, address, parseBody(text), { caller }), url);
    case 'DELETE':
      if (!store.find(address.id)) return new Response(null, { status: 204 });
      return accepted(store, remove(store, address, { caller }), url);
    default:
      throw methodNotAllowed(method);
  }
}
