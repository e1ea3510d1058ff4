import { PING_EVERY_MS, type Update } from '../api/stream.ts';
import type { Updates } from '../engine/runtime/updates.ts';

/** A reader this far behind has stopped reading. Its page polls, and connects again. */
const MOST_UNREAD = 10_000;

const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store, no-transform',
  // Asks nginx not to hold events back.
  'x-accel-buffering': 'no',
};

interface Reader {
  /** One whose role is limited by label is only told that something changed. */
  namesServices: boolean;
  /** Asked again at each ping, and after each scan or revocation. */
  isAllowed(): Promise<boolean>;
  closing?: AbortSignal;
}

/** The updates as server-sent events, until the reader leaves or loses the right to them. */
export function streamOf(updates: Updates, { namesServices, isAllowed, closing }: Reader): Response {
  const encoder = new TextEncoder();
  const ended = new AbortController();
  const events = new ReadableStream<Uint8Array>({
    start: (controller) => {
      const close = (): void => {
        if (ended.signal.aborted) return;
        ended.abort();
        controller.close();
      };
      const send = (update: Update): void => {
        const told = update.type === 'service' && !namesServices ? { type: 'scan' } : update;
        controller.enqueue(encoder.encode(`data: ${JSON.stringify(told)}\n\n`));
        if ((controller.desiredSize ?? 0) <= -MOST_UNREAD) close();
        else if (update.type !== 'service') isAllowed().then((mayGoOn) => mayGoOn || close(), close);
      };
      const stopListening = updates.listen(send);
      const pings = setInterval(() => send({ type: 'ping' }), PING_EVERY_MS);
      ended.signal.addEventListener('abort', () => {
        stopListening();
        clearInterval(pings);
      });
      closing?.addEventListener('abort', close, { signal: ended.signal });
      send({ type: 'ping' });
    },
    cancel: () => ended.abort(),
  });
  return new Response(events, { headers: HEADERS });
}
