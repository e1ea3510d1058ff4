import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';

export interface Listener {
  readonly url: string;
  close(): Promise<void>;
}

/** A key and its certificate, in PEM. */
export interface Tls {
  readonly key: string;
  readonly cert: string;
}

/** Serves a simulator on a free loopback port, for clients that need a real socket. With `tls`, over HTTPS. */
export async function listen(fetch: (request: Request) => Promise<Response>, tls?: Tls): Promise<Listener> {
  const listener = getRequestListener(
    (request, { incoming }) =>
      fetch(request).catch(() => {
        // A rejected fetch stands for a broken connection, which a 500 would misreport.
        incoming.socket.destroy();
        return new Response();
      }),
    { overrideGlobalObjects: false },
  );
  const server = tls ? createSecureServer(tls, listener) : createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
