import { type Clock, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Group } from '../../../core/value/value.ts';
import type { Reader } from '../../../http/gateway.ts';
import { FastlyClient } from '../api/client.ts';

/** The calls that a watching scan spends on reading again what has no version. */
const LEAST_SHARE = 60;
const CALLS_PER_SECOND = 4;
/** The share grows until everything has its turn in this time, well before anything is too old. */
const ROUND_MS = 10 * MINUTE;
const MAX_AGE_MS = 15 * MINUTE;

export const IN_TURNS_NOTE = `This account has too much versionless data to read on every scan, so items, entries, snippets and products are read in turns, and are at most ${MAX_AGE_MS / MINUTE} minutes old. Refresh reads them now.`;

/** Reads something that has no version, or answers with an earlier read that had the same `basis`. */
export type ReadInTurn = <T>(key: string, basis: string, read: (client: FastlyClient) => Promise<T>) => Promise<T>;

interface Turn {
  basis: string;
  readAt: number;
  calls: number;
  /** A failed read is kept as well, so that it stays unknown until a later one works. */
  result: Promise<unknown>;
  /** It differed from state or failed, which may well have passed. */
  isInDoubt?: boolean;
}

/** Spreads the reading of an account's versionless data over its watching scans. */
export class Rota {
  readonly #clock: Clock;
  /** In the order in which they were read. */
  readonly #turns = new Map<string, Turn>();
  #plannedAt: number | undefined;
  #isRationed = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Forgets what this scan is to read again: what is in doubt, for up to half of its share, and then the oldest. */
  plan(): void {
    const now = this.#clock.now();
    const elapsed = now - (this.#plannedAt ?? now);
    const total = [...this.#turns.values()].reduce((sum, { calls }) => sum + calls, 0);
    const share = Math.max(LEAST_SHARE, (CALLS_PER_SECOND * elapsed) / SECOND, (total * elapsed) / ROUND_MS);
    this.#plannedAt = now;
    this.#isRationed = total > LEAST_SHARE;
    const spent = this.#forget(share / 2, ({ isInDoubt }) => isInDoubt === true);
    this.#forget(Math.max(share - spent, share / 2), () => true);
  }

  forgetAll(): void {
    this.#turns.clear();
  }

  /** Every read is remembered, so that a later scan never goes back to an older one. */
  through(reader: Reader, mayRecall: boolean): ReadInTurn {
    return <T>(key: string, basis: string, read: (client: FastlyClient) => Promise<T>) => {
      const now = this.#clock.now();
      const last = this.#turns.get(key);
      if (mayRecall && last?.basis === basis && now - last.readAt < MAX_AGE_MS) return last.result as Promise<T>;

      const turn: Turn = { basis, readAt: now, calls: 0, result: Promise.resolve() };
      const get: Reader['get'] = (...request) => {
        turn.calls++;
        return reader.get(...request);
      };
      const result = read(new FastlyClient({ get }));
      this.#turns.delete(key);
      this.#turns.set(key, Object.assign(turn, { result }));
      return result;
    };
  }

  doubt(key: string): void {
    const turn = this.#turns.get(key);
    if (turn) turn.isInDoubt = true;
  }

  /** Whether it can be left out of a scan. */
  takesTurns(key: string): boolean {
    return this.#isRationed && this.#turns.has(key);
  }

  #forget(allowance: number, isWanted: (turn: Turn) => boolean): number {
    let spent = 0;
    for (const [key, turn] of this.#turns) {
      if (spent >= allowance) break;
      if (!isWanted(turn)) continue;
      this.#turns.delete(key);
      spent += turn.calls;
    }
    return spent;
  }
}

const hashes = new WeakMap<Group, string>();

/** What a read is only good for: live must never be the older side when state or the service's version moves. */
export function basisOf({ fields, secretPaths }: Resource, listingStamp = ''): string {
  const hash = hashes.get(fields) ?? contentHash(fields);
  hashes.set(fields, hash);
  return JSON.stringify([hash, secretPaths, listingStamp]);
}
