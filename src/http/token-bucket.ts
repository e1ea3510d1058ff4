import { type Clock, MINUTE } from '../core/time/clock.ts';

export interface Rate {
  perMinute: number;
  /** How many requests may go at once after a quiet spell. */
  burst: number;
}

export class TokenBucket {
  readonly #burst: number;
  readonly #msPerToken: number;
  readonly #clock: Clock;
  #tokens: number;
  #countedAt: number;

  constructor({ perMinute, burst }: Rate, clock: Clock) {
    this.#burst = burst;
    this.#msPerToken = MINUTE / perMinute;
    this.#clock = clock;
    this.#tokens = burst;
    this.#countedAt = clock.now();
  }

  /** With what has been earned by now. It is negative while the bucket is in debt. */
  count(): number {
    const now = this.#clock.now();
    this.#tokens = Math.min(this.#burst, this.#tokens + Math.max(0, now - this.#countedAt) / this.#msPerToken);
    this.#countedAt = now;
    return this.#tokens;
  }

  msUntil(tokens: number): number {
    return Math.ceil((tokens - this.count()) * this.#msPerToken);
  }

  spend(): void {
    this.#tokens = this.count() - 1;
  }

  async take(): Promise<void> {
    const wait = this.msUntil(1);
    this.spend();
    if (wait > 0) await this.#clock.sleep(wait);
  }
}
