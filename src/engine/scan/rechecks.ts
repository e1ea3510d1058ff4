import type { Recorder } from './recorder.ts';

/** Gathers the services that one scan finds unchanged, so that they share a write to the store. */
export class Rechecks {
  readonly #recorder: Recorder;
  readonly #readAt: number;
  readonly #keys: string[] = [];

  constructor(recorder: Recorder, readAt: number) {
    this.#recorder = recorder;
    this.#readAt = readAt;
  }

  add(key: string): void {
    this.#keys.push(key);
  }

  async write(): Promise<void> {
    const keys = this.#keys.splice(0);
    if (keys.length > 0) await this.#recorder.recheck(keys, this.#readAt);
  }
}
