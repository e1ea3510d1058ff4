import { Agent, buildConnector } from 'undici';
import { proxyFor } from './proxy-settings.ts';
import { openTunnel } from './tunnel.ts';

const connect = buildConnector({});

/** undici's own proxy agents read NO_PROXY by other rules than Terraform, and do not say who refused. */
export const dispatcher = new Agent({
  connect(options, done): void {
    const target = new URL(`${options.protocol}//${options.host}`);
    const proxy = proxyFor(target);
    if (!proxy) return void connect(options, done);
    openTunnel(proxy, target).then(
      (httpSocket) =>
        target.protocol === 'https:' ? connect({ ...options, httpSocket }, done) : done(null, httpSocket),
      (error) => done(error, null),
    );
  },
});
