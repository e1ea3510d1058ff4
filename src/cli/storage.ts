// Where the store is: PostgreSQL if DRIFTLINE_DATABASE_URL says so, and otherwise SQLite in the data folder.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Dialect } from 'kysely';
import type { AuditEntry } from '../core/audit.ts';
import { Failure, Unavailable } from '../core/failure.ts';
import type { Environment } from '../providers/provider.ts';
import { errorCode } from '../sources/file/file-failure.ts';
import type { Bulletins } from '../store/bulletins.ts';
import { libsqlDialect, tryLock } from '../store/drivers/libsql.ts';
import { Store } from '../store/store.ts';

export const KEY_VARIABLE = 'DRIFTLINE_DIGEST_KEY';

export interface Storage {
  /** Present for PostgreSQL. */
  url?: string;
  folder: string;
  keyFile: string;
  databaseFile: string;
}

export interface OpenStorage {
  store: Store;
  digestKey: Uint8Array;
  close(): Promise<void>;
}

export function storageAt(folder: string, environment: Environment = process.env): Storage {
  const url = environment.DRIFTLINE_DATABASE_URL?.trim() || undefined;
  if (url && !/^postgres(ql)?:\/\//.test(url)) throw new Failure('DRIFTLINE_DATABASE_URL must start with postgres://.');
  return { url, folder, keyFile: join(folder, 'digest.key'), databaseFile: join(folder, 'driftline.db') };
}

export async function dialectOf({ url, databaseFile }: Storage): Promise<Dialect> {
  return url ? (await import('../store/drivers/postgres.ts')).postgresDialect(url) : libsqlDialect(databaseFile);
}

/** Makes the folder on first use, and keeps a second process off SQLite until the returned function is called. */
export function claim({ url, folder }: Storage, ifInUse = 'Stop it, or choose another --data-dir.'): () => void {
  if (url) return () => undefined;
  makeFolder(folder);
  const unlock = tryLock(join(folder, 'driftline.lock'));
  if (!unlock) throw new Failure(`Another Driftline is using ${folder}. ${ifInUse}`);
  return unlock;
}

export async function openStorage(
  storage: Storage,
  { ifInUse, onAudited }: { ifInUse?: string; onAudited?(entry: AuditEntry): void } = {},
): Promise<OpenStorage> {
  let close = async (): Promise<void> => undefined;
  try {
    const unlock = claim(storage, ifInUse);
    close = async (): Promise<void> => unlock();
    const store = await Store.open(await dialectOf(storage), onAudited);
    close = (): Promise<void> => store.close().finally(unlock);
    const known = knownKey(storage);
    const digestKey = known ?? crypto.getRandomValues(new Uint8Array(32));
    // A new key is saved only if the database takes it, and the database takes it only if it is saved.
    await store.transaction(async ({ bulletins }) => {
      if (storage.url) await requireSharedKey(bulletins, digestKey).then(() => bulletins.adoptKey(digestKey));
      if (!known) saveKey(storage, digestKey);
    });
    return { store, digestKey, close };
  } catch (error) {
    await close();
    throw explained(error, storage);
  }
}

export function explained(error: unknown, { url, folder }: Storage): unknown {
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

/** It is kept outside the database, so that a copy of the database alone cannot be used to test guesses. */
export function knownKey({ keyFile }: Storage): Uint8Array | undefined {
  const given = process.env[KEY_VARIABLE]?.trim();
  const hex = given || (existsSync(keyFile) ? readFileSync(keyFile, 'utf8').trim() : undefined);
  if (hex === undefined) return undefined;
  if (/^[\da-f]{64}$/i.test(hex)) return new Uint8Array(Buffer.from(hex, 'hex'));
  throw new Failure(
    given
      ? `${KEY_VARIABLE} must be 64 hexadecimal digits. Make one with: openssl rand -hex 32`
      : `${keyFile} is damaged. Restore it, or delete it to have a new one made.`,
  );
}

export function saveKey({ folder, keyFile }: Storage, key: Uint8Array): void {
  makeFolder(folder);
  writeFileSync(keyFile, Buffer.from(key).toString('hex'), { mode: 0o600 });
}

/** With another key, every secret would look changed each time another replica took over. */
export async function requireSharedKey(bulletins: Bulletins, key: Uint8Array): Promise<void> {
  if (await bulletins.hasOtherKeyThan(key))
    throw new Failure(
      `This database is used with another digest key. Set ${KEY_VARIABLE} to the one in the first replica's digest.key.`,
    );
}

function makeFolder(folder: string): void {
  const isNew = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
  if (isNew) writeFileSync(join(folder, '.gitignore'), '*\n');
}
