import { Engine, type EngineOptions } from '../../engine/engine.ts';
import type { ApiOptions } from '../../proxy/api.ts';

/** What runs the engine behind the dashboard: this process alone, or as one of several replicas. */
export interface Host extends Pick<ApiOptions, 'engine' | 'updates' | 'forward'> {
  isActive(): boolean;
  /** Begins to scan, or to wait for its turn to. */
  start(): Promise<void>;
  stop(): Promise<void>;
}

export function soleHost(options: EngineOptions): Host {
  const engine = new Engine(options);
  return {
    engine: () => engine,
    isActive: () => true,
    start: () => engine.recover().then(() => engine.watch()),
    stop: () => engine.stop(),
  };
}
