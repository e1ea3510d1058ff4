import { Engine, type EngineOptions } from '../../engine/engine.ts';
import { Updates } from '../../engine/runtime/updates.ts';
import type { ApiOptions } from '../../proxy/api.ts';

/** What runs the engine behind the dashboard: this process alone, or as one of several replicas. */
export interface Host extends Pick<ApiOptions, 'engine' | 'updates' | 'forward'> {
  isActive(): boolean;
  /** Begins to scan, or to wait for its turn to. */
  start(): Promise<void>;
  /** Goes on with a new engine, which remembers only what is stored. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

export function soleHost(options: EngineOptions): Host {
  const updates = new Updates();
  const newEngine = (): Engine => {
    const engine = new Engine(options);
    engine.updates.listen((update) => updates.announce(update));
    return engine;
  };
  let engine = newEngine();
  const start = (): Promise<void> => engine.recover().then(() => engine.watch());
  return {
    engine: () => engine,
    isActive: () => true,
    updates,
    start,
    restart: async () => {
      await engine.stop();
      engine = newEngine();
      await start();
    },
    stop: () => engine.stop(),
  };
}
