import PQueue from 'p-queue';
import { type Clock, MINUTE } from '../core/clock.ts';

/** Least urgent first. */
const PRIORITIES = ['backfill', 'watch', 'refresh', 'repair'] as const;
export type Priority = (typeof PRIORITIES)[number];

export interface Rate {
  perMinute: number;
  /** How many requests may go at once after a quiet spell. */
  burst: number;
}

/** A token bucket for one account. Whoever is most urgent gets the next token. */
export class Budget {
  /** The CDN asked for no requests before this instant. */
  pausedUntil = 0;
  readonly #line = new PQueue({ concurrency: 1 });
  readonly #rate: Rate;
  readonly #clock: Clock;
  #tokens: number;
  #countedAt: number;

  constructor(rate: Rate, clock: Clock) {
    this.#rate = rate;
    this.#clock = clock;
    this.#tokens = rate.burst;
    this.#countedAt = clock.now();
  }

  take(priority: Priority): Promise<void> {
    return this.#line.add(() => this.#takeNext(), { priority: urgency(priority) });
  }

  pauseUntil(instant: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, instant);
  }

  async #takeNext(): Promise<void> {
    const msPerToken = MINUTE / this.#rate.perMinute;
    const now = this.#clock.now();
    const earned = Math.max(0, now - this.#countedAt) / msPerToken;
    this.#tokens = Math.min(this.#rate.burst, this.#tokens + earned) - 1;
    this.#countedAt = now;
    if (this.#tokens < 0) await this.#clock.sleep(Math.ceil(-this.#tokens * msPerToken));
  }
}

export function urgency(priority: Priority): number {
  return PRIORITIES.indexOf(priority);
}
