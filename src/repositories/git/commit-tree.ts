import type { CodeTree } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import { checkedTree } from '../checked-tree.ts';
import { leadsOutside, MAX_FILE_BYTES, requireFileSize } from '../file-text.ts';
import { type Environment, runGit } from './run-git.ts';

const LONGEST_HEADER = 100;

/** A commit's files, read from a bare repository's objects with no checkout. */
export function commitTree(gitDir: string, commit: string, environment: Environment): CodeTree {
  const git = async (args: string[], path: string, input?: string): Promise<Buffer> => {
    const options = { environment, input, mostBytes: MAX_FILE_BYTES + LONGEST_HEADER };
    const { isOk, isTooLong, output } = await runGit(['--git-dir', gitDir, ...args], options);
    if (isTooLong) requireFileSize(path, Number.POSITIVE_INFINITY);
    if (!isOk) throw new Failure(`git could not read ${path} from its copy of the repository.`);
    return output;
  };

  /** git follows symbolic links within the commit, and answers `symlink` for one that leaves it. */
  const objectAt = async (path: string, type: 'blob' | 'tree'): Promise<{ id: string; body: Buffer } | undefined> => {
    const name = path === '.' ? `${commit}^{tree}` : `${commit}:${path}`;
    const output = await git(['cat-file', '--batch', '--follow-symlinks'], path, `${name}\n`);
    const end = output.indexOf('\n');
    const [id = '', found] = output.subarray(0, end).toString().split(' ');
    if (id === 'symlink') throw leadsOutside(path);
    return found === type && /^[\da-f]+$/.test(id) ? { id, body: output.subarray(end + 1, -1) } : undefined;
  };

  return checkedTree(commit, {
    read: async (path) => (await objectAt(path, 'blob'))?.body,
    async list(folder) {
      const tree = await objectAt(folder, 'tree');
      const entries = tree ? (await git(['ls-tree', '-z', tree.id], folder)).toString().split('\0') : [];
      return entries.flatMap((entry) => /^\d+ blob \w+\t(.*)$/s.exec(entry)?.[1] ?? []);
    },
  });
}
