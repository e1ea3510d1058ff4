import { createReadStream, type Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { isAbsolute, posix, relative, resolve, sep } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { StateLock } from '../../core/value/resource.ts';
import { lockHeldBy, type ObjectStore, type StoredObject } from '../object-store/object-store.ts';
import type { EarlierState } from '../source.ts';
import { errorCode, fileFailure } from './file-failure.ts';
import { readStream } from './stream-source.ts';

const REREADS = 3;
const REREAD_DELAY = 100;

/** The file system as an object store, whose keys are absolute paths. States under `folder` are named from there. */
export function fileStore(folder: string): ObjectStore {
  return {
    nameOf(key): string {
      const fromFolder = toKey(relative(folder, key));
      return /^\.\.(\/|$)/.test(fromFolder) || isAbsolute(fromFolder) ? toKey(resolve(key)) : fromFolder || '.';
    },
    async list(prefix): Promise<StoredObject[]> {
      const names = (await readdir(prefix, { recursive: true }).catch(unlessMissing)) ?? [];
      const files = await Promise.all(names.map((name) => fileAt(prefix + toKey(name))));
      return files.filter((file) => file !== undefined);
    },
    async terraformLock({ key }): Promise<StateLock> {
      const record = await fileAt(`${posix.dirname(key)}/.${posix.basename(key)}.lock.info`);
      return record ? lockHeldBy(record) : { status: 'free' };
    },
    async earlier({ key }): Promise<EarlierState[]> {
      const backup = await fileAt(`${key}.backup`);
      return backup ? [{ id: 'backup', at: backup.modifiedAt, read: backup.read }] : [];
    },
  };
}

export function toKey(path: string): string {
  return path.replaceAll(sep, '/');
}

export async function fileAt(key: string): Promise<StoredObject | undefined> {
  const stats = await stat(key).catch(unlessMissing);
  if (!stats?.isFile()) return undefined;
  const modifiedAt = Math.floor(stats.mtimeMs);
  return { key, version: versionOf(stats), size: stats.size, modifiedAt, read: () => readSettled(key) };
}

function versionOf({ mtimeMs, ctimeMs, size }: Stats): string {
  return `${mtimeMs}:${ctimeMs}:${size}`;
}

/** Terraform empties the file and rewrites it in place, so a read that overlaps a write is made again. */
async function readSettled(path: string): Promise<Uint8Array> {
  for (let attempt = 0; ; attempt++) {
    const before = await stat(path).catch(fileFailure);
    const bytes = await readStream(createReadStream(path));
    const after = await stat(path).catch(fileFailure);
    if ((bytes.length > 0 && versionOf(before) === versionOf(after)) || attempt === REREADS) return bytes;
    await delay(REREAD_DELAY);
  }
}

function unlessMissing(error: unknown): undefined {
  return errorCode(error) === 'ENOENT' ? undefined : fileFailure(error);
}
