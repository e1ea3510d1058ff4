import type { CodeLocation, CodeRoot, CodeStep, CodeTree, FileChange } from '../../core/code/code.ts';
import type { Plain } from '../evaluate/plain.ts';
import type { Traced, TracedMap } from '../evaluate/traced.ts';
import type { Block, Range, SourceFile } from '../parse/syntax.ts';
import type { PlanFailure } from './failures.ts';

export type { Plain };

/** What the code asks for. Nested blocks are a list of objects, also when there is one. */
export type CodeValue =
  | { status: 'known'; value: Plain; isSensitive: boolean; location: CodeLocation }
  /** It is left out or null. The location is that of what would hold it, and is absent when the instance is too. */
  | { status: 'absent'; location?: CodeLocation }
  | { status: 'unknown'; reason: string; location: CodeLocation };

/** How far a path leads. */
export interface Walk {
  /** The instance, then the value after each step that could be taken. An unknown one ends it. */
  values: readonly Traced[];
  /** The steps that could not be taken. */
  rest: readonly CodeStep[];
}

export interface IgnoredPath {
  /** Empty for `ignore_changes = all`. */
  path: readonly (string | number)[];
  location: CodeLocation;
}

export interface Instance {
  block: Block;
  value: TracedMap;
}

/** One root module and all that it calls, evaluated. Addresses are spelt as in a state. */
export interface Code {
  tree: CodeTree;
  root: CodeRoot;
  /** Every file that was read, by its path. */
  files: ReadonlyMap<string, SourceFile>;
  /** The `.tf.json` files that may take values from the code, or call its modules. */
  unread: readonly Range[];
  /**
   * Whatever takes values from the code: resources, and also data sources and the calls of modules that are not read.
   * One whose `for_each` or `count` is unknown stands for all, under the key `[*]`.
   */
  instances: ReadonlyMap<string, Instance>;
  /** Undefined when the code surely has no such instance. */
  walk(address: string, path: readonly CodeStep[]): Walk | undefined;
  /** Where the value is written, or else the nearest thing that would hold it. */
  locate(address: string, path: readonly CodeStep[]): CodeLocation | undefined;
  valueAt(address: string, path: readonly CodeStep[]): CodeValue;
  ignoredPaths(address: string): readonly IgnoredPath[];
  /** Worked out when first asked for. Throws a `Failure` for a cycle or a limit. */
  failures(): Promise<ReadonlyMap<string, PlanFailure>>;
  /** The code as it would be with these files. Only they are parsed again. */
  withChanges(files: readonly FileChange[]): Promise<Code>;
}
