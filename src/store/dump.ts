// A store as rows that any driver can take back.

import type { Dialect } from 'kysely';
import { Kysely, sql } from 'kysely';
import { Failure } from '../core/failure.ts';
import { isObject } from '../core/value/json.ts';
import { formatOf, migrate, migrateRows, requireKnownFormat, tablesIn } from './migrations.ts';
import { type Batch, rowsIn } from './rows.ts';
import { Store } from './store.ts';
import { type Database, TABLES, type Tables } from './tables.ts';

/** PostgreSQL's code. SQLite says it only in words. */
const UNDEFINED_TABLE = '42P01';

/** The parts of a store that can be read whatever its format. */
type Unmigrated = Pick<Store, 'keyCheck' | 'integrity'>;

/** Reads one consistent view, migrates nothing, and holds up no running dashboard. */
export async function dumpStore<T>(
  dialect: Dialect,
  write: (format: number, batches: AsyncIterable<Batch>, store: Unmigrated) => Promise<T>,
): Promise<T> {
  const database = new Kysely<Tables>({ dialect });
  try {
    const db = await database
      .startTransaction()
      .setAccessMode('read only')
      .setIsolationLevel('repeatable read')
      .execute();
    try {
      const format = await formatIfAny(db);
      if (!format) throw new Failure('The database holds no Driftline store.');
      return await write(format, batchesIn(db, format), Store.within(db));
    } finally {
      // SQLite refuses to commit once it has met a damaged page.
      await db.rollback().execute();
    }
  } finally {
    await database.destroy();
  }
}

/** It changes nothing. */
export async function holdsStore(dialect: Dialect): Promise<boolean> {
  const db = new Kysely<Tables>({ dialect });
  return (await formatIfAny(db).finally(() => db.destroy())) > 0;
}

/** Listing the tables would be no test of this: on PostgreSQL it reads every schema, and those may be anyone's. */
function formatIfAny(db: Database): Promise<number> {
  return formatOf(db).catch((error) => {
    if ((isObject(error) && error.code === UNDEFINED_TABLE) || String(error).includes('no such table')) return 0;
    throw error;
  });
}

async function* batchesIn(db: Database, format: number): AsyncGenerator<Batch> {
  for (const table of tablesIn(format)) yield* rowsIn(db, table);
}

/**
 * All or nothing, and only into an empty store. `beforeCommit` is told which tables the backup has only part of, and
 * can still call it off by throwing.
 */
export function loadStore<T>(
  dialect: Dialect,
  { format, batches }: { format: number; batches: AsyncIterable<Batch> },
  beforeCommit: (store: Store, incomplete: string[]) => Promise<T>,
): Promise<T> {
  const database = new Kysely<Tables>({ dialect });
  const load = async (db: Database): Promise<T> => {
    requireKnownFormat(format, 'The backup');
    await migrate(db);
    for (const table of TABLES) {
      const { rows } = await sql`select 1 from ${sql.table(table)} limit 1`.execute(db);
      if (rows.length > 0)
        throw new Failure('The store is not empty, so nothing was restored. Choose an empty folder or database.');
    }
    const known = new Set<string>(TABLES);
    const incomplete: string[] = [];
    for await (const { table, rows, isIncomplete } of batches) {
      if (!known.has(table))
        throw new Failure(`The backup is damaged: it has a table that its format, ${format}, does not.`);
      if (isIncomplete) incomplete.push(table);
      if (rows.length === 0) continue;
      const columns = Object.keys(rows[0] ?? {});
      const values = rows.map((row) => sql`(${sql.join(columns.map((column) => row[column] ?? null))})`);
      const names = sql.join(columns.map((column) => sql.id(column)));
      await sql`insert into ${sql.table(table)} (${names}) values ${sql.join(values)}`.execute(db);
    }
    await migrateRows(db, format);
    await db.deleteFrom('bulletins').execute();
    return beforeCommit(Store.within(db), incomplete);
  };
  return database
    .transaction()
    .execute(load)
    .finally(() => database.destroy());
}
