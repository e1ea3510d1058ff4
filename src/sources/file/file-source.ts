import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { MAX_STATE_BYTES, stateTooLarge } from '../../core/limits.ts';
import type { StateLock } from '../../core/resource.ts';
import { heldLock } from '../lock-record.ts';
import type { Source, SourceContext, StateHandle } from '../source.ts';
import { errorCode, fileFailure } from './file-failure.ts';
import type { FileSettings } from './settings.ts';
import { readStream, streamSource } from './stream-source.ts';

/** A state file, every state under a folder, or standard input for `-`. */
export function fileSource(settings: FileSettings, context: SourceContext): Source {
  const path = settings.path === '-' ? '-' : resolve(context.folder, settings.path);
  if (path === '-') return streamSource('standard input', () => process.stdin);
  const pipe = streamSource(path, () => createReadStream(path));
  return {
    name: displayName(path),
    async list(): Promise<StateHandle[]> {
      const stats = await stat(path).catch(fileFailure);
      // A pipe, as from `--state <(terraform state pull)`, can be read only once.
      if (!stats.isFile() && !stats.isDirectory()) return pipe.list();
      return Promise.all((stats.isDirectory() ? await statesUnder(path) : [path]).map(handleOf));
    },
  };
}

export function readFileBytes(path: string): Promise<Uint8Array> {
  return readStream(path === '-' ? process.stdin : createReadStream(path));
}

/** Hidden folders are left out: `.terraform` holds a pointer that looks like a state. */
async function statesUnder(folder: string): Promise<string[]> {
  const ignore = ['**/node_modules/**', '**/errored.tfstate'];
  return (await glob('**/*.tfstate', { cwd: folder, absolute: true, ignore })).sort();
}

async function handleOf(path: string): Promise<StateHandle> {
  const lock = await lockOf(path);
  const { size, mtimeMs, ctimeMs } = await stat(path).catch(fileFailure);
  return {
    name: displayName(path),
    version: `${mtimeMs}:${ctimeMs}:${size}`,
    lock,
    async read(): Promise<Uint8Array> {
      if (size > MAX_STATE_BYTES) throw stateTooLarge();
      return readFileBytes(path);
    },
  };
}

async function lockOf(path: string): Promise<StateLock> {
  try {
    return heldLock(await readFile(join(dirname(path), `.${basename(path)}.lock.info`), 'utf8'));
  } catch (error) {
    return { status: errorCode(error) === 'ENOENT' ? 'free' : 'unknown' };
  }
}

/** The same for every spelling of a path, so that naming a file twice reads it once. */
function displayName(path: string): string {
  const fromHere = relative('.', path);
  return fromHere.startsWith('..') || isAbsolute(fromHere) ? resolve(path) : fromHere || '.';
}
