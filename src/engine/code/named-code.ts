import type { CodeRoot } from '../../core/code/code.ts';
import type { Repository } from '../../repositories/repository.ts';

/** The code that one source names. Those that name the same repository share one object. */
export interface NamedCode {
  /** What the dashboard calls that source. */
  name: string;
  repository: Repository;
  /** Its states are pushed, so it may rightly have none yet. */
  isOfPushes?: boolean;
  /** Undefined for a state that it is not the code of. `source` is absent for a file that no source lists. */
  rootOf(state: { name: string; source?: string }): CodeRoot | undefined;
  /** Why the token that is named for pull requests cannot be had. */
  whyNoRequests?(): string | undefined;
}

export interface CodeOptions {
  /** A state has the first that covers it. */
  code?: readonly NamedCode[];
}

/** One root module as the code of every state. */
export function codeOfAll(repository: Repository, root: Partial<CodeRoot> = {}): NamedCode {
  return { name: repository.name, repository, rootOf: () => ({ module: '.', varFiles: [], ...root }) };
}
