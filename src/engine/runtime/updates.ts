import type { Update } from '../../api/stream.ts';

type Listener = (update: Update) => void;

/** Tells whoever listens that something stored has changed. */
export class Updates {
  readonly #listeners = new Set<Listener>();

  /** Answers with the way to stop listening. */
  listen(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  announce(update: Update): void {
    for (const listener of this.#listeners) listener(update);
  }
}
