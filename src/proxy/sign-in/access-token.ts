// Sign-in for one person: the printed link holds a token, which the first request trades for a cookie and a page key.
import type { Context, MiddlewareHandler } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import { PAGE_KEY } from '../../api/page-key.ts';
import type { Identity } from '../../core/access.ts';
import { hashOfSecret } from '../../engine/access/access.ts';
import { baseOf, cookieName, cookieOptions, pageOf, type Site } from '../site.ts';
import { plainPage } from './page.ts';
import { bearerOf, identifyPipeline, isSecret, type Pipelines, type SignIn } from './sign-in.ts';

const WANTED_FOR_SECONDS = 30 * 60;

export function accessTokenSignIn(
  token: string,
  identity: Identity,
  pipelines: Pipelines = new Map(),
  site: Site = {},
): SignIn {
  const [base, cookie] = [baseOf(site), cookieOptions(site)];
  const [cookieValue, pageKey] = [hashOfSecret(`cookie ${token}`), hashOfSecret(`page key ${token}`)];
  const hasCookie = (context: Context): boolean => isSecret(getCookie(context, cookieName(context, site)), cookieValue);
  const identify = (context: Context): Identity | undefined => {
    const bearer = bearerOf(context);
    if (bearer) return isSecret(bearer, token) ? identity : identifyPipeline(bearer, pipelines);
    const offered = context.req.header(PAGE_KEY) ?? context.req.query(PAGE_KEY);
    return hasCookie(context) && isSecret(offered, pageKey) ? identity : undefined;
  };
  const gate: MiddlewareHandler = async (context, next) => {
    const url = new URL(context.req.url);
    const offered = url.searchParams.get('token') ?? undefined;
    url.searchParams.delete('token');
    const page = pageOf(url, site);
    const wantedCookie = `${cookieName(context, site)}_wanted`;
    if (isSecret(offered, token)) {
      setCookie(context, cookieName(context, site), cookieValue, cookie);
      const wanted = getCookie(context, wantedCookie);
      if (wanted !== undefined) deleteCookie(context, wantedCookie, cookie);
      const target = page === '/' && wanted && URL.canParse(wanted, url) ? pageOf(new URL(wanted, url), site) : page;
      return context.redirect(`${base}${target}#${PAGE_KEY}=${pageKey}`);
    }
    // The page's own files hold no data.
    if (hasCookie(context) || identify(context) === identity) return next();
    // A notification's link holds no token, so it is kept until its reader has signed in. An icon's request is not.
    const isKept = page !== '/' && Boolean(context.req.header('accept')?.includes('text/html'));
    if (isKept) setCookie(context, wantedCookie, page, { ...cookie, maxAge: WANTED_FOR_SECONDS });
    const body = html`<p>Open the link that <code>driftline serve</code> printed in its terminal, in this browser. The link changes each time it starts, unless <code>DRIFTLINE_ACCESS_TOKEN</code> is set.</p>
      ${isKept && html`<p>It will bring you to the page that you asked for.</p><p><a class="button" href="${base + page}">I have signed in</a></p>`}`;
    return plainPage(context, 401, 'Driftline needs its access token', body);
  };
  return { identify, gate };
}
