import { PING_EVERY_MS, type Update } from '../api/stream.ts';
import type { Updates } from '../engine/updates.ts';

/** A reader this far behind has stopped reading. Its page polls, and connects again. */
const MOST_UNREAD = 10_000;

const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store, no-transform',
  // Asks nginx not to hold events back.
  'x-accel-buffering': 'no',
};

/** The updates as server-sent events, until the reader leaves. */
export function streamOf(updates: Updates): Response {
  const encoder = new TextEncoder();
  let stop = (): void => undefined;
  const events = new ReadableStream<Uint8Array>({
    start: (controller) => {
      const send = (update: Update): void => {
        controller.enqueue(encoder.encode(`data: ${JSON.stringify(update)}\n\n`));
        if ((controller.desiredSize ?? 0) > -MOST_UNREAD) return;
        stop();
        controller.close();
      };
      const stopListening = updates.listen(send);
      const pings = setInterval(() => send({ type: 'ping' }), PING_EVERY_MS);
      stop = (): void => {
        stopListening();
        clearInterval(pings);
      };
      send({ type: 'ping' });
    },
    cancel: () => stop(),
  });
  return new Response(events, { headers: HEADERS });
}
