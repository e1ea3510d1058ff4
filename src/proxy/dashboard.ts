import { Hono, type MiddlewareHandler } from 'hono';
import { compress } from 'hono/compress';
import { getPath } from 'hono/utils/url';
import { type ApiOptions, createApi, errorHandler, type Identify } from './api.ts';
import { hostGuard, originGuard, securityHeaders } from './guards.ts';
import { createProbes, type Monitor } from './probes.ts';
import { bearerOf, identifyToken, type SignIn } from './sign-in/sign-in.ts';
import { baseOf, type Site, withinSite } from './site.ts';

/** The built page. */
export interface Pages {
  /** Answers for a file that exists, and passes on otherwise. */
  files: MiddlewareHandler;
  /** With `__CSP_NONCE__` wherever the nonce belongs, and `"./` wherever the site's root does. */
  indexHtml(): Promise<string>;
}

export interface DashboardOptions extends Omit<ApiOptions, 'identify'> {
  signIn: SignIn;
  pages: Pages;
  site?: Site;
  monitor?: Monitor;
}

/** An asset's name changes with its content. */
const keptForGood: MiddlewareHandler = async (context, next) => {
  await next();
  if (context.res.ok) context.header('cache-control', 'private, max-age=31536000, immutable');
};

/** The whole site: the probes, the guards, then the API and the page. */
export function createDashboard({ signIn, pages, site = {}, monitor, ...options }: DashboardOptions): Hono {
  const identify: Identify = async (context) =>
    (await signIn.identify(context)) ?? identifyToken(bearerOf(context), options.engine());
  return (
    new Hono({ getPath: (request) => withinSite(getPath(request), site) })
      .use(securityHeaders)
      .route('/', monitor ? createProbes(monitor, identify) : new Hono())
      .use(hostGuard(site), originGuard(site))
      // Over loopback, compressing ten thousand rows takes longer than sending them.
      .use('/api/fleet/*', site.publicUrl ? compress() : (_context, next) => next())
      .route('/', createApi({ ...options, identify }))
      .route('/auth', signIn.routes ?? new Hono())
      .use(signIn.gate)
      .use('/assets/*', compress(), keptForGood)
      .get('/:file{.+\\.(?!html$)\\w+}', pages.files)
      .get('/assets/*', (context) => context.notFound())
      .get('*', async (context) => {
        const page = (await pages.indexHtml())
          .replaceAll('__CSP_NONCE__', context.get('secureHeadersNonce') ?? '')
          .replaceAll('"./', `"${baseOf(site)}/`);
        return context.html(page, 200, { 'cache-control': 'no-store' });
      })
      .onError(errorHandler(options.logger))
  );
}
