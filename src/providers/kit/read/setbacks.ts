// Spares a family's API the calls that it has just refused, and its callers the wait for one that does not answer.

import PQueue from 'p-queue';
import { type Clock, MINUTE } from '../../../core/time/clock.ts';
import type { Priority } from '../../../http/budget.ts';
import { PARALLEL_REQUESTS } from '../../../http/client.ts';
import { type Answer, NoAnswer } from '../../../http/exchange.ts';
import type { Reader } from '../../../http/gateway.ts';

/** A grant can cover some objects and not others, so a refusal says nothing of another URL. */
const REFUSED_MS = 15 * MINUTE;
/** This often one call goes out although it was refused, or the API was silent. */
const RETRY_MS = MINUTE;
/** Fewer may be single objects that are too large to send in time. */
const TIMEOUTS_IN_A_ROW = 4;

interface Setback {
  at: number;
  /** Setbacks are numbered, which tells those that came after a reader was made. */
  number: number;
}

export class Setbacks {
  readonly #clock: Clock;
  readonly #refusals = new Map<string, Setback & { answer: Answer }>();
  #silence?: Setback & { error: NoAnswer };
  #timeouts = 0;
  #count = 0;
  #retriedAt = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** A person who asks may have just added the grant, so for them only what happens from now on counts. */
  guarding(http: Reader, priority: Priority): Reader {
    const after = priority === 'refresh' || priority === 'repair' ? this.#count : 0;
    // Calls wait here and not in the gateway, where they could no longer be called off.
    const line = new PQueue({ concurrency: PARALLEL_REQUESTS });
    return { get: (...call) => line.add(() => this.#get(http, call, after)) };
  }

  dropExpired(): void {
    for (const [key, { at }] of this.#refusals) if (!this.#isWithin(REFUSED_MS, at)) this.#refusals.delete(key);
  }

  async #get(http: Reader, call: Parameters<Reader['get']>, after: number): Promise<Answer> {
    const key = JSON.stringify(call.slice(0, 2));
    const [refusal, silence] = [this.#refusals.get(key), this.#silence];
    if (silence && silence.number > after && this.#isWithin(RETRY_MS, silence.at)) throw silence.error;
    if (refusal && refusal.number > after) {
      if (this.#isWithin(RETRY_MS, Math.max(refusal.at, this.#retriedAt))) return refusal.answer;
      this.#retriedAt = this.#clock.now();
    }
    try {
      const answer = await http.get(...call);
      [this.#timeouts, this.#silence] = [0, undefined];
      if (answer.status === 403) this.#refusals.set(key, { ...this.#next(), answer });
      else if (refusal) this.#refusals.clear();
      return answer;
    } catch (error) {
      if (error instanceof NoAnswer && error.isTimeout && ++this.#timeouts >= TIMEOUTS_IN_A_ROW)
        this.#silence = { ...this.#next(), error };
      throw error;
    }
  }

  #next(): Setback {
    return { at: this.#clock.now(), number: ++this.#count };
  }

  #isWithin(ms: number, at: number): boolean {
    return Math.abs(this.#clock.now() - at) < ms;
  }
}
