import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { listen } from '../../mocks/listen.ts';
import { startProxy } from '../../mocks/proxy.ts';
import { createAuthority } from '../support/authority.ts';
import { temporaryFolder } from '../support/files.ts';

/** Ends the command before it can look up or connect to anything but loopback, where direct.corp.test also is. */
const LOOPBACK_ONLY = `
const { Socket } = require('node:net');
const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [options] = [args[0]].flat();
  if (options.host === 'direct.corp.test') options.host = '127.0.0.1';
  if (options.host !== '127.0.0.1') {
    console.trace('Not loopback:', options.host);
    process.exit(99);
  }
  return connect.apply(this, args);
};`;

/** A network in which each of `hosts` is at https://NAME.corp.test, behind a proxy and under a private authority. */
export async function companyNetwork(hosts, { isProxySecure = false } = {}) {
  const cwd = temporaryFolder();
  const file = (name, text) => {
    writeFileSync(join(cwd, name), text);
    return join(cwd, name);
  };
  const authority = createAuthority(cwd);
  const server = await listen(
    async (request) => hosts[new URL(request.url).hostname.split('.')[0]](request),
    authority,
  );
  onTestFinished(server.close);
  const port = Number(new URL(server.url).port);
  const routes = Object.fromEntries(Object.keys(hosts).map((name) => [`${name}.corp.test:443`, port]));
  const proxy = await startProxy({
    routes,
    credentials: 'HIDDEN:HIDDEN p@ss',
    tls: isProxySecure ? authority : undefined,
  });
  onTestFinished(proxy.close);
  const env = {
    PATH: cwd,
    NODE_OPTIONS: `--require ${file('guard.cjs', LOOPBACK_ONLY)}`,
    NODE_EXTRA_CA_CERTS: authority.path,
    HTTPS_PROXY: proxy.url.replace('//', '//HIDDEN:HIDDEN%20p%40ss@'),
  };
  return { cwd, file, env, proxy, routes, port };
}
