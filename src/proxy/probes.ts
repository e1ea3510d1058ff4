import { Hono } from 'hono';
import { hasRoleEverywhere } from '../core/access.ts';
import type { Identify } from './api.ts';

export interface Monitor {
  /** Throws `Unavailable` while this process should get no traffic. */
  requireReady(): Promise<void>;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
}

/** Orchestrators and scrapers call by address, so these stand before the Host guard. None of them changes anything. */
export function createProbes(monitor: Monitor, identify: Identify): Hono {
  return new Hono()
    .get('/healthz', (context) => context.text('ok\n'))
    .get('/readyz', (context) => monitor.requireReady().then(() => context.text('ok\n')))
    .get('/metrics', async (context) => {
      const identity = await identify(context);
      if (!identity || !hasRoleEverywhere(identity, 'viewer'))
        return context.json(
          { error: 'This needs a token with the role viewer on every service.' },
          identity ? 403 : 401,
        );
      return context.text(await monitor.metrics(), 200, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' });
    });
}
