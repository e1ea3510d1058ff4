// A receiver's URL is a secret, and errors and answers can quote it. So a fault is put in words of our own.

import { SECOND } from '../../core/time/clock.ts';
import { retryAfter } from '../../http/backoff.ts';
import { type Answer, exchange, isSuccess, NoAnswer } from '../../http/exchange.ts';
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

export interface ReceiverCall {
  url: string;
  headers?: Readonly<Record<string, string>>;
  /** JSON to post. Without it, the call is a GET. */
  body?: string;
}

/** It arrived unless there is a `fault`. */
export interface SendResult {
  fault?: string;
  /** Sending the same again will not help. */
  isRefused?: boolean;
  retryAt?: number;
}

/** One attempt. Whether a message is sent again is for its outbox to say. */
export async function call(
  { url, headers, body }: ReceiverCall,
  transport: Transport,
  signal: AbortSignal,
): Promise<SendResult> {
  const { timeoutMs = TIMEOUT_MS, clock, fetch } = transport;
  const content =
    body === undefined
      ? { method: 'GET' }
      : { method: 'POST', body, headers: { 'content-type': 'application/json', ...headers } };
  const answer = await exchange(
    { party: 'The receiver', url, ...content, timeoutMs, signal, isStatusEnough: true },
    fetch,
  );
  if (answer instanceof NoAnswer)
    return { fault: answer.isTimeout ? 'The receiver did not answer in time.' : answer.message };
  return isSuccess(answer) ? {} : faultOf(answer, clock.now());
}

function faultOf({ status, headers }: Answer, now: number): SendResult {
  const answered = `The receiver answered HTTP ${status}.`;
  if (status < 400) return { fault: `${answered} Redirects are not followed, so configure the final URL.` };
  const advice = ADVICE[status];
  if (status < 500 && !advice) return { fault: `The receiver refused it with HTTP ${status}.`, isRefused: true };
  return { fault: advice ? `${answered} ${advice}` : answered, retryAt: retryAfter(headers, now) };
}
