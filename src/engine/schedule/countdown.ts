import type { Progress } from '../../api/views.ts';
import { type Clock, MINUTE } from '../../core/time/clock.ts';
import type { Meter } from '../../http/gateway.ts';

/** Fewer services than this say too little about the rest. */
const LEAST_SAMPLE = 10;

/** Counts a scan's services as they are done, and estimates how long the rest will take. */
export class Countdown {
  readonly #total: number;
  readonly #meter: Meter | undefined;
  readonly #clock: Clock;
  readonly #startedAt: number;
  readonly #callsBefore: number;
  #done = 0;

  constructor(total: number, meter: Meter | undefined, clock: Clock) {
    this.#total = total;
    this.#meter = meter;
    this.#clock = clock;
    this.#startedAt = clock.now();
    this.#callsBefore = meter?.calls.read ?? 0;
  }

  advance(): Progress {
    const progress = { done: ++this.#done, total: this.#total };
    return this.#done < LEAST_SAMPLE ? progress : { ...progress, remainingMs: Math.round(this.#remainingMs()) };
  }

  /** The budget's burst makes the start of a large scan far quicker than the rest. */
  #remainingMs(): number {
    const toGo = (this.#total - this.#done) / this.#done;
    const atThisRate = (this.#clock.now() - this.#startedAt) * toGo;
    const budget = this.#meter?.budgets?.read;
    if (!this.#meter || !budget) return atThisRate;
    const calls = (this.#meter.calls.read - this.#callsBefore) * toGo;
    return Math.max(atThisRate, ((calls - budget.left) / budget.perMinute) * MINUTE);
  }
}

/** Connections are scanned side by side, so together they take as long as the slowest. */
export function overall(all: readonly Progress[]): Progress {
  const sum = (key: 'done' | 'total'): number => all.reduce((total, progress) => total + progress[key], 0);
  const estimates = all.flatMap(({ remainingMs }) => remainingMs ?? []);
  return {
    done: sum('done'),
    total: sum('total'),
    remainingMs: estimates.length > 0 ? Math.max(...estimates) : undefined,
  };
}
