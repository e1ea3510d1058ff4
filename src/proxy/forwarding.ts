// A call as plain data, for the active replica to answer.

import { z } from 'zod';
import { Identity } from '../core/access.ts';
import { Unavailable } from '../core/failure.ts';
import type { Engine } from '../engine/engine.ts';
import type { Queue } from '../engine/runtime/job.ts';
import type { Route } from './route.ts';
import { ROUTES } from './routes/index.ts';

export const ForwardedCall = z.object({
  route: z.string(),
  identity: Identity,
  params: z.record(z.string(), z.string()),
  input: z.unknown().optional(),
});
export type ForwardedCall = z.infer<typeof ForwardedCall>;

export type Forward = (queue: Queue, call: ForwardedCall) => Promise<object>;

export function nameOf({ method, path }: Route): string {
  return `${method} ${path}`;
}

/** The replica that took the request has checked the caller and parsed the input. */
export async function answerForwarded(
  { route: name, identity, params, input }: ForwardedCall,
  engine: Engine,
): Promise<object> {
  const route = ROUTES.find((one) => one.queue && nameOf(one) === name);
  if (!route) throw new Unavailable('The active replica is of another release. Try again when the upgrade is done.');
  return route.handle({ engine, identity, actor: identity.name, params, input });
}
