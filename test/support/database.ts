// Tests use SQLite. The integration tests run some of them again, and provide a PostgreSQL server for that.
import Libsql from 'libsql';
import { inject, onTestFinished } from 'vitest';
import { libsqlDialect } from '../../src/store/drivers/libsql.ts';
import { sqliteDialect } from '../../src/store/drivers/sqlite-dialect.ts';

const SERVER = inject('postgres');

/** Gives a way to open one new, empty database, as often as is needed. */
export async function newDatabase(file = ':memory:') {
  const url = await newDatabaseUrl();
  if (!url) return () => libsqlDialect(file);
  const { postgresDialect } = await import('../../src/store/drivers/postgres.ts');
  return () => postgresDialect(url);
}

/** Undefined where the tests use SQLite. */
export async function newDatabaseUrl() {
  if (!SERVER) return undefined;
  const { openPool } = await import('../../src/store/drivers/postgres.ts');
  const schema = `test_${crypto.randomUUID().replaceAll('-', '')}`;
  const pool = openPool(SERVER, 1);
  await pool.query(`create schema ${schema}`);
  onTestFinished(() => pool.query(`drop schema ${schema} cascade`).finally(() => pool.end()));
  return `${SERVER}?options=${encodeURIComponent(`-c search_path=${schema}`)}`;
}

/** While `isFull`, every write meets SQLite's own error for a database that cannot grow. */
export function fillableDisk() {
  const [database, cramped] = [new Libsql(':memory:'), new Libsql(':memory:')];
  cramped.exec('create table filler (bytes); pragma max_page_count = 2');
  const dialect = sqliteDialect({
    query: (sql, parameters) => database.prepare(sql).all(parameters),
    execute(sql, parameters) {
      if (disk.isFull && /^(insert|update)/.test(sql)) cramped.exec('insert into filler values (zeroblob(99999))');
      return database.prepare(sql).run(parameters).changes;
    },
    close: () => database.close(),
  });
  const disk = { isFull: false, dialect };
  return disk;
}
