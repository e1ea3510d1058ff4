// Git's objects and branches, in memory. A blob's id is the one that git gives it.
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';

export const FOLDER = '040000';
export const PLAIN = '100644';
export const EXECUTABLE = '100755';
export const LINK = '120000';
export const SUBMODULE = '160000';

export interface Entry {
  readonly mode: string;
  readonly id: string;
}

/** Every file below a folder, by its path. */
export type Files = ReadonlyMap<string, Entry>;

export interface Commit {
  readonly id: string;
  readonly tree: string;
  readonly parents: readonly string[];
  readonly message: string;
}

export class Git {
  readonly blobs = new Map<string, Uint8Array>();
  readonly trees = new Map<string, Files>();
  /** Oldest first. */
  readonly commits = new Map<string, Commit>();
  readonly branches = new Map<string, string>();

  addBlob(content: string | Uint8Array): string {
    const bytes = typeof content === 'string' ? utf8ToBytes(content) : content;
    const id = idOf('blob', bytes);
    this.blobs.set(id, bytes);
    return id;
  }

  addTree(files: Files): string {
    const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
    const id = idOf('tree', utf8ToBytes(JSON.stringify(sorted)));
    this.trees.set(id, new Map(sorted));
    return id;
  }

  addCommit(tree: string, parents: readonly string[], message: string): Commit {
    const id = idOf('commit', utf8ToBytes(JSON.stringify([tree, parents, message, this.commits.size])));
    const commit = { id, tree, parents, message };
    this.commits.set(id, commit);
    return commit;
  }

  /** By a branch's name or a commit's id. */
  commitAt(ref: string): Commit | undefined {
    return this.commits.get(this.branches.get(ref) ?? ref);
  }

  /** By a branch's name, or the id of a commit or a tree. */
  filesAt(ref: string): Files | undefined {
    return this.trees.get(this.commitAt(ref)?.tree ?? ref);
  }

  textOf(entry: Entry | undefined): string | undefined {
    return entry && new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.blobs.get(entry.id));
  }

  /** What is directly in a tree. */
  children(files: Files): (Entry & { name: string; type: string; size?: number })[] {
    const names = new Set([...files.keys()].map((path) => path.replace(/\/.*/, '')));
    return [...names].map((name) => {
      const { mode, id } = files.get(name) ?? { mode: FOLDER, id: this.addTree(below(files, name)) };
      const type = mode === FOLDER ? 'tree' : mode === SUBMODULE ? 'commit' : 'blob';
      return { name, mode, id, type, size: type === 'blob' ? this.blobs.get(id)?.length : undefined };
    });
  }

  /** A commit and all before it, newest first. */
  log(ref: string): Commit[] {
    const ids = new Set([this.commitAt(ref)?.id]);
    return [...this.commits.values()].reverse().filter(({ id, parents }) => {
      if (ids.has(id)) for (const parent of parents) ids.add(parent);
      return ids.has(id);
    });
  }

  /** What `tip` has and `base` has not, oldest first. */
  between(base: string, tip: string): Commit[] {
    const known = new Set(this.log(base));
    return this.log(tip)
      .filter((commit) => !known.has(commit))
      .reverse();
  }

  mergeBase(one: string, other: string): Commit | undefined {
    const known = new Set(this.log(one));
    return this.log(other).find((commit) => known.has(commit));
  }

  lastChangeOf(path: string, ref: string): Commit | undefined {
    const idAt = (commit: string): string | undefined => this.filesAt(commit)?.get(path)?.id;
    return this.log(ref).find(({ id, parents }) => parents.every((parent) => idAt(parent) !== idAt(id)));
  }
}

export function below(files: Files, folder: string): Files {
  const within = [...files].filter(([path]) => path.startsWith(`${folder}/`));
  return new Map(within.map(([path, entry]) => [path.slice(folder.length + 1), entry]));
}

function idOf(type: string, bytes: Uint8Array): string {
  return bytesToHex(sha1(concatBytes(utf8ToBytes(`${type} ${bytes.length}\0`), bytes)));
}
