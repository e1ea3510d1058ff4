import { SECOND } from '../../core/clock.ts';
import { Engine } from '../../engine/engine.ts';
import { loadConfiguration } from '../config/files.ts';
import { notificationsIn } from '../config/notifications.ts';
import { pushesIn, wire } from '../config/wiring.ts';
import { openDataDir } from '../data-dir.ts';
import { serveDashboard } from '../http-server.ts';
import { createLogger } from '../logger.ts';
import { tokenSignIn } from '../sign-in.ts';
import { print, warn } from '../terminal.ts';

interface Options {
  state?: string[];
  config?: string;
  dataDir: string;
  port?: number;
  interval?: number;
  allowRepairs?: boolean;
}

export async function serve({ state, config, dataDir, port, interval, allowRepairs }: Options): Promise<void> {
  const file = loadConfiguration(config);
  const wiring = wire(file, state);
  const { token, signIn } = tokenSignIn(file, process.env);
  const notifications = notificationsIn(file, process.env, () => url);
  const logger = createLogger();
  const { store, digestKey, close } = await openDataDir(dataDir);
  const intervalMs = interval === undefined ? wiring.intervalMs : interval * SECOND;
  const engine = new Engine({
    ...wiring,
    store,
    digestKey,
    allowRepairs,
    intervalMs,
    logger,
    configuration: file.name,
    notifications,
    retentionMs: file.configuration.retention,
  });
  const stop = (): Promise<void> => engine.stop().then(close);
  const url: string = await serveDashboard({ engine: () => engine, signIn, logger, port, stop });
  await engine.recover();
  engine.watch();
  print(`Driftline is running at ${url}?token=${token}`);

  await engine.refresh();
  const { faults, stateNames } = await engine.fleet();
  for (const { name, message } of faults) warn(`${name}: ${message}`);
  const isExpecting = pushesIn(file.configuration).length > 0;
  if (faults.length + stateNames.length === 0 && !isExpecting)
    warn('No state was found. Name one with --state, or run `driftline init`.');
}
