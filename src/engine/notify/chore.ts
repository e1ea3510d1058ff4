/** Work that never overlaps itself. Those who ask while it runs share one further run. */
export class Chore {
  readonly #work: () => Promise<void>;
  #running: Promise<unknown> = Promise.resolve();
  #next?: Promise<void>;

  constructor(work: () => Promise<void>) {
    this.#work = work;
  }

  /** Settles with a run that began after this call. */
  run(): Promise<void> {
    if (!this.#next) {
      this.#next = this.#running.then(() => {
        this.#next = undefined;
        return this.#work();
      });
      this.#running = this.#next.catch(() => undefined);
    }
    return this.#next;
  }
}
