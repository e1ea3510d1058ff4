import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { CodeTree } from '../../core/code/code.ts';
import { Failure } from '../../core/failure.ts';
import { contentHash } from '../../core/value/json.ts';
import { checkedTree, isSkipped } from '../checked-tree.ts';
import { insidePath, leadsOutside, requireFileSize } from '../file-text.ts';
import type { Repository } from '../repository.ts';

/** What was looked at, with how to look again. */
type Sightings = Map<string, { was: string; look(): Promise<string> }>;

/** It watches only what has been read, so a poll costs the same in a large repository as in a small one. */
export function folderRepository(folder: string, name = folder): Repository {
  let last: { top: string; tree: CodeTree; seen: Sightings } | undefined;
  return {
    name,
    async tree(): Promise<CodeTree> {
      const top = await realpath(folder).catch(unlessMissing('The folder'));
      if (top === undefined || !(await stat(top)).isDirectory())
        throw new Failure('There is no such folder. Check the path.');
      const changed = last?.top === top ? await firstChangeIn(last.seen) : top;
      if (last && changed === undefined) return last.tree;
      const seen: Sightings = new Map();
      last = { top, seen, tree: treeAt(top, contentHash([last?.tree.revision, changed]), seen) };
      return last.tree;
    },
  };
}

async function firstChangeIn(seen: Sightings): Promise<string | undefined> {
  for (const [key, { was, look }] of seen) {
    const now = await look();
    if (now !== was) return `${key} ${now}`;
  }
  return undefined;
}

function treeAt(top: string, revision: string, seen: Sightings): CodeTree {
  /** Before the read, so that a write during it shows as a change. */
  const note = async (key: string, describe: () => Promise<unknown>): Promise<void> => {
    const look = (): Promise<string> => describe().then(String, String);
    if (!seen.has(key)) seen.set(key, { look, was: await look() });
  };
  return checkedTree(revision, {
    async list(folder) {
      await note(`${folder}/`, () => namesIn(top, folder));
      return namesIn(top, folder);
    },
    async read(path) {
      await note(path, async () => (await fileAt(top, path))?.stamp);
      const file = await fileAt(top, path);
      if (file) requireFileSize(path, file.size);
      return file && readFile(file.real).catch(unlessMissing(path));
    },
  });
}

async function namesIn(top: string, folder: string): Promise<string[]> {
  const real = await realPathOf(top, folder);
  const entries = real && (await readdir(real, { withFileTypes: true }).catch(unlessMissing(folder)));
  const files = (entries || []).filter((entry) => entry.isFile() || entry.isSymbolicLink());
  // A local state's lock and backups come and go with every apply.
  return files.map(({ name }) => name).filter((name) => !/\.tfstate(\..*(backup|info))?$/.test(name));
}

/** A pipe or a device is no file: reading one might never end. */
async function fileAt(top: string, path: string): Promise<{ real: string; size: number; stamp: string } | undefined> {
  const real = await realPathOf(top, path);
  if (real === undefined) return undefined;
  const stats = await stat(real, { bigint: true }).catch(unlessMissing(path));
  if (!stats?.isFile()) return undefined;
  const { ino, size, mtimeNs, ctimeNs } = stats;
  return { real, size: Number(size), stamp: [real, ino, size, mtimeNs, ctimeNs].join() };
}

/** With every symbolic link followed. */
async function realPathOf(top: string, path: string): Promise<string | undefined> {
  const real = await realpath(join(top, path)).catch(unlessMissing(path));
  if (real === undefined) return undefined;
  const inside = insidePath(relative(top, real));
  if (inside === undefined) throw leadsOutside(path);
  return isSkipped(inside) ? undefined : real;
}

function unlessMissing(path: string): (error: NodeJS.ErrnoException) => undefined {
  return ({ code }) => {
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    const isDenied = code === 'EACCES' || code === 'EPERM';
    throw new Failure(`${path} could not be read${isDenied ? '. Check its owner and mode' : ` (${code})`}.`);
  };
}
