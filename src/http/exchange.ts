import { connectionFault } from '../core/connection-fault.ts';
import { Failure } from '../core/failure.ts';
import { MAX_STATE_BYTES, MEGABYTE } from '../core/limits.ts';
import { SECOND } from '../core/time/clock.ts';
import { isObject } from '../core/value/json.ts';

const TIMEOUT_MS = 20 * SECOND;

export type Fetch = (request: Request) => Promise<Response>;
export type Bytes = Uint8Array<ArrayBuffer>;

export interface Outgoing {
  /** What messages call the other side. */
  party: string;
  url: URL | string;
  method: string;
  headers?: Readonly<Record<string, string>>;
  body?: string | URLSearchParams;
  /** What messages may show of the URL. The others can be secrets. */
  address?: string;
  /** For the whole exchange. */
  timeoutMs?: number;
  /** For a long download: how long nothing may arrive. */
  silenceMs?: number;
  /** The body is left unread. */
  isStatusEnough?: boolean;
  /** Gives up on it, as a time-out would. */
  signal?: AbortSignal;
}

export interface Answer<Body = unknown> {
  status: number;
  headers: Headers;
  /** From a gateway it is decoded, and undefined where it could not be. */
  body: Body;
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

export class TooLarge extends NoAnswer {}

/** The request was turned away for now. It had no effect, and may be sent again later. */
export class Throttled extends Failure {}

export function isSuccess({ status }: Pick<Answer, 'status'>): boolean {
  return status >= 200 && status < 300;
}

/** Sends one request, once. Redirects are not followed: they would take the credentials along. */
export async function exchange(outgoing: Outgoing, fetch: Fetch): Promise<Answer<Bytes> | NoAnswer> {
  const { party, url, method, headers, body, timeoutMs = TIMEOUT_MS, silenceMs, signal } = outgoing;
  const giveUp = new AbortController();
  let request: Request | undefined;
  // The timers hold the request through this, because one that is garbage collected stops following its signal.
  const abortAfter = (ms: number) => (): void => {
    if (request?.signal.aborted) return;
    const message = `${party} did not answer within ${ms / SECOND} s. Check the network and its status page.`;
    giveUp.abort(new NoAnswer(message, true));
  };
  const abort = abortAfter(timeoutMs);
  const deadline = setTimeout(abort, timeoutMs);
  let silence: typeof deadline | undefined;
  const noteProgress = (): void => {
    clearTimeout(silence);
    if (silenceMs) silence = setTimeout(abortAfter(silenceMs), silenceMs);
  };
  noteProgress();
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();
  try {
    giveUp.signal.throwIfAborted();
    request = new Request(url, { method, headers, body, redirect: 'manual', signal: giveUp.signal });
    const response = await fetch(request);
    const bytes = await readBody(response, outgoing, giveUp.signal, noteProgress);
    return { status: response.status, headers: response.headers, body: bytes };
  } catch (error) {
    const cause: unknown = giveUp.signal.reason ?? error;
    return cause instanceof NoAnswer ? cause : unreachable(outgoing, cause);
  } finally {
    clearTimeout(deadline);
    clearTimeout(silence);
    signal?.removeEventListener('abort', abort);
  }
}

async function readBody(
  { body, headers }: Response,
  { party, isStatusEnough }: Outgoing,
  signal: AbortSignal,
  noteProgress: () => void,
): Promise<Bytes> {
  if (!body) return new Uint8Array();
  const reader = body.getReader();
  let isCut = false;
  const hangUp = (): void => {
    isCut = true;
    reader.cancel().catch(() => undefined);
  };
  signal.addEventListener('abort', hangUp);
  try {
    if (isStatusEnough) return new Uint8Array();
    requireWithinLimit(Number(headers.get('content-length')), party);
    const chunks: Bytes[] = [];
    let size = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      requireWithinLimit(size, party);
      chunks.push(next.value);
      noteProgress();
    }
    // A stream that was cancelled ends like a whole one.
    if (isCut) throw signal.reason;
    return joined(chunks, size);
  } finally {
    hangUp();
  }
}

/** Nothing that Driftline reads is larger than a state. */
function requireWithinLimit(size: number, party: string): void {
  if (size > MAX_STATE_BYTES)
    throw new TooLarge(`${party} sent more than the limit of ${MAX_STATE_BYTES / MEGABYTE} MB. Check its address.`);
}

function joined(chunks: readonly Bytes[], size: number): Bytes {
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** The error's own text is left out: it may hold the URL or a header. */
function unreachable({ party, address }: Outgoing, error: unknown): NoAnswer {
  const code = error instanceof Error && isObject(error.cause) ? String(error.cause.code) : '';
  const clue = address ? ` at ${address}` : /^[A-Z_]+$/.test(code) ? ` (${code})` : '';
  return new NoAnswer(
    connectionFault(party, error) ?? `${party} could not be reached${clue}. Check the network and the address.`,
  );
}
