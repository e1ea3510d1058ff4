import { connectionFault } from '../../core/connection-fault.ts';
import { Failure } from '../../core/failure.ts';
import { MAX_STATE_BYTES, stateTooLarge } from '../../core/limits.ts';
import { MINUTE, SECOND } from '../../core/time/clock.ts';
import type { SourceContext } from '../source.ts';

const SILENCE_MS = 20 * SECOND;
const DEADLINE_MS = 5 * MINUTE;

export interface Answer {
  status: number;
  headers: Headers;
  /** Empty unless the status is a success, so that no error can quote it. */
  body: Uint8Array<ArrayBuffer>;
}

/** Sends one request and reads its answer. A large state may take minutes, as long as it keeps arriving. */
export async function exchange(
  party: string,
  url: URL,
  init: RequestInit,
  context: Pick<SourceContext, 'fetch'>,
): Promise<Answer> {
  const timeout = new AbortController();
  const silence = setTimeout(() => timeout.abort(), SILENCE_MS);
  const deadline = setTimeout(() => timeout.abort(), DEADLINE_MS);
  // Referred to after the wait, because a request that is garbage collected stops following its signal.
  const request = new Request(url, { ...init, redirect: 'manual', signal: timeout.signal });
  try {
    const response = await context.fetch(request);
    const body = await readBody(response, timeout.signal, () => silence.refresh());
    return { status: response.status, headers: response.headers, body };
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw request.signal.aborted
      ? new Failure(`${party} did not answer in time. Check the network and its status page.`)
      : unreachable(party, error);
  } finally {
    clearTimeout(silence);
    clearTimeout(deadline);
    // Frees the connection if its body was left unread.
    timeout.abort();
  }
}

async function readBody(response: Response, signal: AbortSignal, onProgress: () => void): Promise<Answer['body']> {
  if (!response.ok || !response.body) return new Uint8Array();
  if (Number(response.headers.get('content-length')) > MAX_STATE_BYTES) throw stateTooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  const sink = new WritableStream<Uint8Array>({
    write(chunk): void {
      size += chunk.length;
      if (size > MAX_STATE_BYTES) throw stateTooLarge();
      chunks.push(chunk);
      onProgress();
    },
  });
  await response.body.pipeTo(sink, { signal, preventCancel: true });
  return Buffer.concat(chunks);
}

/** The error's own text is left out: it may hold the URL. */
function unreachable(party: string, error: unknown): Failure {
  return new Failure(
    connectionFault(party, error) ??
      `${party} could not be reached, or the connection broke. Check the network and the source's address.`,
  );
}
