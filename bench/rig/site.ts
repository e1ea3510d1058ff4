import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Tls } from '../../mocks/listen.ts';
import { loadConfiguration } from '../../src/cli/config/files.ts';
import { wire } from '../../src/cli/config/wiring.ts';
import { createLogger } from '../../src/cli/logger.ts';
import { openStorage, storageAt } from '../../src/cli/storage.ts';
import { Engine } from '../../src/engine/engine.ts';
import type { Transport } from '../../src/http/gateway.ts';
import type { Store } from '../../src/store/store.ts';
import { until } from './figures.ts';
import { type Remote, startSimulators } from './remote.ts';

/** A folder for states and a store, and simulators to go with it. */
export interface Site extends Pick<Remote, 'ask'> {
  cwd: string;
  /** The whole environment, so that no real credential gets in. */
  env: Record<string, string>;
}

export async function withSite<T>(work: (site: Site) => Promise<T>, tlsIn?: (cwd: string) => Tls): Promise<T> {
  const cwd = mkdtempSync(join(tmpdir(), 'driftline-bench-'));
  const { ask, stop } = startSimulators();
  try {
    return await work({ cwd, ask, env: { HOME: cwd, ...(await ask('open', tlsIn?.(cwd))) } });
  } finally {
    stop();
    rmSync(cwd, { recursive: true });
  }
}

export interface Watching {
  engine: Engine;
  store: Store;
  /** What each connection's timer does, to its end. */
  scan(): Promise<unknown>;
}

/** The engine as `serve` wires it, on the site's own store, but in this process and with no timer. */
export async function withEngine<T>(
  { cwd, env }: Site,
  transport: Transport,
  work: (watching: Watching) => Promise<T>,
): Promise<T> {
  const { store, digestKey, close } = await openStorage(storageAt(join(cwd, '.driftline'), env));
  const wiring = wire({ ...loadConfiguration(undefined), folder: cwd }, undefined, env);
  const engine = new Engine({ ...wiring, transport, store, digestKey, logger: createLogger() });
  let running = 0;
  engine.updates.listen(({ type }) => type === 'scan' && running--);
  const scan = async (): Promise<void> => {
    running = engine.views.connections().length;
    await Promise.all(
      engine.views.connections().map((_, connection) => engine.perform({ queue: 'scans', connection })),
    );
    // A turn ends in time for the next, and leaves a long scan running.
    await until(async () => running === 0, 100);
  };
  try {
    return await work({ engine, store, scan });
  } finally {
    await engine.stop();
    await close();
  }
}
