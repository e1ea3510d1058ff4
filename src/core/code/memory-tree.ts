import { contentHash, own } from '../value/json.ts';
import type { CodeTree } from './code.ts';

/** `files` has each text by its path. */
export function memoryTree(files: Readonly<Record<string, string>>): CodeTree {
  return {
    revision: contentHash(files),
    list: async (folder) => {
      const prefix = folder === '.' || folder === '' ? '' : `${folder}/`;
      const below = Object.keys(files).filter((path) => path.startsWith(prefix));
      return below.map((path) => path.slice(prefix.length)).filter((name) => !name.includes('/'));
    },
    read: async (path) => own(files, path),
  };
}
