/** Work that never overlaps itself. Those who ask while it runs share one further run. */
export class SingleFlight<Result = void> {
  readonly #work: () => Promise<Result>;
  readonly #gather?: () => Promise<void>;
  #running: Promise<unknown> = Promise.resolve();
  #next?: Promise<Result>;

  /** Each run first waits for `gather`, so that more callers can share it. */
  constructor(work: () => Promise<Result>, gather?: () => Promise<void>) {
    this.#work = work;
    this.#gather = gather;
  }

  /** Settles with a run that began after this call. */
  run(): Promise<Result> {
    if (!this.#next) {
      this.#next = this.#running.then(this.#gather).then(() => {
        this.#next = undefined;
        return this.#work();
      });
      this.#running = this.#next.catch(() => undefined);
    }
    return this.#next;
  }
}
