import type { Clock } from '../clock.ts';
import { Faults } from '../shared/faults.ts';
import type { Variant } from './model.ts';
import type { Store } from './store.ts';

/** Adds the ways in which Fastly's reads lag behind its writes. */
export class FastlyFaults extends Faults {
  readonly #store: Store;

  constructor(clock: Clock, store: Store) {
    super(clock);
    this.#store = store;
  }

  /** For this long after each later write, by API or console, reads answer as they did before it. */
  staleReads(ms: number): void {
    this.#store.lagReads(ms);
  }

  /** For this long after a clone, calls under the new version answer 404. */
  slowClones(ms: number): void {
    this.#store.lagClones(ms);
  }

  /** An event is listed only once it is this old. */
  lateEvents(ms: number): void {
    this.#store.lagEvents(ms);
  }

  play(variant: Variant): void {
    this.#store.variants.add(variant);
  }

  override clear(): void {
    super.clear();
    this.#store.variants.clear();
    this.staleReads(0);
    this.slowClones(0);
    this.lateEvents(0);
  }
}
