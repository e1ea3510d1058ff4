import type { Context, Hono, MiddlewareHandler } from 'hono';
import { type Identity, identityOf } from '../../core/access.ts';
import { hashOfSecret, TOKEN_PREFIX } from '../../engine/access/access.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Identify } from '../api.ts';

export interface SignIn {
  identify: Identify;
  /** Stands before the pages. */
  gate: MiddlewareHandler;
  /** Served under `/auth`, to anyone. */
  routes?: Hono;
}

/** By its token. */
export type Pipelines = ReadonlyMap<string, Identity>;

export function openSignIn(identity: Identity): SignIn {
  return { identify: () => identity, gate: (_context, next) => next() };
}

export function bearerOf(context: Context): string | undefined {
  return /^Bearer (.+)$/i.exec(context.req.header('authorization') ?? '')?.[1];
}

export function isSecret(offered: string | undefined, secret: string): boolean {
  return offered !== undefined && hashOfSecret(offered) === hashOfSecret(secret);
}

export function identifyPipeline(bearer: string | undefined, pipelines: Pipelines): Identity | undefined {
  return [...pipelines].find(([token]) => isSecret(bearer, token))?.[1];
}

export async function identifyToken(bearer: string | undefined, { access }: Engine): Promise<Identity | undefined> {
  const token = bearer?.startsWith(TOKEN_PREFIX) ? await access.find(bearer) : undefined;
  return token?.grant && identityOf(token, [token.grant]);
}
