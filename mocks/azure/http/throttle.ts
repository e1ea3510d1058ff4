import { isWrite } from '../../shared/request-log.ts';
import { ArmError } from '../errors.ts';
import type { Store } from '../store.ts';

/** What the headers report as left when no limit is set. */
const PLENTY = 11_999;

/** Counts reads and writes in fixed windows. */
export class Throttle {
  readonly #store: Store;
  #window = { endsAt: 0, read: 0, write: 0 };
  #blockedUntil = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  block(ms: number): void {
    this.#blockedUntil = this.#store.clock.now() + ms;
  }

  /** Answers with the header that says how much is left. */
  spend(method: string): [name: string, value: string] {
    const { clock, settings } = this.#store;
    const now = clock.now();
    if (now >= this.#window.endsAt) this.#window = { endsAt: now + settings.limitWindowMs, read: 0, write: 0 };
    const action = isWrite(method) ? 'write' : 'read';
    const limit = settings[`${action}Limit`];
    const freeAt = Math.max(this.#blockedUntil, this.#window[action] >= limit ? this.#window.endsAt : 0);
    if (freeAt > now) {
      const seconds = Math.ceil((freeAt - now) / 1000);
      const interval = new Date(settings.limitWindowMs).toISOString().slice(11, 19);
      const message = `Number of requests for action 'Microsoft.Cdn/profiles/${action}' exceeded the limit of '${Math.min(limit, PLENTY)}' for time interval '${interval}'. Please try again after '${seconds}' seconds.`;
      throw new ArmError(429, 'ResourceRequestsThrottled', message, { 'retry-after': String(seconds) });
    }
    const left = Math.min(limit - ++this.#window[action], PLENTY);
    return [`x-ms-ratelimit-remaining-subscription-${action}s`, String(left)];
  }
}
