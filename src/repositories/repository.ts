// Where code is kept. Every method throws a `Failure` that names the cause.
import type { CodeLocation, CodeTree, FileChange } from '../core/code/code.ts';

export interface Repository {
  /** For people, such as `acme/edge on main`. It holds no credentials. */
  name: string;
  /** As it is now. It costs little when nothing has changed. */
  tree(): Promise<CodeTree>;
  linkTo?(location: CodeLocation, revision: string): string;
  /** Absent unless it is at a known host and has a token that may write. */
  requests?: PullRequests;
}

export interface Proposal {
  /** Asking again with the same branch updates its open request. It is never the base branch. */
  branch: string;
  /** The revision that `files` were made from. */
  base: string;
  files: readonly FileChange[];
  title: string;
  /** Markdown. */
  description: string;
}

export interface PullRequest {
  number: number;
  url: string;
  status: 'open' | 'merged' | 'closed';
}

export interface PullRequests {
  /** What its host calls one: "pull request" or "merge request". */
  noun: string;
  propose(proposal: Proposal): Promise<PullRequest>;
  get(number: number): Promise<PullRequest>;
  /** The open one that `propose` would update. */
  find(branch: string): Promise<PullRequest | undefined>;
}
