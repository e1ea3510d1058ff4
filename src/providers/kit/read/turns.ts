// What can change unnoticed is read again in turns, so that a quiet scan stays within a budget of calls.
import { LRUCache } from 'lru-cache';
import { oncePerObject } from '../../../core/collections.ts';
import { type Clock, MINUTE, SECOND } from '../../../core/time/clock.ts';
import { contentHash } from '../../../core/value/json.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Group } from '../../../core/value/value.ts';
import type { Reader } from '../../../http/gateway.ts';
import { MOST_ENTRIES } from './cache.ts';

export interface TurnRules {
  /** The calls that a scan may spend, given what reading everything takes and the time since the last scan. */
  budget(allCalls: number, elapsedMs: number): number;
  /** Nothing that agrees with state has its turn sooner. */
  minAgeMs: number;
  /**
   * For an API that can afford to read everything: that is done this often at least, and on a refresh. A failed read
   * then waits for its turn as well. Without it, a failed read is tried again by every scan.
   */
  maxAgeMs?: number;
}

const LEAST_CALLS = 60;
const CALLS_PER_SECOND = 4;
/** The budget grows until everything has its turn in this time, well before anything is too old. */
const ROUND_MS = 10 * MINUTE;

const USUAL_RULES: TurnRules = {
  budget: (allCalls, elapsedMs) =>
    Math.max(LEAST_CALLS, (CALLS_PER_SECOND * elapsedMs) / SECOND, (allCalls * elapsedMs) / ROUND_MS),
  minAgeMs: Number.NEGATIVE_INFINITY,
  maxAgeMs: 15 * MINUTE,
};

interface Turn {
  basis: string;
  readAt: number;
  calls: number;
  result: Promise<unknown>;
  /** It differed from state or failed, which may well have passed. */
  isInDoubt?: boolean;
}

export class Turns {
  readonly #clock: Clock;
  readonly #rules: TurnRules;
  /** Only ever peeked at, so that they stay in the order in which they were read. */
  readonly #turns = new LRUCache<string, Turn>({ maxSize: MOST_ENTRIES, sizeCalculation: () => 1 });
  #plannedAt: number | undefined;
  #isRationed = false;

  constructor(clock: Clock, rules = USUAL_RULES) {
    this.#clock = clock;
    this.#rules = rules;
  }

  /** Forgets what a scan is to read again: what is in doubt, for up to half of its budget, and then the oldest. */
  plan(isRoutine: boolean): void {
    const { budget, minAgeMs, maxAgeMs } = this.#rules;
    if (!isRoutine && maxAgeMs) {
      this.#turns.clear();
      return;
    }
    const now = this.#clock.now();
    const allCalls = [...this.#turns.values()].reduce((sum, { calls }) => sum + calls, 0);
    const allowed = budget(allCalls, now - (this.#plannedAt ?? now));
    this.#plannedAt = now;
    this.#isRationed = allCalls > budget(0, 0);
    const spent = this.#forgetOldest(allowed / 2, ({ isInDoubt }) => isInDoubt === true);
    this.#forgetOldest(Math.max(allowed - spent, allowed / 2), ({ readAt }) => now - readAt >= minAgeMs);
  }

  /** The last read with the same `basis`, or else a new one. A key is read by one function only, which types it. */
  read<T>(key: string, basis: string, http: Reader, read: (http: Reader) => Promise<T>): Promise<T> {
    const { maxAgeMs } = this.#rules;
    const [now, last] = [this.#clock.now(), this.#turns.peek(key)];
    if (last?.basis === basis && !(maxAgeMs && now - last.readAt >= maxAgeMs)) return last.result as Promise<T>;

    const turn: Turn = { basis, readAt: now, calls: 0, result: Promise.resolve() };
    const get: Reader['get'] = (...request) => {
      turn.calls++;
      return http.get(...request);
    };
    const result = read({ get });
    this.#turns.set(key, Object.assign(turn, { result }));
    if (!maxAgeMs) result.catch(() => this.#turns.peek(key) === turn && this.forget(key));
    return result;
  }

  forget(key: string): void {
    this.#turns.delete(key);
  }

  doubt(key: string): void {
    const turn = this.#turns.peek(key);
    if (turn) turn.isInDoubt = true;
  }

  /** What a report says when one of these may have been left out of a scan. */
  notesOn(keys: readonly string[]): string[] {
    const { maxAgeMs } = this.#rules;
    if (!maxAgeMs || !this.#isRationed || !keys.some((key) => this.#turns.has(key))) return [];
    return [
      `This account has too much to read on every scan. Settings that have no versions are read in turns, and are at most ${maxAgeMs / MINUTE} minutes old. Refresh reads them now.`,
    ];
  }

  #forgetOldest(allowed: number, isDue: (turn: Turn) => boolean): number {
    let spent = 0;
    for (const key of [...this.#turns.rkeys()]) {
      const turn = this.#turns.peek(key);
      if (spent >= allowed) break;
      if (!turn || !isDue(turn)) continue;
      this.forget(key);
      spent += turn.calls;
    }
    return spent;
  }
}

const hashOf = oncePerObject((fields: Group) => contentHash(fields));

/** What a read is only good for: live must never be the older side when state or the service's `stamp` moves. */
export function basisOf({ fields, secretPaths }: Resource, stamp = ''): string {
  return JSON.stringify([hashOf(fields), secretPaths, stamp]);
}
