import { Hono, type MiddlewareHandler } from 'hono';
import type { SignIn } from './access-token.ts';
import { type ApiOptions, createApi } from './api.ts';
import { hostGuard, originGuard, securityHeaders } from './guards.ts';

/** The built page. */
export interface Pages {
  /** Answers for a file that exists, and passes on otherwise. */
  files: MiddlewareHandler;
  /** With `__CSP_NONCE__` wherever the nonce belongs. */
  indexHtml(): Promise<string>;
}

export interface DashboardOptions extends Omit<ApiOptions, 'identify'> {
  signIn: SignIn;
  pages: Pages;
}

/** The whole site: the guards, then the API and the page. */
export function createDashboard({ signIn, pages, ...options }: DashboardOptions): Hono {
  return new Hono()
    .use(securityHeaders, hostGuard, originGuard)
    .route('/', createApi({ ...options, identify: signIn.identify }))
    .use(signIn.gate)
    .get('/:file{.+\\.(?!html$)\\w+}', pages.files)
    .get('/assets/*', (context) => context.notFound())
    .get('*', async (context) => {
      const page = (await pages.indexHtml()).replaceAll('__CSP_NONCE__', context.get('secureHeadersNonce') ?? '');
      return context.html(page, 200, { 'cache-control': 'no-store' });
    });
}
