import { Unavailable } from '../../core/failure.ts';
import type { Deps } from './deps.ts';

/** Whether scans can be stored. That cannot go in the store, so replicas tell one another directly. */
export class StoreHealth {
  /** Why the latest scan could not be stored, if it could not. */
  fault?: string;
  readonly #deps: Deps<'store' | 'logger' | 'signal'>;

  constructor(deps: Deps<'store' | 'logger' | 'signal'>) {
    this.#deps = deps;
  }

  /** Throws `Unavailable` while the store does not answer, or cannot take a scan. */
  async requireReady(): Promise<void> {
    await this.#deps.store.ping();
    if (this.fault) throw new Unavailable(this.fault);
  }

  /** Work in the background has nobody to throw to, so its failure is noted and logged. */
  async watch(work: Promise<unknown>): Promise<void> {
    await work.catch((err) => {
      if (err instanceof Unavailable) this.fault = err.message;
      if (!this.#deps.signal.aborted) this.#deps.logger.error({ err }, 'A scan failed');
    });
  }
}
