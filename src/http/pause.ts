import { type Clock, MINUTE } from '../core/time/clock.ts';

/** However long a server asks for, it is asked again after this. One wrong header must not blind a connection. */
const LONGEST_PAUSE_MS = 5 * MINUTE;

/** The time in which a server has asked for no requests. */
export class Pause {
  /** How many times it has asked. */
  count = 0;
  /** The last time: until when, which may be later than this pause ends, and with which status. */
  asked = { until: 0, status: 0 };
  readonly #clock: Clock;
  #until = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** One that seems longer than any can be was set by a clock that has gone back since. */
  get until(): number {
    if (this.#until > this.#clock.now() + LONGEST_PAUSE_MS) this.end();
    return this.#until;
  }

  extendTo(instant: number, status: number): void {
    this.count++;
    this.asked = { until: instant, status };
    this.#until = Math.max(this.until, Math.min(instant, this.#clock.now() + LONGEST_PAUSE_MS));
  }

  end(): void {
    this.#until = 0;
  }
}
