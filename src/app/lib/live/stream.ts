import { PING_EVERY_MS, Update } from '../../../api/stream.ts';
import { SECOND } from '../../../core/time/clock.ts';
import { apiUrlWithKey } from '../page-key.ts';

/** Any update shows that the stream works. `lost` says that it does not. */
export type Signal = Update | { type: 'lost' };

/** A proxy that buffers the stream, or a network that drops it, raises no error. */
export const LONGEST_SILENCE_MS = 1.5 * PING_EVERY_MS;
const FIRST_RETRY_MS = SECOND;
const LONGEST_RETRY_MS = 30 * SECOND;

/** Keeps a stream open until it is told to stop. The browser's own retries give up at the first error status. */
export function openStream(onSignal: (signal: Signal) => void): () => void {
  let source: EventSource;
  let timer: ReturnType<typeof setTimeout>;
  let retryMs = FIRST_RETRY_MS;

  const schedule = (action: () => void, ms: number): void => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };
  const retry = (): void => {
    source.close();
    onSignal({ type: 'lost' });
    schedule(connect, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  };
  const connect = (): void => {
    source = new EventSource(apiUrlWithKey('/stream'));
    source.onerror = retry;
    source.onmessage = ({ data }) => {
      retryMs = FIRST_RETRY_MS;
      schedule(retry, LONGEST_SILENCE_MS);
      onSignal(updateIn(data));
    };
    schedule(retry, LONGEST_SILENCE_MS);
  };

  connect();
  return () => {
    source.close();
    clearTimeout(timer);
  };
}

/** What a newer server says may mean anything, so it is taken for the widest update. */
function updateIn(data: string): Update {
  try {
    return Update.parse(JSON.parse(data));
  } catch {
    return { type: 'scan' };
  }
}
