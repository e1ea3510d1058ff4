import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { expect, test, vi } from 'vitest';
import { openStorage, storageAt } from '../../src/cli/storage.ts';
import { temporaryFolder } from '../support/files.ts';

const openDataDir = (path) => openStorage(storageAt(path, {}));

const ENTRY = { at: 1, actor: 'ana', action: 'test', service: 'fastly:a', summary: 'Kept' };

test('history and the digest key outlive the process, which has the folder to itself', async () => {
  const path = join(temporaryFolder(), 'data');
  const first = await openDataDir(path);
  await first.store.audit.append(ENTRY);
  await expect(openDataDir(path)).rejects.toThrow(/Another Driftline/);
  await first.close();

  const second = await openDataDir(path);
  expect([second.digestKey, await second.store.audit.latest(9)]).toEqual([
    first.digestKey,
    [{ ...ENTRY, position: 1 }],
  ]);
  await second.close();
});

test('a store on a full disk closes quietly, and loses nothing', async () => {
  const path = join(temporaryFolder(), 'data');
  const first = await openDataDir(path);
  await first.store.audit.append(ENTRY);
  const exec = vi.spyOn(Libsql.prototype, 'exec').mockImplementation(() => {
    throw new Error('database or disk is full');
  });
  await first.close().finally(() => exec.mockRestore());

  const second = await openDataDir(path);
  expect(await second.store.audit.latest(9)).toMatchObject([ENTRY]);
  await second.close();
});

test('a store from a newer release is refused, untouched', async () => {
  const path = temporaryFolder();
  await (await openDataDir(path)).close();
  const database = new Libsql(join(path, 'driftline.db'));
  database.exec('insert into store_version select max(version) + 1 from store_version');
  database.exec('pragma wal_checkpoint(truncate)');
  database.close();
  const before = readFileSync(join(path, 'driftline.db'), 'hex');
  await expect(openDataDir(path)).rejects.toThrow(/newer release/);
  expect(readFileSync(join(path, 'driftline.db'), 'hex')).toBe(before);
});
