// One evaluation of a root module: its budget, and the files that it waits for.
import { MAX_DEPTH, MAX_EVALUATION_DEPTH, MAX_STEPS, MAX_STEPS_AT_ONCE, MAX_VALUE_SIZE } from '../limits.ts';
import { Pacer } from '../pacer.ts';
import { failureAt } from '../parse/location.ts';
import type { Range, SourceFile, Template } from '../parse/syntax.ts';
import { summaryOf } from './plain.ts';
import type { Traced } from './traced.ts';

/** A file, or the reason why it is not read. */
export type Reading<T> = { content: T } | { reason: string; isMissing?: boolean };

/** Paths are as the code gives them, relative to the root module. */
export interface Files {
  text(path: string): Promise<Reading<SourceFile>>;
  template(path: string): Promise<Reading<Template>>;
}

export class Run {
  readonly #files: Files;
  readonly #pacer = new Pacer();
  readonly #texts = new Map<string, Reading<SourceFile>>();
  readonly #templates = new Map<string, Reading<Template>>();
  readonly #awaited = new Map<string, () => Promise<unknown>>();
  #forgetters: (() => void)[] = [];
  #steps = 0;
  #stepsAtPause = 0;
  #depth = 0;

  constructor(files: Files) {
    this.#files = files;
  }

  /** Evaluation cannot wait. So a task that asks for unread files is forgotten, and run again once they are read. */
  async settle<T>(task: () => T): Promise<T> {
    for (;;) {
      if (this.#pacer.isDue) await this.#pacer.pause();
      this.#stepsAtPause = this.#steps;
      this.#forgetters = [];
      const result = task();
      if (this.#awaited.size === 0) return result;
      for (const forget of this.#forgetters) forget();
      for (const read of this.#awaited.values()) await read();
      this.#awaited.clear();
    }
  }

  text(path: string): Reading<SourceFile> {
    return this.#read(this.#texts, `text ${path}`, () => this.#files.text(path));
  }

  template(path: string): Reading<Template> {
    return this.#read(this.#templates, `template ${path}`, () => this.#files.template(path));
  }

  #read<T>(known: Map<string, Reading<T>>, key: string, read: () => Promise<Reading<T>>): Reading<T> {
    const reading = known.get(key);
    if (!reading) this.#awaited.set(key, async () => known.set(key, await read()));
    return reading ?? { reason: 'its file has not been read' };
  }

  /** Something with a name, which is worked out when it is first asked for. */
  lazy<T>(name: string, at: Range, make: () => T): () => T {
    let made: { value: T } | 'under way' | undefined;
    return () => {
      if (made === 'under way') throw failureAt(at, `${name} depends on itself`);
      if (made) return made.value;
      made = 'under way';
      const value = make();
      made = { value };
      this.#forgetters.push(() => {
        made = undefined;
      });
      return value;
    };
  }

  spend(steps: number, at: Range): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS || this.#steps - this.#stepsAtPause > MAX_STEPS_AT_ONCE) {
      throw failureAt(at, 'evaluating this takes more steps than the limit allows');
    }
  }

  enter(at: Range): void {
    this.spend(1, at);
    if (++this.#depth > MAX_EVALUATION_DEPTH) throw failureAt(at, 'this ends too long a chain of references');
  }

  leave(at: Range, value: Traced): Traced {
    this.#depth--;
    if (value.kind === 'list' || value.kind === 'map') {
      const { size, depth } = summaryOf(value);
      if (size > MAX_VALUE_SIZE || depth > MAX_DEPTH) throw tooLarge(at);
    }
    return value;
  }
}

export function tooLarge(at: Range): Error {
  return failureAt(at, 'this value is larger or deeper than the limit allows');
}
