import { once } from 'node:events';
import { createServer, request as send } from 'node:http';
import type { AddressInfo } from 'node:net';

const SUB_PATH = '/tools/cdn';

export interface ReverseProxy {
  /** With the sub-path. */
  url: string;
  /** A free port, which it passes requests on to. */
  upstream: number;
  close(): void;
}

/** It takes the sub-path off and replaces the Host header, as nginx does by default. */
export async function startReverseProxy(): Promise<ReverseProxy> {
  const [server, spare] = [createServer(), createServer()];
  const [port, upstream] = await Promise.all(
    [server, spare].map(async (one) => {
      await once(one.listen(0, '127.0.0.1'), 'listening');
      return (one.address() as AddressInfo).port;
    }),
  );
  await once(spare.close(), 'close');
  server.on('request', (request, response) => {
    if (!request.url?.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    const headers = { ...request.headers, host: 'driftline.internal', 'x-forwarded-host': request.headers.host };
    const path = request.url.slice(SUB_PATH.length);
    const passed = send({ host: '127.0.0.1', port: upstream, method: request.method, path, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    request.pipe(passed.on('error', () => response.destroy()));
    return response.on('close', () => passed.destroy());
  });
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, upstream, close: () => server.close().closeAllConnections() };
}
