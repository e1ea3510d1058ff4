// What the engine counts on from the store, whichever database is under it.
import { join } from 'node:path';
import { Kysely } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { dumpStore, loadStore } from '../../src/store/dump.ts';
import { FORMAT } from '../../src/store/migrations.ts';
import { Store } from '../../src/store/store.ts';
import { newDatabase } from '../support/database.ts';
import { temporaryFolder } from '../support/files.ts';
import { createWorld } from '../support/world.ts';

const entry = (summary) => ({ at: 1_772_442_000_000, actor: 'ana', action: 'test', service: 'fastly:shop', summary });
const onDisk = () => newDatabase(join(temporaryFolder(), 'store.db'));

async function open(connect, onAudited) {
  const store = await Store.open(connect(), onAudited);
  onTestFinished(() => store.close());
  return store;
}

async function dumpOf(connect) {
  const dump = { batches: [] };
  await dumpStore(connect(), async (format, batches) => {
    dump.format = format;
    for await (const batch of batches) dump.batches.push(batch);
  });
  return dump;
}

test('entries that are appended at once each get a position of their own', async () => {
  const { audit } = await open(await newDatabase());
  await Promise.all(Array.from({ length: 30 }, (_, index) => audit.append(entry(`${index}`))));
  expect(new Set((await audit.latest(100)).map(({ position }) => position)).size).toBe(30);
});

test('a transaction that fails leaves nothing, and its audit entries are never logged', async () => {
  const heard = [];
  const store = await open(await newDatabase(), ({ summary }) => heard.push(summary));
  const failing = store.transaction(({ audit }) => audit.append(entry('lost')).then(() => Promise.reject('no')));
  await expect(failing).rejects.toBe('no');
  await store.transaction(({ audit }) => audit.append(entry('kept')));
  expect(heard).toEqual(['kept']);
  expect(await store.audit.latest(9)).toMatchObject([{ summary: 'kept' }]);
});

test('any text comes back as it went in', async () => {
  const { audit } = await open(await newDatabase());
  const written = entry(`'; drop table audit; -- \0 \ud800 \\u0000 $1 ? 💥`);
  await audit.append(written);
  expect(await audit.latest(1)).toEqual([{ ...written, position: 1 }]);
  expect(await audit.latest(1, { service: '\0', from: 0.5, to: 1e300 })).toEqual([]);
});

test('one service has one running repair, and of two who move a repair on, one does', async () => {
  const world = await createWorld();
  world.account.deactivate('shop');
  const [first, second] = [await world.prepare('activate'), await world.prepare('activate')];
  const start = (repair) => world.store.repairs.update({ ...repair, status: 'running' }, 'prepared');
  expect((await Promise.all([start(first), start(first)])).sort()).toEqual([false, true]);
  await expect(start(second)).rejects.toThrow(/unique/i);
});

test('a store from a newer release is refused untouched', async () => {
  const connect = await onDisk();
  await (await open(connect)).audit.append(entry('kept'));
  const db = new Kysely({ dialect: connect() });
  onTestFinished(() => db.destroy());
  await db
    .insertInto('store_version')
    .values({ version: FORMAT + 1 })
    .execute();
  await expect(Store.open(connect())).rejects.toThrow('newer release');
  await expect(dumpOf(connect)).rejects.toThrow('newer release');
  expect(await db.selectFrom('store_version').selectAll().execute()).toHaveLength(FORMAT + 1);
  expect(await db.selectFrom('audit').selectAll().execute()).toHaveLength(1);
});

test('a dump has every table, and loads as it was, but only into an empty store', async () => {
  const [from, to] = [await onDisk(), await onDisk()];
  const world = await createWorld({ database: from() });
  onTestFinished(() => world.store.close());
  world.account.deactivate('shop');
  await world.scan();
  await world.confirm(await world.prepare('activate'));
  await world.store.transaction(async ({ audit }) => {
    for (let index = 0; index < 450; index++) await audit.append(entry(`${index}`));
  });

  const dump = await dumpOf(from);
  const load = () => loadStore(to(), dump, async () => undefined);
  await load();
  expect(await dumpOf(to)).toEqual(dump);
  expect(await (await open(to)).audit.latest(999)).toEqual(await world.store.audit.latest(999));
  await expect(load()).rejects.toThrow('not empty');
});

test('an empty database has nothing to dump, whatever its other schemas hold', async () => {
  await open(await newDatabase());
  await expect(dumpOf(await newDatabase())).rejects.toThrow('holds no Driftline store');
});
