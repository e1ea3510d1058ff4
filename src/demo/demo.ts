import type { Clock } from '../core/clock.ts';
import type { Engine } from '../engine/engine.ts';
import type { Logger } from '../engine/logger.ts';
import type { ApiOptions } from '../proxy/api.ts';
import type { Identity } from '../proxy/identity.ts';
import type { Store } from '../store/store.ts';
import { createDemoEngine } from './engine.ts';

export const DEMO_OPERATOR: Identity = { name: 'Demo operator', role: 'operator' };

export interface DemoOptions {
  /** Opens an empty store in memory. */
  openStore(): Promise<Store>;
  clock: Clock;
  logger: Logger;
}

export interface Demo extends Omit<ApiOptions, 'identify'> {
  stop(): Promise<void>;
}

/** The demo, already watching its fleet. It needs only web standards, so it runs in Node and in a browser alike. */
export async function startDemo({ openStore, clock, logger }: DemoOptions): Promise<Demo> {
  const open = async (): Promise<{ engine: Engine; stop(): Promise<void> }> => {
    const store = await openStore();
    const { engine } = await createDemoEngine(store, clock, logger);
    engine.watch();
    return { engine, stop: () => engine.stop().then(() => store.close()) };
  };
  let current = await open();
  const reset = async (): Promise<void> => {
    const earlier = current;
    current = await open();
    await earlier.stop();
  };
  return { engine: () => current.engine, demo: { reset }, logger, stop: () => current.stop() };
}
