import { existsSync } from 'node:fs';
import { Failure } from '../../core/failure.ts';
import { dumpStore, loadStore } from '../../store/dump.ts';
import { readBackup, writeBackup } from '../backup-file.ts';
import {
  claim,
  dialectOf,
  explained,
  KEY_VARIABLE,
  knownKey,
  requireSharedKey,
  saveKey,
  storageAt,
} from '../storage.ts';
import { print } from '../terminal.ts';

export async function backup(file: string, { dataDir }: { dataDir: string }): Promise<void> {
  const storage = storageAt(dataDir);
  if (!storage.url && !existsSync(storage.databaseFile))
    throw new Failure(`${dataDir} holds no store. Check --data-dir.`);
  const digestKey = knownKey(storage);
  if (!digestKey)
    throw new Failure(
      `A backup needs the digest key. Set ${KEY_VARIABLE}, or --data-dir to the folder with digest.key.`,
    );
  try {
    await dumpStore(await dialectOf(storage), async (format, batches, bulletins) => {
      if (storage.url) await requireSharedKey(bulletins, digestKey);
      await writeBackup(file, { format, digestKey, batches });
    });
  } catch (error) {
    throw explained(error, storage);
  }
  print(`Wrote ${file}. It holds the digest key, so keep it as you would a secret.`);
}

export async function restore(file: string, { dataDir }: { dataDir: string }): Promise<void> {
  const storage = storageAt(dataDir);
  const read = await readBackup(file);
  const isKeyGiven = Boolean(process.env[KEY_VARIABLE]?.trim());
  const key = knownKey(storage);
  const isKeyKnown = key !== undefined && Buffer.compare(key, read.digestKey) === 0;
  // The folder's key may be replaced only where it belongs to the empty SQLite store that is being filled.
  if (key && !isKeyKnown && (isKeyGiven || storage.url || !existsSync(storage.databaseFile)))
    throw new Failure(
      `The backup has another digest key than ${isKeyGiven ? `${KEY_VARIABLE}. Unset that` : `${storage.keyFile}. Choose another --data-dir`}, and restore again.`,
    );
  try {
    const unlock = claim(storage);
    await loadStore(await dialectOf(storage), read, async (bulletins) => {
      if (storage.url) await bulletins.adoptKey(read.digestKey);
      if (!isKeyKnown) saveKey(storage, read.digestKey);
    }).finally(unlock);
  } catch (error) {
    throw explained(error, storage);
  }
  if (!storage.url) return print(`Restored into ${dataDir}.`);
  print(
    `Restored into PostgreSQL.${isKeyGiven ? '' : ` Give every replica the key in ${storage.keyFile} as ${KEY_VARIABLE}.`}`,
  );
}
