import { type Clock, HOUR, MINUTE, type Range, SECOND } from './clock.ts';

/** A step up to this size is an ordinary correction, and is followed at once. */
const CORRECTION_MS = 2 * SECOND;
/** A jump that has lasted this long is followed. */
export const FOLLOW_AFTER_MS = 10 * SECOND;
/** After this much longer, things may end or be deleted by it. */
export const TRUST_AFTER_MS = 5 * MINUTE;
/** A start this soon after the last run does not wait. */
const SHORT_DOWNTIME_MS = HOUR;
/** What was planned by a time that is further ahead than this cannot just be waited for. */
const SET_BACK_MS = MINUTE;

/** The machine's clock, and a count of milliseconds that never jumps, but may stand still while the machine sleeps. */
export interface MachineClock extends Pick<Clock, 'now' | 'sleep'> {
  elapsed(): number;
}

/** A time, as what is added to `elapsed`, and the value of `elapsed` from which it has been seen. */
interface Timeline {
  offset: number;
  since: number;
}

/**
 * The machine's time without its glitches. One reading cannot tell a fault from a machine that has slept or been
 * off, so after a jump this clock goes on counting as before, until the jump has lasted.
 */
export class SteadyClock implements Clock {
  readonly sleep: Clock['sleep'];
  readonly #machine: MachineClock;
  #offset: number;
  /** Where the machine's clock has jumped to, while that is not followed. */
  #jump?: Timeline;
  /** The time from before the jumps that were followed, until those are trusted. */
  #former?: Timeline;
  #onSetBack?: () => void;

  constructor(machine: MachineClock) {
    this.#machine = machine;
    this.sleep = (ms, signal) => machine.sleep(ms, signal);
    this.#offset = machine.now() - machine.elapsed();
  }

  now = (): number => this.#read().now;

  bounds = (): Range => {
    const { now, shown, elapsed } = this.#read();
    const former = this.#former ? Math.round(elapsed + this.#former.offset) : now;
    return { from: Math.min(now, shown, former), to: Math.max(now, shown) };
  };

  /** It gives up on a clock that keeps jumping, so that work goes on. */
  settled = async (): Promise<void> => {
    for (let waited = 0; this.isInDoubt() && waited < 3 * FOLLOW_AFTER_MS; waited += SECOND) await this.sleep(SECOND);
  };

  isInDoubt(): boolean {
    this.#read();
    return this.#jump !== undefined;
  }

  /** Takes the time since an earlier run was last known to be going for a jump like any other. */
  resumeFrom(instant: number): void {
    const { shown, elapsed } = this.#read();
    this.#former = { offset: instant - elapsed, since: elapsed };
    if (shown < instant - SET_BACK_MS || shown > instant + SHORT_DOWNTIME_MS) this.#offset = instant - elapsed;
  }

  /** `listener` is called, in the course of a reading, when this clock has followed a long jump back. */
  onSetBack(listener: () => void): void {
    this.#onSetBack = listener;
  }

  #read(): { now: number; shown: number; elapsed: number } {
    const [shown, elapsed] = [this.#machine.now(), this.#machine.elapsed()];
    const offset = shown - elapsed;
    const isNear = (other: number): boolean => Math.abs(offset - other) <= CORRECTION_MS;
    if (this.#former && elapsed - this.#former.since >= TRUST_AFTER_MS) this.#former = undefined;

    const before = this.#offset;
    if (!isNear(before)) {
      if (!this.#jump || !isNear(this.#jump.offset)) this.#jump = { offset, since: elapsed };
      if (elapsed - this.#jump.since < FOLLOW_AFTER_MS) return { now: Math.round(elapsed + before), shown, elapsed };
      this.#former = { offset: Math.min(before, this.#former?.offset ?? before), since: elapsed };
    }
    [this.#offset, this.#jump] = [offset, undefined];
    if (before - offset > SET_BACK_MS) this.#onSetBack?.();
    return { now: shown, shown, elapsed };
  }
}
