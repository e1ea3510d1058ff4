import { Cache } from '../core/cache.ts';
import type { CodeTree } from '../core/code/code.ts';
import { fileText, insidePath, leadsOutside } from './file-text.ts';

/** Is given only paths that are inside, in their shortest form. */
export interface FileReader {
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<Uint8Array | undefined>;
}

/** Reads each file once, so that all who share the tree see the same text. */
export function checkedTree(revision: string, files: FileReader): CodeTree {
  const folders = new Cache<string[]>();
  const texts = new Cache<string | undefined>();
  return {
    revision,
    async list(written): Promise<string[]> {
      const folder = requireInside(written);
      return isSkipped(folder) ? [] : folders.get(folder, async () => (await files.list(folder)).sort());
    },
    async read(written): Promise<string | undefined> {
      const path = requireInside(written);
      if (isSkipped(path)) return undefined;
      return texts.get(path, () => files.read(path).then((bytes) => bytes && fileText(path, bytes)));
    },
  };
}

/** Neither holds the repository's own code, and both can hold credentials. */
export function isSkipped(path: string): boolean {
  return /(^|\/)\.(git|terraform)(\/|$)/i.test(path);
}

function requireInside(written: string): string {
  const path = insidePath(written);
  if (path === undefined) throw leadsOutside(written);
  return path;
}
