import { existsSync } from 'node:fs';
import { Failure } from '../../core/failure.ts';
import { count } from '../../core/text/words.ts';
import { ACCESS } from '../../engine/access/access.ts';
import { DAMAGE_REMEDY, type DamagedRow } from '../../store/damage.ts';
import { dumpStore, loadStore } from '../../store/dump.ts';
import type { Batch } from '../../store/rows.ts';
import type { Store } from '../../store/store.ts';
import { readBackup, writeBackup } from '../backup-file.ts';
import { isKeyGiven, KEY_VARIABLE, knownKey, storesKey } from '../digest-key.ts';
import { localIdentity } from '../server/entrance.ts';
import { claim, dialectOf, explained, hasStore, keepKey, storageAt } from '../storage.ts';
import { systemClock } from '../system.ts';
import { print, warn } from '../terminal.ts';

const MOST_NAMED = 20;

export async function backup(file: string, { dataDir }: { dataDir: string }): Promise<void> {
  requireFile(file);
  const storage = storageAt(dataDir);
  const incomplete: string[] = [];
  async function* noting(batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
    for await (const batch of batches) {
      if (batch.isIncomplete) incomplete.push(batch.table);
      yield batch;
    }
  }
  const write = async (): Promise<string[]> => {
    if (!storage.url && !(await hasStore(storage))) throw new Failure(`${dataDir} holds no store. Check --data-dir.`);
    const dialect = await dialectOf(storage, { isForBackup: true });
    return dumpStore(dialect, async (format, batches, { keyCheck, integrity }) => {
      const isFileWhole = await integrity.isFileWhole();
      // The check itself may be on a damaged page.
      const digestKey = isFileWhole ? await storesKey(keyCheck, storage.keyFile) : knownKey(storage.keyFile);
      if (!digestKey)
        throw new Failure(
          `A backup needs the digest key. Set ${KEY_VARIABLE}, or --data-dir to the folder with digest.key.`,
        );
      await writeBackup(file, { format, digestKey, batches: noting(batches) });
      return [
        ...(isFileWhole ? [] : [`${storage.databaseFile} is damaged. Restore this backup into another --data-dir.`]),
        ...describeDamage(await integrity.damagedRows(), incomplete),
      ];
    });
  };
  const damage = await write().catch((error) => Promise.reject(explained(error, storage)));
  print(`Wrote ${file}. It holds the digest key, so keep it as you would a secret.`);
  if (damage.length > 0)
    throw new Failure(
      [`The store is damaged. ${file} has all that could be read: keep older backups too.`, ...damage].join('\n'),
    );
}

export async function restore(
  file: string,
  { dataDir, keepAccess }: { dataDir: string; keepAccess?: boolean },
): Promise<void> {
  requireFile(file);
  const storage = storageAt(dataDir);
  const read = await readBackup(file);
  const key = knownKey(storage.keyFile);
  const isKeyKnown = key !== undefined && Buffer.compare(key, read.digestKey) === 0;
  // The folder's key may be replaced only where it belongs to the empty SQLite store that is being filled.
  if (key && !isKeyKnown && (isKeyGiven() || storage.url || !existsSync(storage.databaseFile)))
    throw new Failure(
      `The backup has another digest key than ${isKeyGiven() ? `${KEY_VARIABLE}. Unset that` : `${storage.keyFile}. Choose another --data-dir`}, and restore again.`,
    );
  const load = async (): Promise<{ access?: string; damage: string[] }> => {
    const unlock = claim(storage);
    return loadStore(await dialectOf(storage), read, async (store, incomplete) => {
      const damage = describeDamage(await store.integrity.damagedRows(), incomplete);
      const by = { at: systemClock.now(), actor: localIdentity().name };
      const kept = keepAccess ? 'Its sessions and tokens were kept in force.' : [];
      const summary = ['The store was restored from a backup.', kept, damage].flat().join(' ');
      await store.audit.append({ ...by, action: 'store.restored', service: 'store:', summary });
      const access = keepAccess ? undefined : await suspendAccess(store, by);
      await store.keyCheck.adopt(read.digestKey);
      if (!isKeyKnown) keepKey(storage, read.digestKey);
      return { access, damage };
    }).finally(unlock);
  };
  const { access, damage } = await load().catch((error) => Promise.reject(explained(error, storage)));
  const sharing = isKeyGiven() ? '' : ` Give every replica the key in ${storage.keyFile} as ${KEY_VARIABLE}.`;
  print(storage.url ? `Restored into PostgreSQL.${sharing}` : `Restored into ${dataDir}.`);
  if (access)
    print(
      `${access} Sign in as usual, and resume or revoke each token on the Access screen, at /access. For a planned move, restore with --keep-access.`,
    );
  for (const line of damage) warn(line);
}

/** Other commands take `-` for a pipe, so it must not quietly name a file here. */
function requireFile(file: string): void {
  if (file === '-') throw new Failure('A backup cannot go through a pipe. Give the name of a file in place of -.');
}

/** Answers with what it audited, if there was anything to suspend. */
async function suspendAccess(store: Store, by: { at: number; actor: string }): Promise<string | undefined> {
  const suspended = (await store.credentials.suspendAll(by.at)).filter(({ expiresAt }) => expiresAt > by.at);
  if (suspended.length === 0) return undefined;
  const tokens = suspended.filter(({ kind }) => kind === 'token').length;
  const summary = `Suspended ${count(tokens, 'token')} and ${count(suspended.length - tokens, 'session')}, which may have been revoked since the backup.`;
  await store.audit.append({ ...by, action: 'access.suspended', service: ACCESS, summary });
  return summary;
}

function describeDamage(rows: readonly DamagedRow[], incomplete: readonly string[]): string[] {
  const more = rows.length > MOST_NAMED ? `, and ${rows.length - MOST_NAMED} more` : '';
  const named = rows
    .slice(0, MOST_NAMED)
    .map(({ row }) => row)
    .join(', ');
  return [
    ...(incomplete.length > 0 ? [`Rows are missing from these tables: ${incomplete.join(', ')}.`] : []),
    ...(rows.length > 0 ? [`Damaged rows: ${named}${more}. ${DAMAGE_REMEDY}`] : []),
  ];
}
