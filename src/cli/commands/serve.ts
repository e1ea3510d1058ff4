import { once } from '../../core/collections.ts';
import { Unavailable } from '../../core/failure.ts';
import { SECOND } from '../../core/time/clock.ts';
import type { Engine } from '../../engine/engine.ts';
import type { Monitor } from '../../proxy/probes.ts';
import { loadConfiguration } from '../config/files.ts';
import { notificationsIn } from '../config/notifications.ts';
import { pushesIn, wire } from '../config/wiring.ts';
import { createLogger } from '../logger.ts';
import { entranceFor, type Flags } from '../server/entrance.ts';
import { soleHost } from '../server/host.ts';
import { serveDashboard } from '../server/http-server.ts';
import { openStorage, storageAt } from '../storage.ts';
import { checkClock, systemClock } from '../system.ts';
import { print, warn } from '../terminal.ts';

interface Options extends Flags {
  state?: string[];
  config?: string;
  dataDir: string;
  port?: number;
  interval?: number;
  allowRepairs?: boolean;
}

export async function serve({
  state,
  config,
  dataDir,
  port,
  interval,
  allowRepairs,
  ...flags
}: Options): Promise<void> {
  const logger = createLogger();
  const file = loadConfiguration(config);
  const wiring = wire(file, state);
  const entrance = entranceFor(file, flags, process.env, logger);
  const notifications = notificationsIn(file, process.env, () => url);
  const complain = process.stderr.isTTY ? warn : (message: string): void => logger.warn(message);
  const storage = storageAt(dataDir);
  const { store, digestKey, close } = await openStorage(storage, {
    onAudited: (audit) => logger.info({ audit }, 'Audit'),
    onDamaged: ({ message }) => complain(message),
  });
  await checkClock(await store.lastUsedAt(), complain);
  const options = {
    ...{ ...wiring, store, digestKey, allowRepairs, logger, notifications },
    intervalMs: interval === undefined ? wiring.intervalMs : interval * SECOND,
    configuration: file.name,
    retentionMs: file.configuration.retention,
  };
  const host = storage.url
    ? await (await import('../replicas/replica.ts')).Replica.join(storage.url, options)
    : soleHost(options);
  const { engine, updates, forward } = host;

  let isStarted = false;
  const metrics = once(async () => (await import('../server/metrics.ts')).createMetrics(host));
  const monitor: Monitor = {
    metrics: async () => (await metrics())(),
    requireReady: () =>
      isStarted ? engine().storeHealth.requireReady() : Promise.reject(new Unavailable('Driftline is starting.')),
  };
  const url: string = await serveDashboard({
    ...{ engine, updates, forward, logger, monitor, port },
    host: entrance.host,
    site: entrance.site,
    signIn: (url) => entrance.signIn(url, engine),
    stop: () => host.stop().then(close),
  });
  await host.start();
  isStarted = true;
  // Every pause and cache in the engine is timed by the clock as it was.
  systemClock.onSetBack(() => {
    complain('The clock has gone back. Scanning starts afresh.');
    setImmediate(() => host.restart().catch((err) => logger.error({ err }, 'Starting afresh failed')));
  });
  print(`Driftline is running at ${url}/${entrance.query}`);

  // Among replicas, Sources and the metrics say what is wrong: no one of them speaks for the fleet.
  if (storage.url) return;
  for (const problem of await firstProblems(engine(), pushesIn(file.configuration).length > 0)) complain(problem);
}

async function firstProblems(engine: Engine, expectsPushes: boolean): Promise<string[]> {
  try {
    await engine.scanner.refresh();
    const { faults, stateNames } = await engine.views.fleet();
    if (faults.length + stateNames.length === 0 && !expectsPushes)
      return ['No state was found. Name one with --state, or run `driftline init`.'];
    return faults.map(({ name, message }) => `${name}: ${message}`);
  } catch (error) {
    if (error instanceof Unavailable) return [error.message];
    throw error;
  }
}
