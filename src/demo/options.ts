import type { DemoWorld } from '../../mocks/demo/world.ts';
import type { Clock } from '../core/time/clock.ts';
import { NO_POLICY, type Policy } from '../engine/access/policy.ts';
import type { EngineOptions } from '../engine/engine.ts';
import type { Transport } from '../http/gateway.ts';
import { PROVIDERS } from '../providers/registry.ts';
import { demoSource } from './source.ts';

const POLICY: Policy = {
  ...NO_POLICY,
  labels: {
    production: ['prod*', 'streams*', 'media*', 'front-door*', 'portals*'],
    staging: ['staging*'],
    internal: ['internal*'],
  },
  ignores: [
    {
      service: 'recommendations',
      path: ['backend', '*', 'weight'],
      reason: 'The traffic controller owns the weights.',
    },
  ],
};

/** What a configuration file and credentials would give, for the simulated accounts. */
export function optionsFor(world: DemoWorld, clock: Clock): Omit<EngineOptions, 'store' | 'logger'> {
  const simulatorAt = ({ hostname }: URL): Pick<Transport, 'fetch'> => {
    if (hostname === 'azure.invalid') return world.azure;
    return hostname === world.akamai.credentials.host ? world.akamai : world.fastly;
  };
  return {
    sources: [demoSource(world)],
    providers: PROVIDERS,
    environment: {
      FASTLY_API_KEY: world.fastly.token,
      FASTLY_API_URL: 'https://fastly.invalid',
      DRIFTLINE_AZURE_TOKEN: world.azure.token,
      DRIFTLINE_AZURE_URL: 'https://azure.invalid',
      DRIFTLINE_AKAMAI_BUDGET_SHARE: '100%',
      ...Object.fromEntries(
        Object.entries(world.akamai.credentials).map(([key, value]) => [`AKAMAI_${key.toUpperCase()}`, value]),
      ),
    },
    transport: { fetch: (request: Request) => simulatorAt(new URL(request.url)).fetch(request), clock },
    policy: POLICY,
    digestKey: crypto.getRandomValues(new Uint8Array(32)),
    allowRepairs: true,
  };
}
