import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import { MAX_REQUEST_BYTES, MAX_STATE_BYTES, MEGABYTE } from '../core/limits.ts';
import type { Engine } from '../engine/engine.ts';
import type { Logger } from '../engine/logger.ts';
import { Refusal, type RefusalKind } from '../engine/refusal.ts';
import type { DemoControls } from './demo-controls.ts';
import { hasRole, type Identify } from './identity.ts';
import { ROUTES } from './routes.ts';

const STATUSES: Record<RefusalKind, ContentfulStatusCode> = {
  'not-found': 404,
  forbidden: 403,
  conflict: 409,
  invalid: 422,
};

export interface ApiOptions {
  /** Asked for each request, because a demo replaces its engine on a reset. */
  engine(): Engine;
  identify: Identify;
  logger: Logger;
  demo?: DemoControls;
}

/** Everything under `/api`. */
export function createApi({ engine, identify, logger, demo }: ApiOptions): Hono {
  const api = new Hono().basePath('/api');

  for (const { method, path, role, handle } of ROUTES) {
    api.on(method, path, async (context) => {
      const identity =
        identify(context) ??
        refuse(401, 'Open the link that `driftline serve` printed, or send a valid token as `Authorization: Bearer`.');
      if (!hasRole(identity, role)) refuse(403, `This needs the role ${role}.`);
      const raw = method === 'POST' ? await jsonBody(context) : context.req.query();
      const input = <T>(schema: z.ZodType<T>): T => parse(schema, raw);
      const file = (): Promise<Uint8Array> => bodyOf(context, MAX_STATE_BYTES);
      const answer = await handle({
        engine: engine(),
        identity,
        actor: identity.name,
        demo,
        params: context.req.param(),
        input,
        file,
      });
      if (answer instanceof Response) return answer;
      return context.json(answer, 200, { 'cache-control': 'no-store' });
    });
  }
  api.all('*', () => refuse(404, 'There is no such route.'));

  return api.onError((error, context) => {
    if (error instanceof Refusal) return context.json({ error: error.message }, STATUSES[error.kind]);
    if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
    logger.error({ err: error }, 'A request failed');
    return context.json({ error: 'Driftline met an unexpected error. Its log has the details.' }, 500);
  });
}

function refuse(status: ContentfulStatusCode, message: string): never {
  throw new HTTPException(status, { message });
}

/** A form on another site can send anything but JSON. */
async function jsonBody(context: Context): Promise<unknown> {
  if (!/^application\/json\s*(;|$)/i.test(context.req.header('content-type') ?? ''))
    refuse(415, 'Send JSON, with Content-Type: application/json.');
  const text = new TextDecoder().decode(await bodyOf(context, MAX_REQUEST_BYTES));
  try {
    return JSON.parse(text);
  } catch {
    return refuse(400, 'The body is not valid JSON.');
  }
}

/** Read only once the sender is known, so that nobody else can fill the memory. */
async function bodyOf({ req }: Context, maxSize: number): Promise<Uint8Array> {
  const tooLarge = (): never => refuse(413, `The request is larger than the limit of ${maxSize / MEGABYTE} MB.`);
  if (Number(req.header('content-length')) > maxSize) tooLarge();
  // A piped upload does not say how long it is.
  let size = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, controller) => {
      size += chunk.length;
      if (size > maxSize) tooLarge();
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(req.raw.body?.pipeThrough(counting)).arrayBuffer());
}

function parse<T>(schema: z.ZodType<T>, raw: unknown): T {
  const result = schema.safeParse(raw);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || 'body'}: ${message}`);
  return refuse(400, `The request is not valid. ${problems.join('; ')}.`);
}
