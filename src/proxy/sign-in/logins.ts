// The sign-ins that a browser has begun and not finished. Each has its own cookie, since several tabs may be at it.

import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { z } from 'zod';
import { hashOfSecret } from '../../engine/access/access.ts';
import { cookieName, cookieOptions, type Site } from '../site.ts';

const LASTS_SECONDS = 10 * 60;
/** A reverse proxy may refuse a request whose cookies take over 8 KB. */
const MOST_CHARACTERS = 4000;

/** What the browser keeps between leaving for the identity provider and coming back. */
export const Checks = z.object({ state: z.string(), nonce: z.string(), verifier: z.string() });
export type Checks = z.infer<typeof Checks>;

const Login = Checks.extend({ page: z.string(), isSwitch: z.boolean().optional() });
type Login = z.infer<typeof Login>;

export function keepLogin(context: Context, site: Site, login: Login): void {
  const text = JSON.stringify(login);
  let room = MOST_CHARACTERS - encodeURIComponent(text).length;
  // Browsers send the oldest first, and those make way.
  for (const [name, value] of Object.entries(getCookie(context)).reverse()) {
    if (!name.startsWith(prefixOf(context, site))) continue;
    room -= name.length + encodeURIComponent(value).length;
    if (room < 0) deleteCookie(context, name, cookieOptions(site));
  }
  setCookie(context, nameOf(context, site, login.state), text, { ...cookieOptions(site), maxAge: LASTS_SECONDS });
}

/** The one that the identity provider's answer is for. It can be taken once. */
export function takeLogin(context: Context, site: Site): Login | undefined {
  const name = nameOf(context, site, context.req.query('state') ?? '');
  try {
    return Login.parse(JSON.parse(deleteCookie(context, name, cookieOptions(site)) ?? ''));
  } catch {
    return undefined;
  }
}

function prefixOf(context: Context, site: Site): string {
  return `${cookieName(context, site)}_login_`;
}

function nameOf(context: Context, site: Site, state: string): string {
  return prefixOf(context, site) + hashOfSecret(state).slice(0, 12);
}
