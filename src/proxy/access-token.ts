// Sign-in for one person: the printed link holds a token, which the first request trades for a cookie.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Context, MiddlewareHandler } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import type { Identify, Identity } from './identity.ts';

// Lax, so that a link pasted into a chat still opens. Writes are covered by the Origin guard and by needing JSON.
const COOKIE = { httpOnly: true, sameSite: 'Lax', path: '/' } as const;
const WANTED_FOR_SECONDS = 30 * 60;

export interface SignIn {
  identify: Identify;
  /** Stands before the pages. */
  gate: MiddlewareHandler;
}

export function openSignIn(identity: Identity): SignIn {
  return { identify: () => identity, gate: (_context, next) => next() };
}

export function accessTokenSignIn(
  token: string,
  identity: Identity,
  pipelines: ReadonlyMap<string, Identity> = new Map(),
): SignIn {
  // Digests are compared, so that the time taken says nothing about the token.
  const isToken = (offered: string | undefined): boolean => offered !== undefined && digest(offered) === digest(token);
  const pipelineByDigest = new Map(
    [...pipelines].map(([pipelineToken, pipeline]) => [digest(pipelineToken), pipeline]),
  );
  const identify: Identify = (context) => {
    const bearer = /^Bearer (.+)$/i.exec(context.req.header('authorization') ?? '')?.[1];
    return isToken(bearer ?? getCookie(context, cookieName(context)))
      ? identity
      : pipelineByDigest.get(digest(bearer ?? ''));
  };
  const gate: MiddlewareHandler = async (context, next) => {
    const url = new URL(context.req.url);
    const offered = url.searchParams.get('token') ?? undefined;
    url.searchParams.delete('token');
    const page = pageOf(url);
    const wantedCookie = `${cookieName(context)}_wanted`;
    if (isToken(offered)) {
      setCookie(context, cookieName(context), token, COOKIE);
      const wanted = getCookie(context, wantedCookie);
      if (wanted === undefined) return context.redirect(page);
      deleteCookie(context, wantedCookie, COOKIE);
      return context.redirect(page === '/' && URL.canParse(wanted, url) ? pageOf(new URL(wanted, url)) : page);
    }
    if (identify(context) === identity) return next();
    // A notification's link holds no token, so it is kept until its reader has signed in. An icon's request is not.
    const isKept = page !== '/' && Boolean(context.req.header('accept')?.includes('text/html'));
    if (isKept) setCookie(context, wantedCookie, page, { ...COOKIE, maxAge: WANTED_FOR_SECONDS });
    return context.html(signedOutPage(context.get('secureHeadersNonce'), isKept ? page : undefined), 401);
  };
  return { identify, gate };
}

/** Always on this site: a path that began with two slashes would name another. */
function pageOf({ pathname, search }: URL): string {
  return `/${pathname.replace(/^[/\\]+/, '')}${search}`;
}

/** Cookies ignore ports, and two instances must not sign each other out. */
function cookieName(context: Context): string {
  return `driftline_${new URL(context.req.url).port}`;
}

function digest(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

function signedOutPage(nonce: string | undefined, wanted: string | undefined): ReturnType<typeof html> {
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>Sign in · Driftline</title>
      <link rel="icon" href="data:," />
      <style nonce="${nonce}">
        :root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif; }
        body { margin: 16vh 1rem 0; background: light-dark(#f6f7f9, #0c0e13); color: light-dark(#151821, #eceef3); }
        main { max-width: 28rem; margin: auto; padding: 0.75rem 1.5rem; background: light-dark(#fff, #14171e); }
        main { border: 1px solid light-dark(#e5e7ec, #252a35); border-radius: 1rem; }
        h1 { font-size: 1.2rem; line-height: 1.3; }
        a { display: block; padding: 0.65rem; border-radius: 0.4rem; background: #4f46e5; color: #fff; }
        a { font-weight: 500; text-align: center; text-decoration: none; }
      </style>
      <main>
        <h1>Driftline needs its access token</h1>
        <p>Open the link that <code>driftline serve</code> printed in its terminal, in this browser. The link changes each time it starts, unless <code>DRIFTLINE_ACCESS_TOKEN</code> is set.</p>
        ${wanted && html`<p>It will bring you to the page that you asked for.</p><p><a href="${wanted}">I have signed in</a></p>`}
      </main>
    </html>`;
}
