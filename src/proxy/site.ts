// Where the dashboard is served from, as browsers see it.
import type { Context } from 'hono';
import type { CookieOptions } from 'hono/utils/cookie';

export interface Site {
  /** With no slash at its end. Left out, it is reached on loopback alone. */
  publicUrl?: string;
  /** A reverse proxy sets the X-Forwarded headers, and nobody can get past it. */
  trustsProxy?: boolean;
  /** The address at the other end of the socket. */
  peerOf?(context: Context): string | undefined;
}

/** The sub-path, with no slash at its end. */
export function baseOf({ publicUrl }: Site): string {
  return publicUrl ? new URL(publicUrl).pathname.replace(/\/$/, '') : '';
}

/** A reverse proxy may pass the sub-path on, or take it off. */
export function withinSite(path: string, site: Site): string {
  const base = baseOf(site);
  return path === base || path.startsWith(`${base}/`) ? path.slice(base.length) || '/' : path;
}

/** A path and query below the sub-path. It is always on this site: one that began with two slashes would name another. */
export function pageOf({ pathname, search }: URL, site: Site): string {
  return `/${withinSite(pathname, site).replace(/^[/\\]+/, '')}${search}`;
}

export function hostOf(context: Context, { trustsProxy }: Site): string {
  return ((trustsProxy && forwarded(context, 'x-forwarded-host')) || context.req.header('host') || '').toLowerCase();
}

export function addressOf(context: Context, { trustsProxy, peerOf }: Site): string {
  const claimed = trustsProxy ? forwarded(context, 'x-forwarded-for') : undefined;
  return (claimed && /^[\da-f.:]+$/i.test(claimed) ? claimed : peerOf?.(context)) ?? 'an unknown address';
}

/** The last entry is the proxy's own. Those before it are whatever the client sent. */
function forwarded(context: Context, header: string): string | undefined {
  return context.req.header(header)?.split(',').at(-1)?.trim();
}

/** Lax, so that a link pasted into a chat still opens. Writes are covered by the Origin guard and by needing JSON. */
export function cookieOptions(site: Site): CookieOptions {
  return { httpOnly: true, sameSite: 'Lax', path: baseOf(site) || '/', secure: site.publicUrl?.startsWith('https:') };
}

/** Cookies ignore ports, and two instances on one host must not sign each other out. */
export function cookieName(context: Context, { publicUrl }: Site): string {
  return `driftline_${new URL(publicUrl ?? context.req.url).port}`;
}
