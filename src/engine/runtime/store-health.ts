import { Unavailable } from '../../core/failure.ts';
import type { Store } from '../../store/store.ts';
import type { Logger } from './logger.ts';

/** Whether scans can be stored. That cannot go in the store, so replicas tell one another directly. */
export class StoreHealth {
  /** Why the latest scan could not be stored, if it could not. */
  fault?: string;
  readonly #store: Store;
  readonly #logger: Logger;
  readonly #signal: AbortSignal;

  constructor(store: Store, logger: Logger, signal: AbortSignal) {
    this.#store = store;
    this.#logger = logger;
    this.#signal = signal;
  }

  /** Throws `Unavailable` while the store does not answer, or cannot take a scan. */
  async requireReady(): Promise<void> {
    await this.#store.ping();
    if (this.fault) throw new Unavailable(this.fault);
  }

  /** Work in the background has nobody to throw to, so its failure is noted and logged. */
  async watch(work: Promise<unknown>): Promise<void> {
    await work.catch((err) => {
      if (err instanceof Unavailable) this.fault = err.message;
      if (!this.#signal.aborted) this.#logger.error({ err }, 'A scan failed');
    });
  }
}
