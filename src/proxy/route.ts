// A route validates its input and calls the engine. It exists only by being listed, with the role that it needs.

import { z } from 'zod';
import type { Identity, Role } from '../core/access.ts';
import { serviceKey } from '../core/diff/keys.ts';
import { ServiceRef } from '../core/diff/report.ts';
import type { Engine } from '../engine/engine.ts';
import type { Queue } from '../engine/runtime/job.ts';
import type { DemoControls } from './demo-controls.ts';

export interface Call<Input = unknown> {
  engine: Engine;
  identity: Identity;
  actor: string;
  params: Record<string, string>;
  /** The query of a GET or the body of a POST, parsed. For a PUT, what `read` made of the file. */
  input: Input;
  /** Present only in a demo. */
  demo?: DemoControls;
  /** Opens the event stream. Only a route with no `queue` has it. */
  stream?(): Response;
}

export interface Route<Input = unknown> {
  method: 'GET' | 'POST' | 'PUT';
  path: string;
  summary: string;
  role: Role;
  /**
   * Left out, the role is needed on the whole fleet. `filtered`: on any part, because the answer is cut to fit.
   * A function gives the keys of the services that the call touches, or undefined where that may be any.
   */
  scope?: 'filtered' | Touches<Input>;
  /** It needs what only the active replica has, such as the way to a CDN, and goes to it through this queue. */
  queue?: Queue;
  input?: z.ZodType<Input>;
  /** For a PUT: its query, which `read` is given as its input. */
  query?: z.ZodType;
  /** The schema of a JSON answer, or the media types of any other. */
  output: z.ZodType | readonly string[];
  /** For a PUT: masks the file where it arrived, so that no secret is ever queued. `file` reads the body. */
  read?(call: Call, file: () => Promise<Uint8Array>): Promise<Input>;
  /** Answers with a `Response`, or with what is to be sent as JSON. */
  handle(call: Call<Input>): Promise<object> | object;
}

/** Declared as a method, so that routes with different inputs fit in one list. */
type Touches<Input> = { touches(call: Call<Input>): Promise<Keys> | Keys }['touches'];
type Keys = string | readonly string[] | undefined;

/** Ties a route's `input` to what its functions are given. */
export function route<Input>(definition: Route<Input>): Route {
  return definition;
}

export const Nothing = z.object({});

export async function nothing(work: Promise<unknown>): Promise<object> {
  await work;
  return {};
}

export function serviceIn({ params }: Pick<Call, 'params'>): ServiceRef {
  return ServiceRef.parse(params);
}

export function keyIn(call: Pick<Call, 'params'>): string {
  return serviceKey(serviceIn(call));
}

export function idIn({ params: { id = '' } }: Pick<Call, 'params'>): string {
  return id;
}
