import { setImmediate as nextTurn } from 'node:timers/promises';
import { seededRandom } from '../../mocks/large/flakiness.ts';
import type { Clock } from '../../src/core/time/clock.ts';
import { InstantChannel, instantCrypto } from './one-thread.ts';

const START = Date.parse('2026-03-02T09:00:00Z');

interface Timer {
  at: number;
  fire(): void;
}

/** Time that passes only while all work is waiting for it. Computing takes none. */
export class SimulatedTime implements Clock {
  #now = START;
  /** The next is first. */
  readonly #timers: Timer[] = [];

  now = (): number => this.#now;

  sleep = (ms: number, signal?: AbortSignal): Promise<void> =>
    new Promise((wake) => {
      const end = (): void => {
        this.cancel(timer);
        signal?.removeEventListener('abort', end);
        wake();
      };
      const timer = this.schedule(end, signal?.aborted ? 0 : ms);
      signal?.addEventListener('abort', end);
    });

  schedule = (fire: () => void, ms = 0): Timer => {
    const timer = { at: this.#now + Math.max(0, Math.ceil(ms)), fire };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return timer;
  };

  cancel = (timer: Timer): void => {
    const index = this.#timers.indexOf(timer);
    if (index >= 0) this.#timers.splice(index, 1);
  };

  /** Lets time pass until `work` has ended. */
  async runUntil<T>(work: Promise<T>): Promise<T> {
    let hasEnded = false;
    const end = (): void => {
      hasEnded = true;
    };
    work.then(end, end);
    for (await nextTurn(); !hasEnded; await nextTurn()) {
      const timer = this.#timers.shift();
      if (!timer) throw new Error('The work waits for something other than time.');
      this.#now = timer.at;
      timer.fire();
    }
    return work;
  }
}

/** Takes over the process's timers and `Math.random` meanwhile, so that a seed always gives the same run. */
export async function inSimulatedTime<T>(seed: number, work: (time: SimulatedTime) => Promise<T>): Promise<T> {
  const time = new SimulatedTime();
  const restorers = [
    replace(globalThis, { setTimeout: time.schedule, clearTimeout: time.cancel, MessageChannel: InstantChannel }),
    replace(Date, { now: time.now }),
    replace(performance, { now: () => time.now() - START }),
    replace(Math, { random: seededRandom(seed) }),
    replace(crypto.subtle, instantCrypto),
  ];
  try {
    return await time.runUntil(work(time));
  } finally {
    for (const restore of restorers) restore();
  }
}

function replace(owner: object, members: object): () => void {
  const before = Object.fromEntries(Object.keys(members).map((name) => [name, Reflect.get(owner, name)]));
  Object.assign(owner, members);
  return () => void Object.assign(owner, before);
}
