import { connectionFault } from '../core/connection-fault.ts';
import { Failure } from '../core/failure.ts';
import { SECOND } from '../core/time/clock.ts';
import { parseJson } from '../core/value/json.ts';

const TIMEOUT_MS = 20 * SECOND;

export type Fetch = (request: Request) => Promise<Response>;

export interface Answer {
  status: number;
  headers: Headers;
  /** Undefined when the body is not JSON. */
  body: unknown;
  /** The method and path pattern that it answers, where it came through a gateway. */
  call?: string;
}

/** No usable answer came, so a write may or may not have taken effect. */
export class NoAnswer extends Failure {
  readonly isTimeout: boolean;

  constructor(message: string, isTimeout = false) {
    super(message);
    this.isTimeout = isTimeout;
  }
}

/** The CDN turned the request away for now. It had no effect, and may be sent again later. */
export class Throttled extends Failure {}

/** Sends one request and reads its whole answer. Redirects are not followed: they would take the credentials along. */
export async function exchange(
  label: string,
  url: URL,
  init: RequestInit,
  { fetch, timeoutMs = TIMEOUT_MS }: { fetch: Fetch; timeoutMs?: number },
): Promise<Answer | NoAnswer> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  // Referred to after the wait, because a request that is garbage collected stops following its signal.
  const request = new Request(url, { ...init, redirect: 'manual', signal: timeout.signal });
  try {
    const response = await fetch(request);
    return { status: response.status, headers: response.headers, body: parseJson(await response.text()) };
  } catch (error) {
    return request.signal.aborted
      ? new NoAnswer(
          `${label} did not answer within ${timeoutMs / SECOND} s. Check the network and its status page.`,
          true,
        )
      : new NoAnswer(
          connectionFault(label, error) ??
            `${label} could not be reached at ${url.origin}. Check the network and the API's address.`,
        );
  } finally {
    clearTimeout(timer);
  }
}
