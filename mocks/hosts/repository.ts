// One repository at a host, and what people do to it by hand.
import { applyPatch, structuredPatch } from 'diff';
import { type Entry, type Files, Git, PLAIN } from './git.ts';

/** By path. Null deletes a file. */
export type Changes = Readonly<Record<string, string | null | { content: string | Uint8Array; mode?: string }>>;

export interface Comment {
  readonly id: number;
  readonly author: string;
  body: string;
}

export interface Pull {
  readonly number: number;
  readonly branch: string;
  readonly isFromFork?: boolean;
  readonly comments: Comment[];
  base: string;
  title: string;
  description: string;
  status: 'open' | 'merged' | 'closed';
}

export class Repository {
  readonly git = new Git();
  readonly pulls: Pull[] = [];
  /** Branches that no token may create or push to. */
  readonly protectedBranches: RegExp[] = [];
  readonly defaultBranch: string;
  #lastComment = 1000;

  constructor(defaultBranch: string, files: Changes) {
    this.defaultBranch = defaultBranch;
    this.commit(defaultBranch, files, 'Add the code');
  }

  head(branch = this.defaultBranch): string | undefined {
    return this.git.branches.get(branch);
  }

  files(ref = this.defaultBranch): Record<string, string | undefined> {
    return Object.fromEntries([...this.#filesAt(ref)].map(([path, entry]) => [path, this.git.textOf(entry)]));
  }

  /** A new branch starts from the default one. Gives the commit's id. */
  commit(branch: string, changes: Changes, message = 'Change the code'): string {
    const parent = this.head(branch) ?? this.head();
    const files = new Map(parent ? this.#filesAt(parent) : []);
    for (const [path, change] of Object.entries(changes)) {
      const file = typeof change === 'string' ? { content: change } : change;
      if (!file) files.delete(path);
      else files.set(path, { mode: file.mode ?? files.get(path)?.mode ?? PLAIN, id: this.git.addBlob(file.content) });
    }
    return this.#push(branch, files, parent ? [parent] : [], message);
  }

  open(pull: Pick<Pull, 'branch' | 'title'> & Partial<Pull>): Pull {
    const number = this.pulls.length + 1;
    const opened: Pull = { number, base: this.defaultBranch, description: '', status: 'open', comments: [], ...pull };
    this.pulls.push(opened);
    return opened;
  }

  pull(number: number): Pull {
    const pull = this.pulls[number - 1];
    if (!pull) throw new Error(`There is no request ${number}.`);
    return pull;
  }

  /** Leaves its branch in place. Throws on a conflict. */
  merge(number: number, { squash = false } = {}): void {
    const pull = this.pull(number);
    this.mergeBranch(pull.branch, pull.base, { squash });
    pull.status = 'merged';
  }

  mergeBranch(from: string, into: string, { squash = false } = {}): void {
    const fork = this.#filesAt(this.git.mergeBase(from, into)?.id ?? '');
    const [theirs, files] = [this.#filesAt(from), new Map(this.#filesAt(into))];
    for (const path of new Set([...fork.keys(), ...theirs.keys()])) {
      const merged = this.#merged(path, fork.get(path), files.get(path), theirs.get(path));
      if (merged) files.set(path, merged);
      else files.delete(path);
    }
    const parents = (squash ? [into] : [into, from]).flatMap((branch) => this.head(branch) ?? []);
    this.#push(into, files, parents, `Merge ${from}`);
  }

  close(number: number): void {
    this.pull(number).status = 'closed';
  }

  comment(number: number, author: string, body: string): Comment {
    const comment = { id: ++this.#lastComment, author, body };
    this.pull(number).comments.push(comment);
    return comment;
  }

  isProtected(branch: string): boolean {
    return this.protectedBranches.some((pattern) => pattern.test(branch));
  }

  /** Hosts allow one open request from a branch to a base. */
  openFrom(branch: string, base: string): Pull | undefined {
    return this.pulls.find(
      (pull) => pull.status === 'open' && !pull.isFromFork && pull.branch === branch && pull.base === base,
    );
  }

  #merged(path: string, fork?: Entry, ours?: Entry, theirs?: Entry): Entry | undefined {
    if (theirs?.id === fork?.id || theirs?.id === ours?.id) return ours;
    if (ours?.id === fork?.id) return theirs;
    const [older, mine, other] = [fork, ours, theirs].map((entry) => this.git.textOf(entry) ?? '');
    const patch = structuredPatch(path, path, older ?? '', other ?? '', '', '', { context: 1 });
    const text = applyPatch(mine ?? '', patch);
    if (text === false || !ours || !theirs) throw new Error(`${path} has a conflict.`);
    return { mode: ours.mode, id: this.git.addBlob(text) };
  }

  #push(branch: string, files: Files, parents: string[], message: string): string {
    const { id } = this.git.addCommit(this.git.addTree(files), parents, message);
    this.git.branches.set(branch, id);
    return id;
  }

  #filesAt(ref: string): Files {
    const files = this.git.filesAt(ref);
    if (!files) throw new Error(`There is no branch or commit ${ref}.`);
    return files;
  }
}
