import type { z } from 'zod';
import { ErrorView } from '../../api/views.ts';
import { SECOND } from '../../core/clock.ts';

/** A server that hangs must be noticed like one that is gone. Writes may wait on a CDN, so they have no limit. */
const READ_TIMEOUT = 8 * SECOND;

export class ApiError extends Error {
  /** Absent when no usable answer came. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** The server understood and said no, so asking again will not help. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && error.status !== undefined && error.status < 500;
}

export function get<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  return send(path, schema, { signal: AbortSignal.timeout(READ_TIMEOUT) });
}

export function post<T>(path: string, body: object, schema: z.ZodType<T>): Promise<T> {
  const headers = { 'content-type': 'application/json' };
  return send(path, schema, { method: 'POST', headers, body: JSON.stringify(body) });
}

async function send<T>(path: string, schema: z.ZodType<T>, init: RequestInit): Promise<T> {
  const response = await fetch(`/api${path}`, init).catch(() => {
    throw new ApiError('The Driftline server did not answer. Check that it is still running.');
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (!response.ok) {
    const message = ErrorView.safeParse(body).data?.error ?? `The Driftline server answered ${response.status}.`;
    throw new ApiError(message, response.status);
  }
  const parsed = schema.safeParse(body);
  if (!parsed.success) throw new ApiError('This page does not understand the server’s answer. Reload it.');
  return parsed.data;
}
