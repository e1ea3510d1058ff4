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

/** The part of the burst that backfill leaves alone, so that a scan never finds the bucket drained by it. */
const RESERVE = 0.5;

/** A token bucket for one account. Whoever is most urgent gets the next token. */
export class Budget {
  /** The CDN asked for no requests before this instant. */
  pausedUntil = 0;
  readonly #line = new PQueue({ concurrency: 1 });
  readonly #backfillLine = new PQueue({ concurrency: 1 });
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
    if (priority === 'backfill') return this.#backfillLine.add(() => this.#takeSpare());
    return this.#line.add(() => this.#takeNext(), { priority: urgency(priority) });
  }

  /** How many requests could go at once now. */
  get left(): number {
    this.#msUntil(0);
    return Math.max(0, Math.floor(this.#tokens));
  }

  get perMinute(): number {
    return this.#rate.perMinute;
  }

  pauseUntil(instant: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, instant);
  }

  async #takeNext(): Promise<void> {
    const wait = this.#msUntil(1);
    this.#tokens--;
    if (wait > 0) await this.#clock.sleep(wait);
  }

  /** It waits outside the line, where it holds nobody up. */
  async #takeSpare(): Promise<void> {
    const wanted = Math.floor(this.#rate.burst * RESERVE) + 1;
    for (;;) {
      if (this.#line.pending > 0) await this.#line.onIdle();
      const wait = this.#msUntil(wanted);
      if (wait <= 0) break;
      await this.#clock.sleep(wait);
    }
    this.#tokens--;
  }

  /** Counts what has been earned, and says how long it is until the bucket holds this many. */
  #msUntil(tokens: number): number {
    const msPerToken = MINUTE / this.#rate.perMinute;
    const now = this.#clock.now();
    const earned = Math.max(0, now - this.#countedAt) / msPerToken;
    this.#tokens = Math.min(this.#rate.burst, this.#tokens + earned);
    this.#countedAt = now;
    return Math.ceil((tokens - this.#tokens) * msPerToken);
  }
}

export function urgency(priority: Priority): number {
  return PRIORITIES.indexOf(priority);
}
