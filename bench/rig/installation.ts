// `driftline serve` with the three simulators and a pager, all in this process and in simulated time.
import { z } from 'zod';
import { CDNS, type Cdn, type Cdns, createCdns, environmentFor } from '../../mocks/large/cdns.ts';
import { type StateResource, stateDocument } from '../../mocks/shared/state-document.ts';
import type { FleetRow } from '../../src/api/views.ts';
import { type Host, soleHost } from '../../src/cli/server/host.ts';
import { MINUTE } from '../../src/core/time/clock.ts';
import { SteadyClock } from '../../src/core/time/steady-clock.ts';
import type { Engine } from '../../src/engine/engine.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { type MemoryState, memorySource } from '../../src/sources/memory.ts';
import { libsqlDialect } from '../../src/store/drivers/libsql.ts';
import { Store } from '../../src/store/store.ts';
import { inSimulatedTime, type SimulatedTime } from './simulated-time.ts';

const LATENCY_MS = 50;
const URLS = { fastly: 'https://fastly.invalid', akamai: 'https://akamai.invalid', azure: 'https://azure.invalid' };
const PAGER_URL = 'https://pager.invalid/v2/enqueue';

const PagerEvent = z.object({
  event_action: z.enum(['trigger', 'resolve']).optional(),
  dedup_key: z.string().default(''),
  payload: z.object({ source: z.string() }).optional(),
});

/** Stands between Driftline and a CDN. */
export type Network = (cdn: Cdn, request: Request, proceed: () => Promise<Response>) => Promise<Response>;

export class Installation {
  readonly time: SimulatedTime;
  readonly store: Store;
  readonly cdns: Cdns;
  /** The name of the service in each page that has arrived. */
  readonly pages: string[] = [];
  /** The same for the alerts that are open, by their key. */
  readonly alerts = new Map<string, string>();
  /** What Driftline has logged as an error. */
  readonly errors: unknown[] = [];
  network: Network = (_cdn, _request, proceed) => proceed();
  /** How far the machine's clock is from the CDNs'. */
  clockErrorMs = 0;
  /** When it last began to scan. Undefined while it is not running. */
  startedAt?: number;
  readonly #states = new Map<string, MemoryState & { serial: number }>();
  #host?: Host;

  constructor(time: SimulatedTime, store: Store) {
    this.time = time;
    this.store = store;
    this.cdns = createCdns(time);
  }

  get engine(): Engine {
    if (!this.#host) throw new Error('Driftline is not running.');
    return this.#host.engine();
  }

  async start(): Promise<void> {
    const { time, store } = this;
    const clock = new SteadyClock({ now: () => time.now() + this.clockErrorMs, elapsed: time.now, sleep: time.sleep });
    const lastUsedAt = await store.lastUsedAt();
    if (lastUsedAt !== undefined) clock.resumeFrom(lastUsedAt);
    await clock.settled();
    const host: Host = soleHost({
      store,
      digestKey: new Uint8Array(32),
      providers: PROVIDERS,
      environment: environmentFor(this.cdns, URLS),
      sources: [memorySource('states', () => [...this.#states.values()])],
      transport: { clock, fetch: async (request) => (this.#host === host ? this.#fetch(request) : Promise.reject()) },
      notifications: {
        dashboardUrl: () => 'https://driftline.invalid',
        channels: [{ name: 'pager', receiver: { type: 'pagerduty', url: PAGER_URL, routingKey: 'key' } }],
      },
      logger: { error: (details) => void this.errors.push(details) },
    });
    this.#host = host;
    await host.start();
    this.startedAt = time.now();
    clock.onSetBack(() => time.schedule(() => void (this.#host === host && host.restart())));
  }

  /** Whatever is still under way reaches nobody from now on. */
  async stop(): Promise<void> {
    const host = this.#host;
    [this.#host, this.startedAt] = [undefined, undefined];
    await host?.stop();
  }

  writeState(name: string, resources: readonly StateResource[]): void {
    const before = this.#states.get(name);
    const serial = (before?.serial ?? 0) + 1;
    const text = stateDocument(resources, { serial });
    this.#states.set(name, { ...before, name, serial, text, version: String(serial), modifiedAt: this.time.now() });
  }

  /** Holds a state's lock while `work` runs, as an apply does. */
  async withLock(name: string, work: () => Promise<void>): Promise<void> {
    const setLock = (lock: MemoryState['lock']): void => void Object.assign(this.#states.get(name) ?? {}, { lock });
    setLock({ status: 'held', description: `An apply since ${this.time.now()}` });
    await work();
    setLock(undefined);
  }

  async row(name: string): Promise<FleetRow | undefined> {
    return (await this.engine.views.fleet()).services.find((row) => row.name === name);
  }

  /** Until it is shown as down and has been paged for, or for ten minutes. */
  async msUntilDown(name: string): Promise<number> {
    const from = this.time.now();
    const isDown = async (): Promise<boolean> =>
      this.pages.includes(name) && (await this.row(name))?.verdicts.health === 'down';
    while (!(await isDown()) && this.time.now() - from < 10 * MINUTE) await this.time.sleep(100);
    return this.time.now() - from;
  }

  intervalOf(cdn: Cdn): number {
    return this.engine.views.sources().connections.find(({ provider }) => provider === cdn)?.intervalMs ?? Number.NaN;
  }

  async #fetch(request: Request): Promise<Response> {
    const cdn = CDNS.find((one) => request.url.startsWith(URLS[one]));
    if (!cdn) return this.#page(PagerEvent.parse(await request.json()));
    try {
      return await this.network(cdn, request, () => this.cdns[cdn].fetch(request));
    } finally {
      this.cdns[cdn].requests.clear();
      await this.time.sleep(LATENCY_MS);
    }
  }

  #page({ event_action, dedup_key, payload }: z.infer<typeof PagerEvent>): Response {
    if (event_action === 'resolve') this.alerts.delete(dedup_key);
    if (event_action === 'trigger') {
      this.pages.push(payload?.source ?? '');
      this.alerts.set(dedup_key, payload?.source ?? '');
    }
    return new Response(null, { status: 202 });
  }
}

export function withInstallation<T>(seed: number, work: (installation: Installation) => Promise<T>): Promise<T> {
  return inSimulatedTime(seed, async (time) => {
    const store = await Store.open(libsqlDialect(':memory:'));
    const installation = new Installation(time, store);
    try {
      return await work(installation);
    } finally {
      await installation.stop();
      await store.close();
    }
  });
}
