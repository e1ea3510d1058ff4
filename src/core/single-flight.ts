/** Work that never overlaps itself, so that many who ask at once cost one run. */
export class SingleFlight<Result = void> {
  readonly #work: () => Promise<Result>;
  readonly #gather?: () => Promise<void>;
  /** The run that has not begun yet. */
  #next?: Promise<Result>;
  /** The run that will end last, begun or not. */
  #last?: Promise<Result>;

  /** Each run first waits for `gather`, so that more callers can share it. */
  constructor(work: () => Promise<Result>, gather?: () => Promise<void>) {
    this.#work = work;
    this.#gather = gather;
  }

  /** Settles with a run that began after this call. Those who ask during a run share one further run. */
  run(): Promise<Result> {
    this.#next ??= this.#afterLast();
    return this.#next;
  }

  /** Settles with the run under way, if there is one, although that began before this call. */
  join(): Promise<Result> {
    return this.#last ?? this.run();
  }

  #afterLast(): Promise<Result> {
    const run = Promise.resolve(this.#last)
      .catch(() => undefined)
      .then(this.#gather)
      .then(() => {
        this.#next = undefined;
        return this.#work();
      });
    const end = (): void => {
      if (this.#last === run) this.#last = undefined;
    };
    this.#last = run;
    run.then(end, end);
    return run;
  }
}
