import PQueue from 'p-queue';
import { SECOND } from '../../core/time/clock.ts';
import { settlesWithin } from '../../core/time/settles-within.ts';

const PARALLEL_READS = 4;
const SLOW_AFTER_MS = SECOND;

/** Why a service is read: it went down or came back, its listing moved, or only that it is due. */
export type Urgency = 'outage' | 'change' | 'routine';

type Read = () => Promise<void>;

/** A read's place in the queue. */
export interface Place {
  /** Settles with the read, or with the later one that took its place. */
  done: Promise<void>;
  /** Resolves as soon as one or the other has happened: true when it was read, or false when it was replaced. */
  wasRead: Promise<boolean>;
}

interface Deferred<T> {
  promise: Promise<T>;
  resolve(value: T | Promise<T>): void;
}

interface Waiting {
  read: Read;
  urgencies: Set<Urgency>;
  done: Deferred<void>;
  wasRead: Deferred<boolean>;
}

/**
 * The full reads of one connection's services. A service has at most one under way and one waiting. Those that
 * were quick last time have a queue of their own, so that they never wait behind those that are slow.
 */
export class ReadQueue {
  readonly #outageQueue = new PQueue({ concurrency: PARALLEL_READS });
  readonly #quickQueue = new PQueue({ concurrency: PARALLEL_READS });
  readonly #slowQueue = new PQueue({ concurrency: PARALLEL_READS });
  readonly #waiting = new Map<string, Waiting>();
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #wereQuick = new Set<string>();

  /** It takes over the place of a read that is still waiting. */
  add(key: string, urgency: Urgency, read: Read): Place {
    const before = this.#waiting.get(key);
    before?.wasRead.resolve(false);
    const place = before ?? { urgencies: new Set<Urgency>(), done: deferred<void>() };
    const waiting = Object.assign(place, { read, wasRead: deferred<boolean>() });
    this.#waiting.set(key, waiting);
    if (!waiting.urgencies.has(urgency)) void this.#lineUp(key, waiting, urgency);
    waiting.urgencies.add(urgency);
    return { done: waiting.done.promise, wasRead: waiting.wasRead.promise };
  }

  /** Call it for a service that is no longer read. */
  forget(key: string): void {
    this.#wereQuick.delete(key);
  }

  async #lineUp(key: string, waiting: Waiting, urgency: Urgency): Promise<void> {
    await this.#underWay.get(key);
    const isQuick = urgency === 'routine' && this.#wereQuick.has(key);
    const queue = urgency === 'outage' ? this.#outageQueue : isQuick ? this.#quickQueue : this.#slowQueue;
    await queue.add(() => this.#take(key, waiting, isQuick), { priority: Number(urgency === 'change') });
  }

  async #take(key: string, waiting: Waiting, mustBeQuick: boolean): Promise<void> {
    if (this.#waiting.get(key) !== waiting) return;
    this.#waiting.delete(key);
    waiting.done.resolve(waiting.read());
    const leave = (): void => {
      this.#underWay.delete(key);
      waiting.wasRead.resolve(true);
    };
    const reading = waiting.done.promise.then(leave, leave);
    this.#underWay.set(key, reading);
    this.#wereQuick.delete(key);
    if (await settlesWithin(SLOW_AFTER_MS, reading)) this.#wereQuick.add(key);
    else if (!mustBeQuick) await reading;
  }
}

function deferred<T>(): Deferred<T> {
  let resolve: Deferred<T>['resolve'] = () => undefined;
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
