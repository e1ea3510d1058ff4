import { SqliteAdapter, sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { createMask } from '../../src/core/secrets/mask.ts';
import { scrubOlderStore } from '../../src/engine/scrub/older-store.ts';
import { PROVIDERS } from '../../src/providers/registry.ts';
import { dumpStore, loadStore } from '../../src/store/dump.ts';
import { Store } from '../../src/store/store.ts';
import { emptyDatabase, on, storeOfFormat5 } from '../support/format-5.ts';
import { createWorld } from '../support/world.ts';

async function schemaOf(connect) {
  await (await Store.open(connect())).close();
  return on(connect, async (db) => {
    const isSqlite = db.getExecutor().adapter instanceof SqliteAdapter;
    const query = isSqlite
      ? sql`select name, sql as definition from sqlite_master order by name`
      : sql`select table_name as name, concat_ws(' ', ordinal_position, column_name, data_type, is_nullable) as definition
            from information_schema.columns where table_schema = current_schema()
            union all
            select indexname, replace(indexdef, schemaname, '') from pg_indexes where schemaname = current_schema()
            order by name, definition`;
    return [...(await query.execute(db)).rows, ...(await db.selectFrom('store_version').selectAll().execute())];
  });
}

async function worldOn(connect) {
  const world = await createWorld({ database: connect() });
  onTestFinished(() => world.engine.stop().then(() => world.store.close()));
  await scrubOlderStore(world.store, { providers: PROVIDERS, mask: createMask(new Uint8Array(32)), now: 0 });
  world.account.change('shop', { settings: { default_ttl: 60 } });
  world.clock.advance(150_000);
  return world;
}

test('a store of format 5 opens whole, and its open episode goes on', async () => {
  const world = await worldOn(await storeOfFormat5());
  const before = await world.view();
  expect(before).toMatchObject({ paths: ['changed default_ttl'], repairs: [{ status: 'succeeded' }] });
  expect(before.outcomes.toSorted()).toEqual(['open', 'repaired']);
  expect(before.observations.map(({ health }) => health)).toEqual(
    expect.arrayContaining(['in-sync', 'down', 'drifted']),
  );
  expect(await world.auditActions()).toContain('repair.succeeded');
  expect((await world.scan()).episodes.map(({ id }) => id)).toEqual(before.episodes.map(({ id }) => id));
});

test('a store of format 5 keeps its holds, standby, events and pushed states', async () => {
  const world = await worldOn(await storeOfFormat5());
  const { holds, standby, events, report } = await world.scan();
  expect(holds).toMatchObject([{ reason: 'Load test' }]);
  expect(report.held).toHaveLength(1);
  expect(standby).toMatchObject({ reason: 'Idle half' });
  expect(events.map(({ kind }) => kind)).toContain('deactivation');
  expect((await world.engine.views.fleet()).stateNames).toContain('empty.tfstate');
});

test('a store of format 5 keeps its reviews, and its tokens still work', async () => {
  const { engine } = await worldOn(await storeOfFormat5());
  const [{ id }] = (await engine.reviews.list()).reviews;
  expect(await engine.reviews.get(id)).toMatchObject({ name: 'destroy.json', verdict: 'hazards' });
  const token = 'dl_ced6266857caa1487dbc51e8c6e19785a4668f775c4fa4552cac3843939a2447';
  expect(await engine.access.find(token)).toMatchObject({ name: 'grafana (token)', grant: { role: 'viewer' } });
});

test('a new store has the same schema as one that was migrated', async () => {
  const fresh = await schemaOf(await emptyDatabase());
  expect(fresh).toContainEqual({ name: 'one_running_repair', definition: expect.stringMatching(/unique/i) });
  expect(fresh).toEqual(await schemaOf(await storeOfFormat5()));
});

test('a backup of format 5 is restored into a new store', async () => {
  const [old, restored] = [await storeOfFormat5(), await emptyDatabase()];
  await dumpStore(old(), (format, batches) => loadStore(restored(), { format, batches }, async () => undefined));
  expect(await (await worldOn(restored)).scan()).toMatchObject({ holds: [{ reason: 'Load test' }], repairs: [{}] });
});

test('a store or a backup from before format 5 is refused untouched', async () => {
  const old = await storeOfFormat5();
  await on(old, (db) => db.deleteFrom('store_version').where('version', '=', 5).execute());
  const refusal = /before Driftline's first release.*format 4/;
  await expect(Store.open(old())).rejects.toThrow(refusal);
  expect(await on(old, (db) => db.selectFrom('store_version').selectAll().execute())).toHaveLength(4);
  await expect(loadStore((await emptyDatabase())(), { format: 4, batches: [] })).rejects.toThrow(refusal);
});
