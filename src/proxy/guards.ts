import type { MiddlewareHandler } from 'hono';
import { NONCE, secureHeaders } from 'hono/secure-headers';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Another site can point its own name at loopback, and its pages would then be same-origin with this one. */
export const hostGuard: MiddlewareHandler = async (context, next) => {
  if (LOOPBACK_HOST.test(context.req.header('host') ?? '')) return next();
  return context.json({ error: 'Driftline answers only at localhost or 127.0.0.1.' }, 403);
};

/** Browsers name the page that a request comes from. Other programs name none, and have only the token to offer. */
export const originGuard: MiddlewareHandler = async (context, next) => {
  const origin = context.req.header('origin');
  const isForeign =
    origin !== undefined && origin.toLowerCase() !== `http://${context.req.header('host')}`.toLowerCase();
  if (!isForeign) return next();
  return context.json({ error: "Requests from another site's page are refused." }, 403);
};

export const securityHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'", NONCE],
    imgSrc: ["'self'", 'data:'],
    fontSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // With no-referrer, browsers send "Origin: null" even to the page's own origin.
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});
