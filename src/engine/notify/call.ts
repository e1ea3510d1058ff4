// A receiver's URL is a secret, and errors and answers can quote it. So a fault is put in words of our own.

import { connectionFault } from '../../core/connection-fault.ts';
import { SECOND } from '../../core/time/clock.ts';
import { isObject } from '../../core/value/json.ts';
import { retryAfter } from '../../http/backoff.ts';
import type { Transport } from '../../http/gateway.ts';

const TIMEOUT_MS = 10 * SECOND;
const CHECK_SETTINGS = 'Check its URL and key.';

/** The receiver or its settings are at fault rather than the message, which can arrive once they are mended. */
const ADVICE: Readonly<Record<number, string>> = {
  401: CHECK_SETTINGS,
  403: CHECK_SETTINGS,
  404: CHECK_SETTINGS,
  408: 'It timed out.',
  429: 'It asks for fewer messages.',
};

export interface Call {
  url: string;
  headers?: Readonly<Record<string, string>>;
  /** JSON to post. Without it, the call is a GET. */
  body?: string;
}

/** It arrived unless there is a `fault`. */
export interface Result {
  fault?: string;
  /** Sending the same again will not help. */
  isRefused?: boolean;
  retryAt?: number;
}

export async function call({ url, headers, body }: Call, transport: Transport, stopping: AbortSignal): Promise<Result> {
  const { timeoutMs = TIMEOUT_MS, clock } = transport;
  const giveUp = new AbortController();
  // The timer holds the request through this, because one that is garbage collected stops following its signal.
  let request: Request | undefined;
  const abort = (): void => {
    if (!request?.signal.aborted) giveUp.abort();
  };
  const timer = setTimeout(abort, timeoutMs);
  stopping.addEventListener('abort', abort);
  try {
    const content =
      body === undefined ? {} : { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } };
    request = new Request(url, { ...content, redirect: 'manual', signal: giveUp.signal });
    const response = await transport.fetch(request);
    void response.body?.cancel().catch(() => undefined);
    return resultOf(response, clock.now());
  } catch (error) {
    return {
      fault: giveUp.signal.aborted
        ? 'The receiver did not answer in time.'
        : (connectionFault('The receiver', error) ?? `The receiver could not be reached${codeOf(error)}.`),
    };
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', abort);
  }
}

function resultOf({ ok, status, headers }: Response, now: number): Result {
  if (ok) return {};
  const answered = `The receiver answered HTTP ${status}.`;
  if (status < 400) return { fault: `${answered} Redirects are not followed, so configure the final URL.` };
  const advice = ADVICE[status];
  if (status < 500 && !advice) return { fault: `The receiver refused it with HTTP ${status}.`, isRefused: true };
  return { fault: advice ? `${answered} ${advice}` : answered, retryAt: retryAfter(headers, now) };
}

function codeOf(error: unknown): string {
  const code = error instanceof Error && isObject(error.cause) ? error.cause.code : undefined;
  return typeof code === 'string' && /^[A-Z_]+$/.test(code) ? ` (${code})` : '';
}
