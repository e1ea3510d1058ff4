import PQueue from 'p-queue';
import type { Clock } from '../core/time/clock.ts';
import { type Rate, TokenBucket } from './token-bucket.ts';

/** Least urgent first. */
const PRIORITIES = ['backfill', 'watch', 'refresh', 'repair'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** The part of the burst that backfill leaves alone, so that a scan never finds the bucket drained by it. */
const RESERVE = 0.5;

/** One account's requests. Whoever is most urgent gets the next token. */
export class RateLimiter {
  readonly #line = new PQueue({ concurrency: 1 });
  readonly #borrowingLine = new PQueue({ concurrency: 1 });
  readonly #backfillLine = new PQueue({ concurrency: 1 });
  readonly #rate: Rate;
  readonly #clock: Clock;
  readonly #tokens: TokenBucket;
  readonly #overdraft: TokenBucket;
  #borrowers = 0;

  constructor(rate: Rate, clock: Clock) {
    this.#rate = rate;
    this.#clock = clock;
    this.#tokens = new TokenBucket(rate, clock);
    this.#overdraft = new TokenBucket(rate, clock);
  }

  take(priority: Priority): Promise<void> {
    if (priority === 'backfill') return this.#backfillLine.add(() => this.#takeSpare());
    return this.#line.add(() => this.#tokens.take(), { priority: urgency(priority) });
  }

  /**
   * Waits only for other borrowers, and those who `take` then wait until it is earned back. The latest goes first,
   * so that a check of several reads is finished before another is begun.
   */
  async borrow(priority: Priority): Promise<void> {
    const rank = priority === 'repair' ? Number.MAX_SAFE_INTEGER : ++this.#borrowers;
    await this.#borrowingLine.add(() => this.#overdraft.take(), { priority: rank });
    this.#tokens.spend();
  }

  /** How many requests could go at once now. */
  get left(): number {
    return Math.max(0, Math.floor(this.#tokens.count()));
  }

  get perMinute(): number {
    return this.#rate.perMinute;
  }

  /** It waits outside the line, where it holds nobody up. */
  async #takeSpare(): Promise<void> {
    const wanted = Math.floor(this.#rate.burst * RESERVE) + 1;
    for (;;) {
      if (this.#line.pending > 0) await this.#line.onIdle();
      const wait = this.#tokens.msUntil(wanted);
      if (wait <= 0) break;
      await this.#clock.sleep(wait);
    }
    this.#tokens.spend();
  }
}

export function urgency(priority: Priority): number {
  return PRIORITIES.indexOf(priority);
}
