import { matchQuery, type Query, type QueryClient, type QueryKey } from '@tanstack/react-query';
import { SingleFlight } from '../../../core/single-flight.ts';

/** Reads again what is out of date, a batch at a time with a pause between, however fast updates come. */
export class Refetcher {
  readonly #client: QueryClient;
  readonly #pauseMs: number;
  readonly #due = new Set<Query>();
  readonly #batches = new SingleFlight(() => this.#refetchDue());

  constructor(client: QueryClient, pauseMs: number) {
    this.#client = client;
    this.#pauseMs = pauseMs;
  }

  /** Each key stands for every query whose key starts with it. */
  add(keys: readonly QueryKey[]): void {
    for (const query of this.#client.getQueryCache().getAll())
      if (keys.some((queryKey) => matchQuery({ queryKey }, query))) this.#due.add(query);
    if (this.#due.size > 0) void this.#batches.run();
  }

  async #refetchDue(): Promise<void> {
    const batch = new Set(this.#due);
    this.#due.clear();
    const predicate = (query: Query): boolean => batch.has(query);
    // A read under way may predate the update. Cancelling it instead would let a busy fleet starve a slow read.
    await this.#client.refetchQueries({ predicate, fetchStatus: 'fetching' }, { cancelRefetch: false });
    await this.#client.invalidateQueries({ predicate }, { cancelRefetch: false });
    await new Promise((resolve) => setTimeout(resolve, this.#pauseMs));
  }
}
