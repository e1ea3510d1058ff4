import type { CodeTree } from '../core/code/code.ts';
import { memoryTree } from '../core/code/memory-tree.ts';
import { Failure } from '../core/failure.ts';
import type { Repository } from './repository.ts';

/** Files that the program itself holds. */
export class MemoryRepository implements Repository {
  readonly name: string;
  /** While it is set, reading fails with this message. */
  fault?: string;
  #files: Readonly<Record<string, string>>;

  constructor(files: Readonly<Record<string, string>>, name = 'memory') {
    this.#files = files;
    this.name = name;
  }

  get files(): Readonly<Record<string, string>> {
    return this.#files;
  }

  /** Null removes a file. */
  commit(changes: Readonly<Record<string, string | null>>): void {
    const all = Object.entries({ ...this.#files, ...changes });
    this.#files = Object.fromEntries(all.flatMap(([path, text]) => (text === null ? [] : [[path, text]])));
  }

  async tree(): Promise<CodeTree> {
    if (this.fault) throw new Failure(this.fault);
    return memoryTree(this.#files);
  }
}
