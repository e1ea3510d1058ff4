import { type Context, type ErrorHandler, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import { hasRole, hasRoleEverywhere, type Identity } from '../core/access.ts';
import { Unavailable } from '../core/failure.ts';
import { MAX_REQUEST_BYTES, MAX_STATE_BYTES, MEGABYTE } from '../core/limits.ts';
import type { Engine } from '../engine/engine.ts';
import { Refusal, type RefusalKind } from '../engine/refusal.ts';
import type { Logger } from '../engine/runtime/logger.ts';
import type { Updates } from '../engine/runtime/updates.ts';
import { authorize } from './authorize.ts';
import type { DemoControls } from './demo-controls.ts';
import { type Forward, nameOf } from './forwarding.ts';
import type { Call, Route } from './route.ts';
import { ROUTES } from './routes/index.ts';
import { streamOf } from './stream.ts';

const STATUSES: Record<RefusalKind, ContentfulStatusCode> = {
  'not-found': 404,
  forbidden: 403,
  conflict: 409,
  invalid: 422,
};

const NOT_SIGNED_IN =
  'Sign in, or send a valid token as `Authorization: Bearer`. For one user, open the link that `driftline serve` printed. After a restore, an admin must resume each token.';

/** Who sent a request, if they are signed in. */
export type Identify = (context: Context) => Promise<Identity | undefined> | Identity | undefined;

export interface ApiOptions {
  /** Asked for each request, because a demo replaces its engine on a reset, and a replica when it steps down. */
  engine(): Engine;
  identify: Identify;
  logger: Logger;
  demo?: DemoControls;
  /** Left out, the engine's own. */
  updates?: Updates;
  /** Left out, this process answers every call itself. */
  forward?: Forward;
  /** Ends the event streams. */
  closing?: AbortSignal;
}

/** Everything under `/api`. */
export function createApi(options: ApiOptions): Hono {
  const api = new Hono().basePath('/api');
  for (const route of ROUTES) {
    api.on(route.method, route.path, async (context) => {
      const answer = await answerTo(route, context, options);
      return answer instanceof Response ? answer : context.json(answer, 200, { 'cache-control': 'no-store' });
    });
  }
  api.all('*', () => refuse(404, 'There is no such route.'));
  return api.onError(errorHandler(options.logger));
}

export function errorHandler(logger: Logger): ErrorHandler {
  return (error, context) => {
    if (error instanceof Refusal) return context.json({ error: error.message }, STATUSES[error.kind]);
    if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
    if (error instanceof Unavailable) return context.json({ error: error.message }, 503);
    logger.error({ err: error }, 'A request failed');
    return context.json({ error: 'Driftline met an unexpected error. Its log has the details.' }, 500);
  };
}

async function answerTo(route: Route, context: Context, options: ApiOptions): Promise<object> {
  const { identify, demo, forward, closing } = options;
  // What it writes would be dated by a clock that may be hours behind, as when a laptop has just woken.
  if (route.method !== 'GET') await options.engine().clock.settled?.();
  const identity = (await identify(context)) ?? refuse(401, NOT_SIGNED_IN);
  const engine = options.engine();
  const params = context.req.param();
  const call: Call = { engine, identity, actor: identity.name, params, input: undefined, demo };
  try {
    if (!hasRole(identity, route.role)) throw new Refusal('forbidden', `This needs the role ${route.role}.`);
    const raw = route.method === 'POST' ? await jsonBody(context) : context.req.query();
    const schema = route.input ?? route.query;
    call.input = schema && parse(schema, raw);
    await authorize(route, call);
    if (route.read) call.input = await route.read(call, () => bodyOf(context, MAX_STATE_BYTES));
  } catch (error) {
    if (error instanceof Refusal && error.kind === 'forbidden' && route.method !== 'GET')
      await engine.access.noteRefusal(identity.name, `${nameOf(route)}: ${error.message}`);
    throw error;
  }

  if (route.queue && forward)
    return forward(route.queue, { route: nameOf(route), identity, params, input: call.input });
  const stream = (): Response =>
    streamOf(options.updates ?? (demo ?? engine).updates, {
      namesServices: hasRoleEverywhere(identity, 'viewer'),
      isAllowed: async () => (await identify(context)) !== undefined,
      closing,
    });
  return route.handle({ ...call, stream });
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
export async function bodyOf({ req }: Context, maxSize: number): Promise<Uint8Array> {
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
