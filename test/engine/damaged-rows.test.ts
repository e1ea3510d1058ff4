import { join } from 'node:path';
import { Kysely, sql } from 'kysely';
import { expect, inject, onTestFinished, test } from 'vitest';
import { Store } from '../../src/store/store.ts';
import { newDatabase } from '../support/database.ts';
import { temporaryFolder } from '../support/files.ts';
import { createWorld } from '../support/world.ts';

/** A service with a repair behind it and a held difference, and a way to run SQL behind the store's back. */
async function usedWorld() {
  const connect = await newDatabase(join(temporaryFolder(), 'store.db'));
  const world = await createWorld({ database: connect() });
  await world.scan();
  world.account.deactivate('shop');
  await world.scan();
  await world.confirm(await world.prepare('activate'));
  world.account.change('shop', { settings: { default_ttl: 60 } });
  await world.scan();
  await world.engine.history.catchUp();
  const hold = { service: 'shop', path: ['default_ttl'], reason: 'Load test', until: 'change' };
  await world.engine.holds.place(hold, 'ana');

  const named = [];
  const store = await Store.open(connect(), undefined, ({ row }) => named.push(row));
  const db = new Kysely({ dialect: connect() });
  onTestFinished(() => Promise.all([world.store.close(), store.close(), db.destroy()]));
  world.restart({ store });
  return Object.assign(world, { named, opened: store, run: (statement) => sql.raw(statement).execute(db) });
}

test.each([
  ['events', ''],
  ['bookmarks', ''],
  ['archive', ''],
  ['audit', ''],
  ['episodes', 'where ended_at is not null'],
  ['repairs', ''],
])('damaged history in %s is named once, and scans go on', async (table, where) => {
  const world = await usedWorld();
  await world.run(`update ${table} set body = '{"cut' ${where}`);
  await world.scan();
  await world.engine.history.catchUp();
  await world.auditActions();
  expect(await world.scan()).toMatchObject({ paths: ['changed default_ttl'], holds: [{ reason: 'Load test' }] });
  expect(world.named[0]).toMatch(new RegExp(`^${table} \\((?!.*undefined)`));
  expect(new Set(world.named).size).toBe(world.named.length);
});

test('a replica finds no damage in what a store notes about itself', async () => {
  const world = await usedWorld();
  await world.opened.keyCheck.adopt(new Uint8Array(32));
  await world.opened.scrubbing.noteDone('1');
  await world.engine.leaderStatus.read();
  expect(world.named).toEqual([]);
});

test('a damaged audit entry shows as one', async () => {
  const world = await usedWorld();
  const [, ...rest] = await world.auditActions();
  await world.run(`update audit set body = '[]' where position = 1`);
  expect(await world.auditActions()).toEqual(['store.damaged', ...rest]);
});

test('a damaged snapshot is written anew when the service looks like that again', async () => {
  const world = await usedWorld();
  await world.run(`update snapshots set body = '' where hash not in (select snapshot from services)`);
  await world.engine.holds.release((await world.store.holds.inForce())[0].id, {}, 'ana');
  expect((await world.scan()).paths).toEqual(['changed default_ttl']);
});

test.each([
  [`update holds set body = '{"cut'`, /holds \(id [\da-f-]{36}\)/],
  [`update holds set body = '{}'`, /holds \(id /],
  [`update episodes set body = '' where ended_at is null`, /episodes \(id /],
  [`update repairs set body = '', status = 'running', ended_at = null`, /repairs \(id /],
  [`update snapshots set body = 'null'`, /services \(key fastly:shop\)/],
  ['delete from snapshots', /services \(key fastly:shop\)/],
  [`insert into pushes values ('ci', 1, '{')`, /pushes \(name ci\)/],
  [`insert into standby values ('fastly:shop', '{')`, /standby \(service fastly:shop\)/],
])('after `%s` no repair can be prepared, and the row is named', async (statement, row) => {
  const world = await usedWorld();
  await world.run(statement);
  await expect(world.prepare('restore')).rejects.toThrow(row);
});

test.skipIf(inject('postgres'))('a byte that is not UTF-8 is damage, and no crash', async () => {
  const world = await usedWorld();
  await world.run(`update holds set body = replace(body, 'Load', cast(x'ff' as text))`);
  await expect(world.scan()).rejects.toThrow(/damaged row: holds/);
});
