import { type Clock, MINUTE } from '../../../core/time/clock.ts';
import { EmptyAnswers } from '../../kit/empty-answers.ts';

/** Drafts, failed activations and the like do not show in a group's list, so each is read again after this long. */
const RECHECK_AFTER_MS = 10 * MINUTE;

/** So that a quiet scan stays cheap however many properties are due. Those left over are first in the next scan. */
const RECHECKS_PER_SCAN = 4;
export const RECHECK_CALLS = 2 * RECHECKS_PER_SCAN;

/** Of one property. Enough for what is served, what state has, and the look back through its history. */
const VERSION_READS_KEPT = 32;

interface Entry {
  stamp: string;
  readAt: number;
  value: Promise<unknown>;
}

/** What has been read, kept until its stamp changes or its turn to be read again comes. */
export class Memory {
  readonly emptyAnswers = new EmptyAnswers();
  readonly #clock: Clock;
  readonly #entries = new Map<string, Entry>();
  readonly #aging = new Set<string>();
  /** By property, the keys of its versions. The one used longest ago is first. */
  readonly #versions = new Map<string, Set<string>>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** For what cannot change while its stamp stays the same. */
  keep<T>(key: string, stamp: string, read: () => Promise<T>): Promise<T> {
    const known = this.#entries.get(key);
    // A key is only ever read by one function, so its value has that function's type.
    if (known?.stamp === stamp) return known.value as Promise<T>;
    const value = read();
    const entry = { stamp, readAt: this.#clock.now(), value };
    this.#entries.set(key, entry);
    value.catch(() => this.#entries.get(key) === entry && this.forget(key));
    return value;
  }

  /** For a version, of which a property gains ever more. */
  keepVersion<T>(asset: string, key: string, stamp: string, read: () => Promise<T>): Promise<T> {
    const keys = this.#versions.get(asset) ?? new Set<string>();
    keys.delete(key);
    this.#versions.set(asset, keys.add(key));
    const [oldest] = keys;
    if (oldest && keys.size > VERSION_READS_KEPT) {
      keys.delete(oldest);
      this.forget(oldest);
    }
    return this.keep(key, stamp, read);
  }

  /** For what can change unnoticed. */
  keepAWhile<T>(key: string, stamp: string, read: () => Promise<T>): Promise<T> {
    this.#aging.add(key);
    return this.keep(key, stamp, read);
  }

  forget(key: string): void {
    this.#entries.delete(key);
    this.#aging.delete(key);
  }

  /** Makes the few that were read longest ago due again. */
  age(): void {
    const readAt = (key: string): number => this.#entries.get(key)?.readAt ?? 0;
    const due = [...this.#aging].filter((key) => this.#clock.now() - readAt(key) >= RECHECK_AFTER_MS);
    for (const key of due.sort((a, b) => readAt(a) - readAt(b)).slice(0, RECHECKS_PER_SCAN)) this.forget(key);
  }
}
