// The deliberate ways to go on with a store that `serve` refuses.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../core/failure.ts';
import { createMask } from '../../core/secrets/mask.ts';
import { carryOverToKey } from '../../engine/scrub/new-key.ts';
import type { Store } from '../../store/store.ts';
import { KEY_VARIABLE, knownKey, newKey } from '../digest-key.ts';
import { localIdentity } from '../server/entrance.ts';
import { explained, hasStore, keepKey, openStore, type Storage, storageAt } from '../storage.ts';
import { systemClock } from '../system.ts';
import { print, printable } from '../terminal.ts';

type Work = (store: Store, by: { actor: string; at: number }) => Promise<string[]>;

export function replaceKey({ dataDir }: { dataDir: string }): Promise<void> {
  const storage = storageAt(dataDir);
  return whileStopped(storage, async (store, by) => {
    const known = knownKey(storage.keyFile);
    if (await store.keyCheck.accepts(known)) return ['The store starts with the key that it has. Nothing was changed.'];
    const key = known ?? newKey();
    const summary = await carryOverToKey(store, createMask(key), by);
    await store.keyCheck.adopt(key);
    if (known) return [summary];
    keepKey(storage, key);
    return [
      summary,
      `The new key is in ${storage.keyFile}.${storage.url ? ` Give it to every replica as ${KEY_VARIABLE}.` : ''}`,
    ];
  });
}

export function discardDamaged({ dataDir }: { dataDir: string }): Promise<void> {
  return whileStopped(storageAt(dataDir), async ({ integrity, audit }, by) => {
    const damaged = await integrity.damagedRows();
    if (damaged.length === 0) return ['No row is damaged.'];
    const file = join(dataDir, `damaged-rows-${by.at}.json`);
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const copies = damaged.map(({ table, columns }) => ({ table, columns }));
    writeFileSync(file, JSON.stringify(copies, null, 2), { mode: 0o600, flag: 'wx', flush: true });

    const lines = damaged.map(({ row, loss = 'It was history or a cache.' }) => `Discarded ${row}. ${loss}`);
    // First, so that no new entry takes the position of a discarded one.
    for (const summary of lines) await audit.append({ ...by, action: 'store.discarded', service: 'store:', summary });
    for (const row of damaged) await integrity.discard(row);
    return [...lines, `Copies are in ${file}.`];
  });
}

/** Does the work in one transaction, and prints what it answers with. */
async function whileStopped(storage: Storage, work: Work): Promise<void> {
  try {
    if (!(await hasStore(storage)))
      throw new Failure('There is no store. Check --data-dir and DRIFTLINE_DATABASE_URL.');
    const { store, close } = await openStore(storage, { ifInUse: 'Stop it first.' });
    const by = { actor: localIdentity().name, at: systemClock.now() };
    const run = async (): Promise<string[]> => {
      if (storage.url && (await (await import('../../store/drivers/postgres.ts')).hasActiveReplica(storage.url)))
        throw new Failure('A replica is using this database. Stop every replica first.');
      return store.transaction((store) => work(store, by));
    };
    for (const line of await run().finally(close)) print(printable(line));
  } catch (error) {
    throw explained(error, storage);
  }
}
