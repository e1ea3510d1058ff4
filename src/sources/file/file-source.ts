import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { isDynamicPattern } from 'tinyglobby';
import { Failure } from '../../core/failure.ts';
import { discover, unlisted } from '../object-store/discover.ts';
import { homeFolder } from '../object-store/environment.ts';
import type { ObjectStore, StoredObject } from '../object-store/object-store.ts';
import type { Source, SourceContext, StateHandle } from '../source.ts';
import { fileFailure } from './file-failure.ts';
import { fileAt, fileStore, toKey } from './file-store.ts';
import { statesMatching, statesUnder } from './find-states.ts';
import type { FileSettings } from './settings.ts';
import { readStream, streamSource } from './stream-source.ts';

/** A state file, every state under a folder or matching a glob, or standard input for `-`. */
export function fileSource(settings: FileSettings, context: SourceContext): Source {
  if (settings.path === '-') return streamSource('standard input', () => process.stdin);
  const pattern = settings.path.replace(/^~(?=[\\/]|$)/, () => homeFolder(context));
  const path = resolve(context.folder, pattern);
  const store = fileStore(context.folder);
  const name = store.nameOf(path);
  const pipe = streamSource(name, () => createReadStream(path));

  return {
    name,
    async list(): Promise<StateHandle[]> {
      // A file that exists is not a glob, whatever brackets its name has.
      const stats = await stat(path).catch((error) => (isDynamicPattern(pattern) ? undefined : fileFailure(error)));
      if (stats?.isFile()) return handlesOf(store, [toKey(path)]);
      if (stats?.isDirectory()) return handlesOf(store, await statesUnder(path));
      // A pipe, as from `--state <(terraform state pull)`, can be read only once.
      if (stats) return pipe.list();

      const matches = await statesMatching(pattern, context.folder);
      if (matches.length === 0) throw new Failure('No state matches this pattern. Check the path.');
      return handlesOf(store, matches);
    },
  };
}

export function readFileBytes(path: string): Promise<Uint8Array> {
  return readStream(path === '-' ? process.stdin : createReadStream(path));
}

async function handlesOf(store: ObjectStore, keys: string[]): Promise<StateHandle[]> {
  const files: StoredObject[] = [];
  const failed: StateHandle[] = [];
  for (const key of keys) {
    try {
      const file = await fileAt(key);
      if (file) files.push(file);
    } catch (error) {
      failed.push(unlisted(store.nameOf(key), error));
    }
  }
  return [...(await discover(store, files, () => true)), ...failed];
}
