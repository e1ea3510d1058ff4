// Where the store is: PostgreSQL if DRIFTLINE_DATABASE_URL says so, and otherwise SQLite in the data folder.

import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Dialect } from 'kysely';
import type { AuditEntry } from '../core/audit.ts';
import { Failure, Unavailable } from '../core/failure.ts';
import { SQLITE } from '../core/file-form.ts';
import { createMask } from '../core/secrets/mask.ts';
import { scrubOlderStore } from '../engine/scrub/older-store.ts';
import type { Environment } from '../providers/provider.ts';
import { PROVIDERS } from '../providers/registry.ts';
import { errorCode } from '../sources/file/file-failure.ts';
import { DamagedFile, type OnDamaged } from '../store/damage.ts';
import { libsqlDialect, tryLock } from '../store/drivers/libsql.ts';
import { DAMAGED_FILE } from '../store/drivers/sqlite-dialect.ts';
import { holdsStore } from '../store/dump.ts';
import { Store } from '../store/store.ts';
import { newKey, saveKey, storesKey } from './digest-key.ts';
import { formAt } from './file-head.ts';

export interface Storage {
  /** Present for PostgreSQL. */
  url?: string;
  folder: string;
  keyFile: string;
  databaseFile: string;
  /** Shows that there has been a store, where the key's file does not. */
  usedFile: string;
}

interface OpenStorage {
  store: Store;
  digestKey: Uint8Array;
  close(): Promise<void>;
}

export function storageAt(folder: string, environment: Environment = process.env): Storage {
  const url = environment.DRIFTLINE_DATABASE_URL?.trim() || undefined;
  if (url && !/^postgres(ql)?:\/\//.test(url)) throw new Failure('DRIFTLINE_DATABASE_URL must start with postgres://.');
  return {
    url,
    folder,
    keyFile: join(folder, 'digest.key'),
    databaseFile: join(folder, 'driftline.db'),
    usedFile: join(folder, url ? 'postgres.used' : 'sqlite.used'),
  };
}

export async function dialectOf({ url, databaseFile }: Storage, options?: { isForBackup: boolean }): Promise<Dialect> {
  return url
    ? (await import('../store/drivers/postgres.ts')).postgresDialect(url)
    : libsqlDialect(databaseFile, options);
}

/** Makes the folder on first use, and keeps a second process off SQLite until the returned function is called. */
export function claim({ url, folder }: Storage, ifInUse = 'Stop it, or choose another --data-dir.'): () => void {
  if (url) return () => undefined;
  makeFolder(folder);
  const unlock = tryLock(join(folder, 'driftline.lock'));
  if (!unlock) throw new Failure(`Another Driftline is using ${folder}. ${ifInUse}`);
  return unlock;
}

interface Opening {
  ifInUse?: string;
  onAudited?(entry: AuditEntry): void;
  onDamaged?: OnDamaged;
}

/** Only a store that is whole enough to scan and repair with, and only with its own key. */
export async function openStorage(storage: Storage, opening: Opening = {}): Promise<OpenStorage> {
  const { store, close } = await openStore(storage, opening);
  try {
    // A new key is saved only if the database takes it, and the database takes it only if it is saved.
    const digestKey = await store.transaction(async ({ keyCheck }) => {
      const known = await storesKey(keyCheck, storage.keyFile);
      const key = known ?? newKey();
      await keyCheck.adopt(key);
      if (!known) keepKey(storage, key);
      return key;
    });
    noteUse(storage);
    await store.requireEssentialRows();
    await scrubOlderStore(store, { providers: PROVIDERS, mask: createMask(digestKey), now: Date.now() });
    return { store, digestKey, close };
  } catch (error) {
    await close();
    throw explained(error, storage);
  }
}

/** Whatever its key and its rows are like. It makes a new store only where there is no sign of an earlier one. */
export async function openStore(
  storage: Storage,
  { ifInUse, onAudited, onDamaged }: Opening = {},
): Promise<Omit<OpenStorage, 'digestKey'>> {
  let close = async (): Promise<void> => undefined;
  try {
    const unlock = claim(storage, ifInUse);
    close = async (): Promise<void> => unlock();
    await requireNotLost(storage);
    const store = await Store.open(await dialectOf(storage), onAudited, onDamaged);
    close = (): Promise<void> => store.close().finally(unlock);
    if (!(await store.integrity.isFileWhole())) throw new DamagedFile(DAMAGED_FILE);
    return { store, close };
  } catch (error) {
    await close().catch(() => undefined);
    throw explained(error, storage);
  }
}

/** An empty file is not even opened: SQLite would delete the log beside it, which may be all that is left. */
export async function hasStore(storage: Storage): Promise<boolean> {
  if (!storage.url && !statSync(storage.databaseFile, { throwIfNoEntry: false })?.size) return false;
  return holdsStore(await dialectOf(storage, { isForBackup: true }));
}

/** Each sign is written only once the store is there, so a first start that crashed leaves none. */
async function requireNotLost(storage: Storage): Promise<void> {
  const { url, keyFile, databaseFile, usedFile } = storage;
  const signs = (url ? [usedFile] : [keyFile, usedFile]).filter(existsSync);
  if (signs.length === 0 || (await hasStore(storage))) return;
  const cause = url
    ? 'The database at DRIFTLINE_DATABASE_URL holds no store'
    : `${databaseFile} is ${existsSync(databaseFile) ? 'empty or cut short' : 'missing'}`;
  throw new Failure(
    `${cause}, but ${signs[0]} shows that there was one, with its holds and its audit log. Put it back, or use \`driftline restore\`. To start with nothing, delete ${signs.join(' and ')}.`,
  );
}

/** Beside SQLite the key's file is sign enough. */
function noteUse({ url, folder, keyFile, usedFile }: Storage): void {
  if (existsSync(usedFile) || (!url && existsSync(keyFile))) return;
  try {
    makeFolder(folder);
    writeFileSync(usedFile, 'While this file is here, Driftline does not take an empty database for a new one.\n');
  } catch (error) {
    // A replica needs no folder that it can write.
    if (!url) throw error;
  }
}

export function keepKey({ folder, keyFile }: Storage, key: Uint8Array): void {
  makeFolder(folder);
  saveKey(keyFile, key);
}

export function explained(error: unknown, { url, folder, databaseFile }: Storage): unknown {
  const form = error instanceof DamagedFile && formAt(databaseFile);
  if (form && form !== SQLITE) return new DamagedFile(`${DAMAGED_FILE} ${databaseFile} is ${form}, not ${SQLITE}.`);
  if (error instanceof Failure || error instanceof Unavailable) return error;
  if (url && errorCode(error) === '42501')
    return new Failure(
      "PostgreSQL's user lacks a privilege. It must be able to create a schema, and to create, read and write tables.",
    );
  if (url && !isFileError(error))
    return new Failure(`PostgreSQL refused a statement (${errorCode(error) ?? 'no code'}).`);
  return new Failure(
    `The data folder ${folder} cannot be used (${errorCode(error) || String(error)}). Check it, or choose another --data-dir.`,
  );
}

export function isFileError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error;
}

function makeFolder(folder: string): void {
  const isNew = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
  if (isNew) writeFileSync(join(folder, '.gitignore'), '*\n');
}
