import type { MiddlewareHandler } from 'hono';
import { NONCE, secureHeaders } from 'hono/secure-headers';
import { hostOf, type Site } from './site.ts';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Another site can point its own name at this address, and its pages would then be same-origin with this one. */
export function hostGuard(site: Site): MiddlewareHandler {
  const publicHost = site.publicUrl && new URL(site.publicUrl).host;
  const error = `Driftline answers only at ${publicHost ?? 'localhost or 127.0.0.1'}.${publicHost ? ' Have the proxy pass the Host header on, or set server.trust_proxy.' : ''}`;
  return async (context, next) => {
    const host = hostOf(context, site);
    return host === publicHost || LOOPBACK_HOST.test(host) ? next() : context.json({ error }, 403);
  };
}

/** Browsers name the page that a request comes from. Other programs name none, and have only the token to offer. */
export function originGuard(site: Site): MiddlewareHandler {
  const publicOrigin = site.publicUrl && new URL(site.publicUrl).origin;
  return async (context, next) => {
    const [origin, host] = [context.req.header('origin')?.toLowerCase(), hostOf(context, site)];
    const isOwn = origin === publicOrigin || (LOOPBACK_HOST.test(host) && origin === `http://${host}`);
    if (origin === undefined || isOwn) return next();
    return context.json({ error: "Requests from another site's page are refused." }, 403);
  };
}

export const securityHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'", NONCE],
    imgSrc: ["'self'", 'data:'],
    fontSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
  // With no-referrer, browsers send "Origin: null" even to the page's own origin.
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});
