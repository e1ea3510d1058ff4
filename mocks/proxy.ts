import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Listener, Tls } from './listen.ts';

export interface ProxyOptions {
  /** The loopback port that stands for each `HOST:PORT`. Any other is refused, and no name is ever looked up. */
  routes: Readonly<Record<string, number>>;
  /** `USER:PASSWORD` */
  credentials: string;
  tls?: Tls;
}

export interface ForwardProxy extends Listener {
  /** The `HOST:PORT` of every CONNECT, refused or not. */
  readonly asked: string[];
}

/** A company's outbound proxy: CONNECT, with Basic authentication. */
export async function startProxy({ routes, credentials, tls }: ProxyOptions): Promise<ForwardProxy> {
  const asked: string[] = [];
  const sockets = new Set<Duplex>();
  const server = tls ? createSecureServer(tls) : createServer();
  server.on('connect', ({ url = '', headers }, client: Duplex) => {
    asked.push(url);
    sockets.add(client.on('error', () => undefined));
    const port = routes[url];
    if (headers['proxy-authorization'] !== `Basic ${btoa(credentials)}`) return client.end('HTTP/1.1 407 Who?\r\n\r\n');
    if (!port) return client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const target = connect(port, '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connected\r\n\r\n');
      client.pipe(target).pipe(client);
    });
    return sockets.add(target.on('error', () => client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n')));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    asked,
    async close(): Promise<void> {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
