import { type Clock, SECOND } from '../core/time/clock.ts';

/** Doubles with each attempt, with jitter so that parallel requests do not return together. */
export function backoffMs(attempt: number): number {
  return Math.round(250 * 2 ** attempt * (1 + Math.random() / 2));
}

/** When a `Retry-After` header, in seconds or as a date, allows the next request. */
export function retryAfter(headers: Headers, now: number): number | undefined {
  const value = headers.get('retry-after')?.trim();
  if (!value) return undefined;
  const instant = /^\d+(\.\d+)?$/.test(value) ? now + Number(value) * SECOND : Date.parse(value);
  return Number.isNaN(instant) ? undefined : instant;
}

/** How long one scan or repair will wait, in all, when it is asked to. Waits side by side count once. */
export class RetryBudget {
  readonly #clock: Clock;
  #leftMs: number;
  #paidUntil = 0;

  constructor(totalMs: number, clock: Clock) {
    this.#leftMs = totalMs;
    this.#clock = clock;
  }

  /** False, at once, if that is longer than what is left. */
  async waitUntil(instant: number): Promise<boolean> {
    const now = this.#clock.now();
    if (instant <= now) return true;
    const cost = Math.max(0, instant - Math.max(now, this.#paidUntil));
    if (cost > this.#leftMs) return false;
    this.#leftMs -= cost;
    this.#paidUntil = Math.max(this.#paidUntil, instant);
    await this.#clock.sleep(instant - now);
    return true;
  }
}
