import { isWrite } from '../../shared/request-log.ts';
import type { Clients } from '../clients.ts';
import type { Message } from '../edgegrid.ts';
import { AkamaiError, badRequest, forbidden } from '../errors.ts';
import { settleSubmissions } from '../rules/submissions.ts';
import { isObject } from '../rules/tree.ts';
import { bare, type Store } from '../store.ts';
import { RateLimit } from './rate-limit.ts';
import { createRouter, PAPI, type SimulatedApi } from './router.ts';

/** Akamai on a good day: signatures, the rate limit and the routes, with no injected fault. */
export function createApi(
  store: Store,
  clients: Clients,
  papiLimit: RateLimit,
  further: readonly SimulatedApi[],
): (request: Request) => Promise<Response> {
  const papi = { ...PAPI, route: createRouter(PAPI), rateLimit: papiLimit };
  const others = further.map((api) => ({ ...api, route: createRouter(api), rateLimit: new RateLimit(store) }));

  async function answer(message: Message, headers: Headers): Promise<Response> {
    const { method, url } = message;
    const { prefix, route, rateLimit } = others.find((api) => url.pathname.startsWith(api.prefix)) ?? papi;
    const { user, readOnly, notGranted } = await clients.authenticate(message, store.clock.now());
    // Nothing below awaits, so no two calls interleave.
    rateLimit.admit(headers);
    if (notGranted?.includes(prefix)) throw new AkamaiError(403, '/-/pep-authz/deny', 'This client lacks the grant.');
    if (readOnly && isWrite(method)) throw forbidden('This client may only read.');
    settleSubmissions(store);
    const reply = { status: 200, headers };
    const result = route(method, {
      store,
      now: store.clock.now(),
      user,
      url,
      headers: message.headers,
      input: parseBody(message),
      reply,
    });
    if (reply.status === 204) return new Response(null, reply);
    const usePrefixes = message.headers.get('papi-use-prefixes') ?? String(store.settings.usePrefixes);
    return Response.json(usePrefixes === 'true' || prefix !== PAPI.prefix ? result : withoutPrefixes(result), reply);
  }

  return async (request) => {
    const url = new URL(request.url);
    const body = new Uint8Array(await request.arrayBuffer());
    const headers = new Headers({ date: new Date(store.clock.now()).toUTCString() });
    try {
      return await answer({ method: request.method, url, headers: request.headers, body }, headers);
    } catch (error) {
      if (!(error instanceof AkamaiError)) throw error;
      headers.set('content-type', 'application/problem+json');
      return Response.json({ ...error.body, instance: url.pathname + url.search }, { status: error.status, headers });
    }
  };
}

function parseBody({ headers, body }: Message): unknown {
  if (body.length === 0) return undefined;
  if (!/^application\/(.+\+)?json\b/.test(headers.get('content-type') ?? '')) {
    throw new AkamaiError(415, 'http/unsupported-media-type', 'The body must be sent as JSON.');
  }
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw badRequest('The body is not valid JSON.');
  }
}

/** A rule tree is the client's own text, and stays as it is. */
function withoutPrefixes(value: unknown, key = ''): unknown {
  if (typeof value === 'string') return /Ids?$/.test(key) ? bare(value) : value;
  if (Array.isArray(value)) return value.map((item) => withoutPrefixes(item, key));
  if (!isObject(value) || key === 'rules') return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withoutPrefixes(field, name)]));
}
