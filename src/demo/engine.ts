import type { ScriptEntry } from '../../mocks/demo/script.ts';
import { createDemoWorld, type DemoWorld } from '../../mocks/demo/world.ts';
import { type Clock, DAY, HOUR, MINUTE, SECOND } from '../core/clock.ts';
import { Engine } from '../engine/engine.ts';
import type { Logger } from '../engine/logger.ts';
import { NO_POLICY } from '../engine/policy.ts';
import type { Transport } from '../gateway/gateway.ts';
import { PROVIDERS } from '../providers/registry.ts';
import { memorySource } from '../sources/memory.ts';
import type { Store } from '../store/store.ts';

/** The scripted day is also scanned right after each event, so few other scans are needed and the demo starts quickly. */
const PAST_SCANS_EVERY_MS = 8 * HOUR;
/** Only this much is reconstructed from the records, for the same reason. */
const PAST_KNOWN_MS = 8 * DAY;

/** The real engine over simulated CDNs. Its history is made by scanning them through a scripted day. */
export async function createDemoEngine(
  store: Store,
  realClock: Clock,
  logger: Logger,
): Promise<{ engine: Engine; world: DemoWorld }> {
  const start = realClock.now();
  let past: number | undefined = start - DAY;
  let isCatchingUp = false;
  const clock: Clock = {
    now: () => past ?? realClock.now(),
    sleep: async (ms, signal) => {
      if (past === undefined) await realClock.sleep(ms, signal);
      // Backfill waits until the budget has refilled, so for it time must pass.
      else if (isCatchingUp) past += ms;
    },
  };
  const world = createDemoWorld(clock);
  const simulatorAt = ({ hostname, pathname }: URL): Pick<Transport, 'fetch'> => {
    if (hostname === 'azure.invalid') return world.azure;
    return pathname.startsWith('/papi/') ? world.akamai : world.fastly;
  };
  const options = {
    sources: [memorySource('demo', world.states)],
    providers: PROVIDERS,
    environment: {
      FASTLY_API_KEY: world.fastly.token,
      FASTLY_API_URL: 'https://fastly.invalid',
      DRIFTLINE_AZURE_TOKEN: world.azure.token,
      DRIFTLINE_AZURE_URL: 'https://azure.invalid',
      ...Object.fromEntries(
        Object.entries(world.akamai.credentials).map(([key, value]) => [`AKAMAI_${key.toUpperCase()}`, value]),
      ),
    },
    transport: {
      fetch: (request: Request) => simulatorAt(new URL(request.url)).fetch(request),
      clock,
    },
    policy: { ...NO_POLICY, labels: { production: ['prod*', 'streams*'], staging: ['staging*'] } },
    store,
    digestKey: crypto.getRandomValues(new Uint8Array(32)),
    allowRepairs: true,
    logger,
  };

  const earlier = new Engine({ ...options, intervalMs: PAST_SCANS_EVERY_MS, retentionMs: PAST_KNOWN_MS });
  const scans = Array.from({ length: DAY / PAST_SCANS_EVERY_MS + 1 }, (_, index) => ({
    at: start - index * PAST_SCANS_EVERY_MS,
  }));
  const events = world.script.map(({ minutesAgo, ...entry }) => ({ at: start - minutesAgo * MINUTE, ...entry }));
  const moments: ({ at: number } & Partial<ScriptEntry>)[] = [...events, ...scans];
  for (const { at, isUnseen, service, play } of moments.sort((a, b) => a.at - b.at)) {
    isCatchingUp = true;
    await earlier.history.catchUp();
    isCatchingUp = false;
    past = Math.max(past, at);
    play?.();
    if (!isUnseen) await earlier.refresh(service);
  }
  past = undefined;
  return { engine: new Engine({ ...options, intervalMs: 15 * SECOND }), world };
}
