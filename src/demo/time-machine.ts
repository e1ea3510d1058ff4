import type { Clock } from '../core/time/clock.ts';

/** A clock that stands in the past, where it moves only when told to, until it joins the real one. */
export class TimeMachine implements Clock {
  readonly #real: Clock;
  #past?: number;
  #isPassing = false;

  constructor(real: Clock, start: number) {
    this.#real = real;
    this.#past = start;
  }

  now = (): number => this.#past ?? this.#real.now();

  sleep = async (ms: number, signal?: AbortSignal): Promise<void> => {
    if (this.#past === undefined) await this.#real.sleep(ms, signal);
    else if (this.#isPassing) this.#past += ms;
  };

  advanceTo(instant: number): void {
    this.#past = Math.max(this.now(), instant);
  }

  /** For work that waits until something has happened, such as an activation or a refilled budget. */
  async withTimePassing(work: () => Promise<void>): Promise<void> {
    this.#isPassing = true;
    await work();
    this.#isPassing = false;
  }

  joinPresent(): void {
    this.#past = undefined;
  }
}
