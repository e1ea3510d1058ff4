// Sign-in for one person: the printed link holds a token, which the first request trades for a cookie.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import type { Identify, Identity } from './identity.ts';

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
    if (isToken(url.searchParams.get('token') ?? undefined)) {
      // Lax, so that a link pasted into a chat still opens. Writes are covered by the Origin guard and by needing JSON.
      setCookie(context, cookieName(context), token, { httpOnly: true, sameSite: 'Lax', path: '/' });
      url.searchParams.delete('token');
      return context.redirect(url.pathname.replace(/^\/+/, '/') + url.search);
    }
    return identify(context) === identity
      ? next()
      : context.html(signedOutPage(context.get('secureHeadersNonce')), 401);
  };
  return { identify, gate };
}

/** Cookies ignore ports, and two instances must not sign each other out. */
function cookieName(context: Context): string {
  return `driftline_${new URL(context.req.url).port}`;
}

function digest(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

function signedOutPage(nonce: string | undefined): ReturnType<typeof html> {
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>Sign in · Driftline</title>
      <link rel="icon" href="data:," />
      <style nonce="${nonce}">
        :root { color-scheme: light dark; font: 16px/1.6 system-ui, sans-serif; }
        main { max-width: 32rem; margin: 20vh auto 0; padding: 0 1.5rem; }
        h1 { font-size: 1.25rem; }
      </style>
      <main>
        <h1>Driftline needs its access token</h1>
        <p>Open the link that <code>driftline serve</code> printed in its terminal. The link changes each time it starts.</p>
      </main>
    </html>`;
}
