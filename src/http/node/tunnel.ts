import http from 'node:http';
import https from 'node:https';
import { isIP, type Socket } from 'node:net';
import { certificateFault, ProxyFailure } from '../../core/connection-fault.ts';
import { SECOND } from '../../core/time/clock.ts';
import { portOf, withoutBrackets } from './no-proxy.ts';
import type { OutboundProxy } from './proxy-settings.ts';

/** Shorter than any call's own time-out, which would blame the other end. */
const TIMEOUT_MS = 8 * SECOND;

/** A connection to `target` through the proxy. The SDKs' own agents pass a proxy's refusal off as the target's. */
export function openTunnel({ url, name, authorization }: OutboundProxy, target: URL): Promise<Socket> {
  const address = `${target.hostname}:${portOf(target)}`;
  const host = withoutBrackets(url.hostname);
  return new Promise((resolve, reject) => {
    const fail = (what: string): void => reject(new ProxyFailure(`${name} ${what}.`));
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      method: 'CONNECT',
      path: address,
      headers: { host: address, ...(authorization && { 'proxy-authorization': authorization }) },
      // Node would take it from the Host header, and hold the proxy's certificate to the target's name.
      servername: isIP(host) ? '' : host,
      agent: false,
    });
    const timer = setTimeout(() => {
      fail(`did not connect to ${address} within ${TIMEOUT_MS / SECOND} s. Check it, and that it allows that host`);
      request.destroy();
    }, TIMEOUT_MS);
    request.on('connect', ({ statusCode = 0 }, socket) => {
      clearTimeout(timer);
      if (statusCode >= 200 && statusCode < 300) return resolve(socket);
      socket.destroy();
      fail(refusal(statusCode, address, authorization !== undefined));
    });
    request.on('error', (error: NodeJS.ErrnoException) => {
      clearTimeout(timer);
      fail(certificateFault(error) ?? `could not be reached (${error.code}). Check its address and its scheme`);
    });
    request.end();
  });
}

function refusal(status: number, address: string, hasCredentials: boolean): string {
  if (status === 407) {
    return hasCredentials
      ? 'did not accept the user and password in its URL (HTTP 407). Check them, and that it takes Basic authentication'
      : 'asks for credentials (HTTP 407). Give them in its URL, as http://USER:PASSWORD@HOST:PORT';
  }
  return status >= 500
    ? `could not connect to ${address} (HTTP ${status}). Check that address, or list it in NO_PROXY if it is reached directly`
    : `refused to connect to ${address} (HTTP ${status}). Have it allow that host, or list the host in NO_PROXY`;
}
