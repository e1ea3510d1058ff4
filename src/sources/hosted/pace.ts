import { Failure } from '../../core/failure.ts';
import { type Clock, MINUTE, SECOND } from '../../core/time/clock.ts';

/** Ten requests a second: a third of HCP's limit, which the user's own runs share. */
const SPACING_MS = 100;
const LONGEST_PAUSE_MS = 15 * MINUTE;

/** Spaces one source's requests, and remembers from one scan to the next when its backend asked for a pause. */
export class Pace {
  readonly #party: string;
  readonly #clock: Clock;
  #nextTurn = 0;
  #pausedUntil = 0;
  #askedAt = 0;

  constructor(party: string, clock: Clock) {
    this.#party = party;
    this.#clock = clock;
  }

  /** Waits until a request may go. Fails at once if a pause outlasts `deadline`. */
  async turn(deadline: number): Promise<void> {
    const now = this.#clock.now();
    if (now < this.#askedAt) [this.#nextTurn, this.#pausedUntil] = [0, 0]; // The clock has gone back.
    this.#askedAt = now;
    if (this.#pausedUntil > Math.max(now, deadline)) {
      const seconds = Math.ceil((this.#pausedUntil - now) / SECOND);
      throw new Failure(
        `${this.#party} asked for a pause of ${seconds} s. If this keeps happening, scan less often or give Driftline a token of its own.`,
      );
    }
    const turn = Math.max(now, this.#nextTurn, this.#pausedUntil);
    this.#nextTurn = turn + SPACING_MS;
    if (turn > now) await this.#clock.sleep(turn - now);
  }

  /** Pauses for as long as `Retry-After` says, or else for twice as long with each attempt. */
  pause(headers: Headers, attempt: number): void {
    const now = this.#clock.now();
    const value = headers.get('retry-after')?.trim() ?? '';
    const asked = /^\d+(\.\d+)?$/.test(value) ? Number(value) * SECOND : Date.parse(value) - now;
    const length = Number.isNaN(asked) ? (SECOND / 2) * 2 ** attempt : Math.min(asked, LONGEST_PAUSE_MS);
    this.#pausedUntil = Math.max(this.#pausedUntil, now + length);
  }
}
