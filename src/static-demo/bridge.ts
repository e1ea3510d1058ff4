// HTTP between the page and the engine's worker. Each request has a port, on which the answer comes piece by piece,
// because the event stream never ends and not every browser can transfer a stream.

export interface PlainRequest {
  url: string;
  method: string;
  headers: [string, string][];
  body: ArrayBuffer | undefined;
}

export type Fetch = (request: PlainRequest) => Promise<Response>;

type Piece =
  | { type: 'head'; status: number; headers: [string, string][] }
  | { type: 'chunk'; bytes: Uint8Array }
  | { type: 'end' };

/** The page's side. */
export function fetchFrom(worker: Pick<MessagePort, 'postMessage'>, request: PlainRequest): Promise<Response> {
  const { port1: port, port2: workersPort } = new MessageChannel();
  worker.postMessage(request, [workersPort]);
  return new Promise((resolve) => {
    const body: ReadableStream<Uint8Array> = new ReadableStream({
      start: (controller) => {
        port.onmessage = ({ data: piece }: MessageEvent<Piece>) => {
          if (piece.type === 'head') return resolve(new Response(body, piece));
          if (piece.type === 'chunk') return controller.enqueue(piece.bytes);
          controller.close();
          port.close();
        };
      },
      cancel: () => {
        port.onmessage = null;
        port.postMessage('cancel');
      },
    });
  });
}

/** The worker's side. */
export async function respond(
  { data: { url, ...init }, ports: [port] }: MessageEvent<PlainRequest>,
  handle: (request: Request) => Promise<Response>,
): Promise<void> {
  if (!port) return;
  const send = (piece: Piece): void => port.postMessage(piece);
  const { status, headers, body } = await handle(new Request(url, init));
  send({ type: 'head', status, headers: [...headers] });
  if (body) {
    const reader = body.getReader();
    port.onmessage = () => reader.cancel();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      send({ type: 'chunk', bytes: read.value });
    }
  }
  send({ type: 'end' });
  port.close();
}
