import { explain } from '../../../core/failure.ts';
import { type Clock, MINUTE } from '../../../core/time/clock.ts';

const LIST_AGAIN_MS = 5 * MINUTE;

/** After a failed read, `value` is still the last good one. */
export interface Listed<T> {
  value?: T;
  fault?: string;
}

interface Entry<T> {
  basis: string;
  askedAt: number;
  latest: Promise<Listed<T>>;
  settled?: Listed<T>;
}

/** A list that is read every few minutes, and at once when what the states say of it has moved. */
export class SlowList<T> {
  readonly #clock: Clock;
  #entry?: Entry<T>;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** No scan waits for a routine read, since every service would. It gets the answer before. */
  async get(basis: string, read: () => Promise<T>, isAfresh: boolean): Promise<Listed<T>> {
    const [now, last] = [this.#clock.now(), this.#entry];
    const isUsable = last?.basis === basis && !isAfresh;
    if (isUsable && Math.abs(now - last.askedAt) < LIST_AGAIN_MS) return last.settled ?? last.latest;

    const latest = read().then(
      (value): Listed<T> => ({ value }),
      (error) => ({ value: last?.settled?.value, fault: explain(error) }),
    );
    const entry: Entry<T> = { basis, askedAt: now, latest, settled: isUsable ? last.settled : undefined };
    this.#entry = entry;
    latest.then(
      (settled) => Object.assign(entry, { settled }),
      // A bug is thrown to whoever asks next.
      () => Object.assign(entry, { settled: undefined }),
    );
    return entry.settled ?? latest;
  }
}
