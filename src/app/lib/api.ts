import type { z } from 'zod';
import { ErrorView } from '../../api/views.ts';
import { SECOND } from '../../core/time/clock.ts';
import { pageKeyHeaders } from './page-key.ts';
import { apiUrl } from './urls.ts';

/** A server that hangs must be noticed like one that is gone. Writes may wait on a CDN, so they have no limit. */
const READ_TIMEOUT = 8 * SECOND;

const NO_ANSWER = 'The Driftline server did not answer. Check that it is still running.';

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

/** Sends a file's own bytes. It uses XMLHttpRequest because fetch cannot tell how much has been sent. */
export async function putFile<T>(
  path: string,
  file: Blob,
  schema: z.ZodType<T>,
  { signal, onProgress }: { signal: AbortSignal; onProgress(sentBytes: number): void },
): Promise<T> {
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  await new Promise((resolve) => {
    request.open('PUT', apiUrl(path));
    const headers = { 'content-type': 'application/octet-stream', ...pageKeyHeaders() };
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = resolve;
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
  if (request.status === 0) throw new ApiError(NO_ANSWER);
  return readAnswer(request.status, request.response, schema);
}

async function send<T>(path: string, schema: z.ZodType<T>, init: RequestInit): Promise<T> {
  const headers = { ...init.headers, ...pageKeyHeaders() };
  const response = await fetch(apiUrl(path), { ...init, headers }).catch(() => {
    throw new ApiError(NO_ANSWER);
  });
  return readAnswer(response.status, await response.json().catch(() => undefined), schema);
}

function readAnswer<T>(status: number, body: unknown, schema: z.ZodType<T>): T {
  if (status >= 300) {
    throw new ApiError(ErrorView.safeParse(body).data?.error ?? `The Driftline server answered ${status}.`, status);
  }
  const parsed = schema.safeParse(body);
  if (!parsed.success) throw new ApiError('This page does not understand the server’s answer. Reload it.');
  return parsed.data;
}
