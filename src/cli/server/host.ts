import PQueue from 'p-queue';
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
  let isStopping = false;
  // Otherwise a restart could leave an engine running that nobody will stop.
  const turns = new PQueue({ concurrency: 1 });
  const start = (): Promise<void> => engine.recover().then(() => engine.watch());
  const restart = async (): Promise<void> => {
    await engine.stop();
    if (isStopping) return;
    engine = newEngine();
    await start();
  };
  return {
    engine: () => engine,
    isActive: () => true,
    updates,
    start: () => turns.add(start),
    restart: () => turns.add(restart),
    stop: async () => {
      isStopping = true;
      // No write may begin from now on. The second stop waits for what a start that is under way still takes up.
      await engine.stop();
      await turns.add(() => engine.stop());
    },
  };
}
