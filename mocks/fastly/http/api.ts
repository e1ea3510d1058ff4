import type { Clock } from '../../clock.ts';
import { isWrite } from '../../shared/request-log.ts';
import { alertRoutes } from '../alerts/routes.ts';
import { authorizationRoutes } from '../authorizations/routes.ts';
import { FastlyError, forbidden } from '../errors.ts';
import type { Identities } from '../identity.ts';
import { ngwafRoutes } from '../ngwaf/routes.ts';
import type { Store } from '../store.ts';
import { storeRoutes } from '../stores/routes.ts';
import { tlsRoutes } from '../tls/routes.ts';
import { type Body, parseBody, readBody } from './body.ts';
import { createCall } from './call.ts';
import { createRouter, type Routes } from './router.ts';
import { aclEntryRoutes } from './routes/acl-entries.ts';
import { auditRoutes } from './routes/audit.ts';
import { domainRoutes } from './routes/domains.ts';
import { dynamicSnippetRoutes } from './routes/dynamic-snippets.ts';
import { itemRoutes } from './routes/items.ts';
import { objectRoutes } from './routes/objects.ts';
import { productRoutes } from './routes/products.ts';
import { serviceRoutes } from './routes/services.ts';
import { settingsRoutes } from './routes/settings.ts';
import { versionRoutes } from './routes/versions.ts';
import { createWriteLimit } from './write-limit.ts';

const ROUTES: Routes = {
  ...serviceRoutes,
  ...versionRoutes,
  ...objectRoutes,
  ...settingsRoutes,
  ...itemRoutes,
  ...aclEntryRoutes,
  ...dynamicSnippetRoutes,
  ...productRoutes,
  ...domainRoutes,
  ...storeRoutes,
  ...tlsRoutes,
  ...ngwafRoutes,
  ...alertRoutes,
  ...authorizationRoutes,
  ...auditRoutes,
};

const PREFIXES = new Set(Object.keys(ROUTES).map((route) => route.split('/')[1]));
const matchRoute = createRouter(ROUTES);

export function isApiPath(pathname: string): boolean {
  return PREFIXES.has(pathname.split('/')[1]);
}

/** Fastly on a good day: authentication, the write limit and the routes, with no injected fault. */
export function createApi(
  clock: Clock,
  store: Store,
  identities: Identities,
  writesPerHour: number,
): (request: Request) => Promise<Response> {
  const spendWrite = createWriteLimit(writesPerHour);

  /** Synchronous, so that no two calls interleave. Adds to `headers` even when it throws. */
  function dispatch(request: Request, { text, upload }: Body, headers: Record<string, string>): unknown {
    const token = identities.authenticate(request.headers.get('fastly-key'), clock.now());
    if (isWrite(request.method)) {
      if (token.scope !== 'global') throw forbidden(`A token with scope '${token.scope}' cannot write`);
      const allowance = spendWrite(token.userId, clock.now());
      Object.assign(headers, allowance.headers);
      if (!allowance.isAllowed) throw new FastlyError(429, { msg: 'You have exceeded your hourly rate limit.' });
    }
    const url = new URL(request.url);
    const { handler, params } = matchRoute(request.method, url.pathname);
    const input = parseBody(request.headers.get('content-type'), text);
    const ctx = isWrite(request.method) ? store.forWriting(token) : store.forReading(token);
    return handler(createCall(store, params, { ctx, url, input, upload, token, identities }));
  }

  return async (request) => {
    const body = isWrite(request.method) ? await readBody(request) : { text: '' };
    const headers = { 'cache-control': 'no-store' };
    const response = toResponse(() => dispatch(request, body, headers));
    for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
    return response;
  };
}

function toResponse(answer: () => unknown): Response {
  try {
    const result = answer();
    return result instanceof Response ? result : Response.json(result);
  } catch (error) {
    if (error instanceof FastlyError) return Response.json(error.body, { status: error.status });
    throw error;
  }
}
