import { LRUCache } from 'lru-cache';
import type { Clock } from './time/clock.ts';

export interface CacheOptions<Value> {
  /** Beyond this many entries, the one used longest ago goes. */
  max?: number;
  /** Without it, a value is kept until it is deleted, and a failure is not kept at all. */
  expiry?: { clock: Clock; keepMs(outcome: PromiseSettledResult<Value>): number };
}

interface Entry<Value> {
  value: Promise<Value>;
  stamp?: string;
  expiresAt?: number;
}

/** The results of slow work, by key. Those who ask while a result is on its way share it. */
export class Cache<Value> {
  readonly #entries: LRUCache<string, Entry<Value>>;
  readonly #expiry: CacheOptions<Value>['expiry'];

  constructor({ max = Number.MAX_SAFE_INTEGER, expiry }: CacheOptions<Value> = {}) {
    // Counted as a size, because the library's own `max` sets all of its room aside at once.
    this.#entries = new LRUCache({ maxSize: max, sizeCalculation: () => 1 });
    this.#expiry = expiry;
  }

  /** What is kept under `key` with the same `stamp`, or else what `load` gives. */
  get(key: string, load: () => Promise<Value>, stamp?: string): Promise<Value> {
    const kept = this.#entries.get(key);
    if (kept && kept.stamp === stamp && !this.#hasExpired(kept)) return kept.value;
    const entry: Entry<Value> = { value: load(), stamp };
    this.#entries.set(key, entry);
    entry.value.then(
      (value) => this.#settle(key, entry, { status: 'fulfilled', value }),
      (reason: unknown) => this.#settle(key, entry, { status: 'rejected', reason }),
    );
    return entry.value;
  }

  /** Shares a load that is under way, and keeps nothing once it has ended. */
  share(key: string, load: () => Promise<Value>): Promise<Value> {
    return this.get(key, () => load().finally(() => this.delete(key)));
  }

  set(key: string, value: Value, stamp?: string): void {
    this.delete(key);
    void this.get(key, () => Promise.resolve(value), stamp);
  }

  /** Those who already wait for its load still get the result, but it is not kept. */
  delete(key: string): void {
    this.#entries.delete(key);
  }

  #hasExpired({ expiresAt }: Entry<Value>): boolean {
    return this.#expiry !== undefined && expiresAt !== undefined && this.#expiry.clock.now() >= expiresAt;
  }

  #settle(key: string, entry: Entry<Value>, outcome: PromiseSettledResult<Value>): void {
    if (this.#expiry) entry.expiresAt = this.#expiry.clock.now() + this.#expiry.keepMs(outcome);
    else if (outcome.status === 'rejected' && this.#entries.peek(key) === entry) this.delete(key);
  }
}
