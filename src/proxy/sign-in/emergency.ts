// The way in while the identity provider is down.

import { type Context, Hono } from 'hono';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import type { IssuedToken } from '../../api/access.ts';
import { count } from '../../core/text/words.ts';
import { type Clock, MINUTE } from '../../core/time/clock.ts';
import type { Engine } from '../../engine/engine.ts';
import { bodyOf } from '../api.ts';
import { addressOf, type Site } from '../site.ts';
import { plainPage } from './page.ts';
import { isSecret } from './sign-in.ts';

const LONGEST_FORM_BYTES = 16_384;
/** A wrong token is audited at most this often, so that nobody can fill the log. The right one is never held up. */
const AUDIT_EVERY_MS = MINUTE;

const Line = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(most)
    .regex(/^\P{Cc}*$/u);
const Form = z.object({ name: Line(100), reason: Line(2000), token: z.string() });

interface Options {
  emergencyToken: string;
  site: Site;
  clock: Clock;
  engine(): Engine;
  enter(context: Context, session: IssuedToken, page: string): Response;
}

export function emergencyRoutes({ emergencyToken, site, clock, engine, enter }: Options): Hono {
  let failures = 0;
  let auditedAt = Number.NEGATIVE_INFINITY;
  return new Hono()
    .get('/', (context) => formPage(context, 200))
    .post('/', async (context) => {
      const fields = new URLSearchParams(new TextDecoder().decode(await bodyOf(context, LONGEST_FORM_BYTES)));
      const form = Form.safeParse(Object.fromEntries(fields)).data;
      if (!form) return formPage(context, 400, 'Give your name, a reason and the token.');
      const from = addressOf(context, site);
      if (isSecret(form.token.trim(), emergencyToken))
        return enter(
          context,
          await engine().access.openEmergencySession(form.name, form.reason, from),
          context.req.query('page') ?? '/',
        );

      failures++;
      if (Math.abs(clock.now() - auditedAt) >= AUDIT_EVERY_MS) {
        const summary = `Emergency sign-in: ${count(failures, 'wrong token')}, the latest from ${from}.`;
        [failures, auditedAt] = [0, clock.now()];
        await engine().access.noteRefusal('Nobody', summary);
      }
      return formPage(context, 403, 'That is not the emergency token.', form);
    });
}

function formPage(
  context: Context,
  status: ContentfulStatusCode,
  problem?: string,
  typed?: { name: string; reason: string },
): Response | Promise<Response> {
  const body = html`<p>This makes you an admin for an hour. It is audited, and every notification channel is told.</p>
    ${problem && html`<p role="alert">${problem}</p>`}
    <form method="post">
      <label>Your name <input name="name" value="${typed?.name}" required maxlength="100" autocomplete="name" /></label>
      <label>Reason <input name="reason" value="${typed?.reason}" required maxlength="2000" autocomplete="off" /></label>
      <label>Emergency token <input name="token" type="password" required autocomplete="current-password" /></label>
      <p><button class="button">Sign in</button></p>
    </form>`;
  return plainPage(context, status, 'Emergency sign-in', body);
}
