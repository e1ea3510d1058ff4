// Sign-in for a team: an identity provider says who someone is, and their groups say what they may do.

import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { IssuedToken } from '../../api/access.ts';
import { type Grant, hasRole, identityOf } from '../../core/access.ts';
import { explain } from '../../core/failure.ts';
import { type Clock, SECOND } from '../../core/time/clock.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Identify } from '../api.ts';
import { addressOf, baseOf, cookieName, cookieOptions, pageOf, type Site } from '../site.ts';
import { emergencyRoutes } from './emergency.ts';
import { type Checks, keepLogin, takeLogin } from './logins.ts';
import { plainPage } from './page.ts';
import { bearerOf, identifyPipeline, type Pipelines, type SignIn } from './sign-in.ts';

export interface User {
  name: string;
  /** Never changes, and is never another's. */
  subject: string;
  groups: string[];
}

/** Both throw a `Failure` that can be shown to whoever is signing in. */
export interface IdentityProvider {
  /** Unless it is told to ask, a provider signs in whoever it already knows. */
  begin(redirectUri: string, options?: { asksWhichAccount: boolean }): Promise<{ url: string; checks: Checks }>;
  finish(callback: URL, checks: Checks): Promise<User>;
}

interface TeamOptions {
  provider: IdentityProvider;
  roles: readonly (Grant & { group: string })[];
  sessionMs: number;
  emergencyToken?: string;
  pipelines: Pipelines;
  site: Site & { publicUrl: string };
  engine(): Engine;
  clock: Clock;
}

export function teamSignIn(options: TeamOptions): SignIn {
  const { provider, roles, sessionMs, emergencyToken, pipelines, site, engine } = options;
  const [base, cookie] = [baseOf(site), cookieOptions(site)];
  const redirectUri = `${site.publicUrl}/auth/callback`;
  const grantsOf = (groups: readonly string[] = []): Grant[] =>
    roles.filter(({ group }) => groups.includes(group)).map(({ role, labels }) => ({ role, labels }));
  const onThisSite = (page = '/'): string =>
    URL.canParse(page, redirectUri) ? pageOf(new URL(page, redirectUri), site) : '/';

  const identify: Identify = async (context) => {
    const bearer = bearerOf(context);
    if (bearer) return identifyPipeline(bearer, pipelines);
    const secret = getCookie(context, cookieName(context, site));
    const session = secret ? await engine().access.find(secret) : undefined;
    if (!session || session.kind === 'token') return undefined;
    return identityOf(session, session.grant ? [session.grant] : grantsOf(session.groups));
  };

  const isSignedIn = async (context: Context): Promise<boolean> => {
    const identity = await identify(context);
    return identity !== undefined && hasRole(identity, 'viewer');
  };

  const enter = (context: Context, { secret, issuedAt, expiresAt }: IssuedToken, page: string): Response => {
    setCookie(context, cookieName(context, site), secret, { ...cookie, maxAge: (expiresAt - issuedAt) / SECOND });
    return context.redirect(base + onThisSite(page), 303);
  };

  /** It never leaves for the identity provider by itself, so that it still helps when that is down. */
  const welcome = (
    context: Context,
    status: ContentfulStatusCode,
    page: string,
    problem?: string,
  ): Response | Promise<Response> => {
    const query = new URLSearchParams({ page });
    const body = html`${problem ? html`<p role="alert">${problem}</p>` : html`<p>Use your organisation's account.</p>`}
      <p><a class="button" href="${base}/auth/login?${query}">Sign in</a></p>
      <p><a href="${base}/auth/login?${query}&account=other">Use another account</a></p>
      ${emergencyToken && html`<p><a href="${base}/auth/emergency?${query}">Emergency sign-in</a></p>`}`;
    return plainPage(context, status, 'Sign in to Driftline', body);
  };

  const routes = new Hono()
    .get('/login', async (context) => {
      const page = onThisSite(context.req.query('page'));
      try {
        const isSwitch = context.req.query('account') === 'other';
        const { url, checks } = await provider.begin(redirectUri, { asksWhichAccount: isSwitch });
        keepLogin(context, site, { ...checks, page, isSwitch });
        return context.redirect(url);
      } catch (error) {
        return welcome(context, 502, page, explain(error));
      }
    })
    .get('/callback', async (context) => {
      const login = takeLogin(context, site);
      // Another tab has signed in meanwhile, or the Back button led here.
      if (!login && (await isSignedIn(context))) return context.redirect(`${base}/`, 303);
      if (!login)
        return welcome(context, 400, '/', 'This sign-in took too long, or began in another browser. Try again.');
      try {
        const { name, subject, groups } = await provider.finish(
          new URL(redirectUri + new URL(context.req.url).search),
          login,
        );
        const known = groups.filter((group) => grantsOf([group]).length > 0);
        if (known.length === 0) {
          await engine().access.noteRefusal(name, 'Signing in: none of their groups has a role.');
          return welcome(
            context,
            403,
            login.page,
            `${name} is in no group that has a role here. Ask whoever runs Driftline.`,
          );
        }
        const user = { name, person: subject, groups: known };
        const former = login.isSwitch ? await identify(context) : undefined;
        const session = await engine().access.openSession(user, sessionMs, addressOf(context, site));
        if (former?.credential) await engine().access.revoke(former.credential.id, former);
        return enter(context, session, login.page);
      } catch (error) {
        return welcome(context, 400, login.page, explain(error));
      }
    });
  if (emergencyToken) routes.route('/emergency', emergencyRoutes({ ...options, emergencyToken, enter }));

  const gate: MiddlewareHandler = async (context, next) =>
    (await isSignedIn(context)) ? next() : welcome(context, 401, pageOf(new URL(context.req.url), site));
  return { identify, gate, routes };
}
