import type { CodeRoot, CodeTree } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import { SingleFlight } from '../../core/single-flight.ts';
import { canonicalJson } from '../../core/value/json.ts';
import type { Code } from '../../hcl/trace/code.ts';
import { loadCode } from '../../hcl/trace/load.ts';
import type { Repository } from '../../repositories/repository.ts';
import type { Deps } from '../runtime/deps.ts';

interface Loaded {
  root: CodeRoot;
  /** The last that could be loaded. */
  code?: Code;
  fault?: string;
}

interface WatchedRepositoryDeps extends Deps<'logger' | 'signal'> {
  onChange(): void;
}

/** One repository, and the root modules that have been asked of it. */
export class WatchedRepository {
  readonly repository: Repository;
  /** The last that could be read. */
  revision?: string;
  /** Why the repository cannot be read now. */
  fault?: string;
  readonly #deps: WatchedRepositoryDeps;
  readonly #roots = new Map<string, Loaded>();
  readonly #updates = new SingleFlight(() => this.#update());

  constructor(repository: Repository, deps: WatchedRepositoryDeps) {
    this.repository = repository;
    this.#deps = deps;
  }

  /** What is loaded of it. One that is new begins to load. */
  at(root: CodeRoot): Readonly<Loaded> {
    const key = canonicalJson(root);
    const known = this.#roots.get(key);
    if (known) return known;
    const added = { root };
    this.#roots.set(key, added);
    void this.update();
    return added;
  }

  hasFault(): boolean {
    return [this, ...this.#roots.values()].some(({ fault }) => fault);
  }

  forgetAllBut(roots: readonly CodeRoot[]): void {
    const kept = new Set(roots.map(canonicalJson));
    for (const key of this.#roots.keys()) if (!kept.has(key)) this.#roots.delete(key);
  }

  /** Asks for the revision, and loads what is not of that. It never rejects. */
  update(): Promise<void> {
    return this.#updates.run();
  }

  async #update(): Promise<void> {
    const { signal, onChange } = this.#deps;
    if (signal.aborted) return;
    const before = this.#summary();
    try {
      const tree = await this.repository.tree();
      [this.revision, this.fault] = [tree.revision, undefined];
      for (const loaded of this.#roots.values()) await this.#load(loaded, tree);
    } catch (error) {
      this.fault = this.#explain(error);
    }
    if (this.#summary() !== before && !signal.aborted) onChange();
  }

  async #load(loaded: Loaded, tree: CodeTree): Promise<void> {
    if (this.#deps.signal.aborted) return;
    try {
      if (loaded.code?.tree.revision !== tree.revision) {
        // Loading takes the processor, so scans and requests get a turn before each root.
        await new Promise((resolve) => setTimeout(resolve));
        loaded.code = await loadCode(tree, loaded.root);
      }
      loaded.fault = undefined;
    } catch (error) {
      loaded.fault = this.#explain(error);
    }
  }

  #summary(): string {
    const tried = [...this.#roots].filter(([, { code, fault }]) => code ?? fault);
    return JSON.stringify([this.fault, tried.map(([key, { code, fault }]) => [key, code?.tree.revision, fault])]);
  }

  /** Code is optional, so not even a bug in reading it may stop anything else. */
  #explain(error: unknown): string {
    if (error instanceof Failure) return error.message;
    this.#deps.logger.error({ err: error }, 'Reading code failed');
    return 'Driftline failed while reading this code. Its log has the details.';
  }
}
