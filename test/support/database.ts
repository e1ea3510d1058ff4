// Tests use SQLite. The integration tests run some of them again, and provide a PostgreSQL server for that.
import { inject, onTestFinished } from 'vitest';
import { libsqlDialect } from '../../src/store/drivers/libsql.ts';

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
