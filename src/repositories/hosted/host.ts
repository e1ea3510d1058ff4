// What each host supplies: its calls, and nothing of the flow. None of them forces a push or deletes a branch.
import type { PullRequest } from '../repository.ts';
import type { Address } from './address.ts';
import type { Api, ApiRules } from './api.ts';

export interface Host extends ApiRules {
  noun: string;
  /** In characters, of a comment or a description. */
  longestText: number;
  /** What comes between a repository's page and a commit, in the address of a file. */
  filePage: string;
  calls(api: Api, address: Address): Calls;
}

export interface Entry {
  name: string;
  /** Git's, in octal. */
  mode: string;
  id: string;
  size?: number;
}

export interface Folder {
  revision: string;
  path: string;
  /** Of its tree, or for the top folder of the commit. */
  id: string;
}

export interface Commit {
  id: string;
  parents: string[];
  message: string;
}

export interface FileWrite {
  path: string;
  /** Absent when it is to go. */
  text?: string;
  /** What the parent commit has there. */
  old?: Entry;
}

export interface NewCommit {
  branch: string;
  /** The branch does not exist yet. */
  isFirst: boolean;
  parent: string;
  message: string;
  files: readonly FileWrite[];
}

export interface Wording {
  title: string;
  description: string;
}

export interface HostedRequest extends PullRequest {
  title: string;
  branch: string;
  base: string;
  isFromFork: boolean;
}

export interface Comment {
  id: number;
  author?: string;
  body: string;
}

export interface Calls {
  /** Null in an empty repository. */
  defaultBranch(): Promise<string | null>;
  /** Throws `Absent`. */
  headOf(branch: string): Promise<string>;
  entries(folder: Folder): Promise<Entry[]>;
  /** The content is in base64. A host may leave it out of a large file. */
  blob(id: string): Promise<{ size: number; content?: string | null }>;
  /** Those that `tip` has and `base` has not, in any order. */
  commitsBetween(base: string, tip: string): Promise<Commit[]>;
  /** The host refuses it if someone has changed one of its files since `parent`. */
  commit(commit: NewCommit): Promise<void>;
  openRequests(): Promise<HostedRequest[]>;
  request(number: number): Promise<HostedRequest>;
  open(branch: string, base: string, wording: Wording): Promise<HostedRequest>;
  reword(number: number, wording: Wording): Promise<HostedRequest>;
  /** The token's own user, as the author of a comment. */
  user(): Promise<string>;
  comments(number: number): Promise<Comment[]>;
  addComment(number: number, body: string): Promise<void>;
  editComment(number: number, id: number, body: string): Promise<void>;
}
