import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../core/failure.ts';
import { errorCode } from '../sources/file/file-failure.ts';
import { libsqlDialect, tryLock } from '../store/drivers/libsql.ts';
import { Store } from '../store/store.ts';

export interface DataDir {
  store: Store;
  digestKey: Uint8Array;
  close(): Promise<void>;
}

/** Opens the folder that holds the history, making it on first use. */
export async function openDataDir(path: string, ifInUse = 'Stop it, or choose another --data-dir.'): Promise<DataDir> {
  try {
    const isNew = mkdirSync(path, { recursive: true, mode: 0o700 }) !== undefined;
    if (isNew) writeFileSync(join(path, '.gitignore'), '*\n');
    const unlock = tryLock(join(path, 'driftline.lock'));
    if (!unlock) throw new Failure(`Another Driftline is using ${path}. ${ifInUse}`);
    const digestKey = readOrMakeKey(join(path, 'digest.key'));
    const store = await Store.open(libsqlDialect(join(path, 'driftline.db')));
    return { store, digestKey, close: () => store.close().finally(unlock) };
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(
      `The data folder ${path} cannot be used (${errorCode(error) || String(error)}). Check it, or choose another --data-dir.`,
    );
  }
}

/** Kept beside the database rather than in it, so that a copy of the database alone cannot be used to test guesses. */
function readOrMakeKey(path: string): Uint8Array {
  try {
    writeFileSync(path, Buffer.from(crypto.getRandomValues(new Uint8Array(32))).toString('hex'), {
      flag: 'wx',
      mode: 0o600,
    });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
  const key = Buffer.from(readFileSync(path, 'utf8').trim(), 'hex');
  if (key.length !== 32) throw new Failure(`${path} is damaged. Restore it, or delete it to have a new one made.`);
  return key;
}
