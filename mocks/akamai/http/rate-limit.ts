import { AkamaiError } from '../errors.ts';
import type { Store } from '../store.ts';

/** One bucket for the account, whichever client asks. */
export class RateLimit {
  readonly #store: Store;
  #spent = 0;
  #asOf: number;

  constructor(store: Store) {
    this.#store = store;
    this.#asOf = store.clock.now();
  }

  /** Takes requests from the bucket, as the account's other clients do. */
  spend(count: number): void {
    const { clock, settings } = this.#store;
    const refill = (Math.max(0, clock.now() - this.#asOf) * settings.requestsPerMinute) / 60_000;
    this.#spent = Math.min(settings.burst, Math.max(0, this.#spent - refill) + count);
    this.#asOf = clock.now();
  }

  /** Takes one request or refuses it, and says in `headers` what is left. */
  admit(headers: Headers): void {
    const { burst, requestsPerMinute } = this.#store.settings;
    this.spend(0);
    const shortfall = this.#spent + 1 - burst;
    // Refills are fractions, and their rounding must not refuse a client that waited as told.
    const isAllowed = shortfall < 1e-9;
    if (isAllowed) this.spend(1);
    headers.set('x-ratelimit-limit', String(requestsPerMinute));
    headers.set('x-ratelimit-remaining', String(Math.floor(burst - this.#spent)));
    if (isAllowed) return;
    const next = new Date(this.#asOf + Math.ceil((shortfall * 60_000) / requestsPerMinute)).toISOString();
    headers.set('x-ratelimit-next', next);
    headers.set('akamai-ratelimit-next', next);
    throw new AkamaiError(429, '/-/rate-limit/too-many-requests', 'The account has used up its requests for now.');
  }
}
