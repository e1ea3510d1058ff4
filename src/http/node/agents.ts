// For the cloud SDKs. Left alone, Amazon's ignores a proxy, and Google's and Microsoft's send even metadata calls to it.
import http from 'node:http';
import https from 'node:https';
import { isIPv6, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { proxyFor } from './proxy-settings.ts';
import { openTunnel } from './tunnel.ts';

const POOL = { keepAlive: true, maxSockets: 50 };

/** What Node's agents have, and its types leave out. */
interface Connecting {
  createConnection(
    options: http.ClientRequestArgs & { socket?: Socket },
    done?: (error: unknown, socket?: Duplex) => void,
  ): Duplex | null | undefined;
}

export const agents = {
  httpAgent: followingProxy(new http.Agent(POOL), 'http:'),
  httpsAgent: followingProxy(new https.Agent(POOL), 'https:'),
};

export function agentFor(url: URL | string): http.Agent {
  return new URL(url).protocol === 'https:' ? agents.httpsAgent : agents.httpAgent;
}

function followingProxy<T extends http.Agent>(agent: T, protocol: string): T {
  const connect = (agent as unknown as Connecting).createConnection.bind(agent);
  async function open(options: http.ClientRequestArgs): Promise<Duplex | undefined> {
    const host = options.host ?? '';
    const target = new URL(`${protocol}//${isIPv6(host) ? `[${host}]` : host}:${options.port}`);
    const proxy = proxyFor(target);
    const socket = proxy && (await openTunnel(proxy, target));
    return socket && protocol === 'http:' ? socket : (connect({ ...options, socket }) ?? undefined);
  }
  const connecting: Connecting = {
    createConnection: (options, done) => void open(options).then((socket) => done?.(null, socket), done),
  };
  return Object.assign(agent, connecting);
}
