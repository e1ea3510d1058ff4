import { type Clock, SECOND } from '../../core/clock.ts';
import type { Recorder } from './recorder.ts';

const LONGEST_WAIT_MS = 2 * SECOND;

/** Gathers the services that one scan finds unchanged, so that they share a write to the store. */
export class Rechecks {
  /** When the scan began to ask the CDN. No answer is older, and a service is not dated later than its answer. */
  readonly at: number;
  readonly #recorder: Recorder;
  readonly #clock: Clock;
  #keys: string[] = [];
  #writtenAt: number;

  constructor(recorder: Recorder, clock: Clock) {
    this.at = clock.now();
    this.#writtenAt = this.at;
    this.#recorder = recorder;
    this.#clock = clock;
  }

  add(key: string): void {
    this.#keys.push(key);
  }

  /** In a long scan, the first must not grow stale while they wait for the last. */
  async writeIfDue(): Promise<void> {
    if (this.#clock.now() - this.#writtenAt >= LONGEST_WAIT_MS) await this.write();
  }

  async write(): Promise<void> {
    const keys = this.#keys;
    [this.#keys, this.#writtenAt] = [[], this.#clock.now()];
    if (keys.length > 0) await this.#recorder.recheck(keys, this.at);
  }
}
