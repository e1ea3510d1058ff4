// A store as rows that any driver can take back.

import type { Dialect } from 'kysely';
import { Kysely, sql } from 'kysely';
import { Failure } from '../core/failure.ts';
import { isObject } from '../core/json.ts';
import { Bulletins } from './bulletins.ts';
import { formatOf, migrate, requireKnownFormat } from './migrations.ts';
import { type Database, TABLES, type Tables } from './tables.ts';

type Row = Record<string, string | number | null>;

export interface Batch {
  table: string;
  rows: Row[];
}

const BATCH_ROWS = 200;
/** PostgreSQL's code. SQLite says it only in words. */
const UNDEFINED_TABLE = '42P01';

/** Reads one consistent view, migrates nothing, and holds up no running dashboard. */
export async function dumpStore(
  dialect: Dialect,
  write: (format: number, batches: AsyncIterable<Batch>, bulletins: Bulletins) => Promise<void>,
): Promise<void> {
  const database = new Kysely<Tables>({ dialect });
  const view = database.transaction().setAccessMode('read only').setIsolationLevel('repeatable read');
  await view
    .execute(async (db) => {
      const format = await formatOf(db).catch(explainMissingStore);
      await write(format, batchesIn(db, format), new Bulletins(db, () => undefined));
    })
    .finally(() => database.destroy());
}

/** Listing the tables would be no test of this: on PostgreSQL it reads every schema, and those may be anyone's. */
function explainMissingStore(error: unknown): never {
  const isMissing = (isObject(error) && error.code === UNDEFINED_TABLE) || String(error).includes('no such table');
  throw isMissing ? new Failure('The database holds no Driftline store.') : error;
}

async function* batchesIn(db: Database, format: number): AsyncGenerator<Batch> {
  for (const [table, { key }] of tablesOf(format)) {
    const columns = sql.join(key.map((column) => sql.ref(column)));
    for (let last: Row | undefined; ; ) {
      const after = last ? sql`where (${columns}) > (${sql.join(key.map((column) => last?.[column]))})` : sql``;
      const { rows } =
        await sql<Row>`select * from ${sql.table(table)} ${after} order by ${columns} limit ${BATCH_ROWS}`.execute(db);
      if (rows.length > 0) yield { table, rows };
      if (rows.length < BATCH_ROWS) break;
      last = rows.at(-1);
    }
  }
}

/** All or nothing, and only into an empty store. `beforeCommit` can still call it off by throwing. */
export async function loadStore(
  dialect: Dialect,
  { format, batches }: { format: number; batches: AsyncIterable<Batch> },
  beforeCommit: (bulletins: Bulletins) => Promise<void>,
): Promise<void> {
  const database = new Kysely<Tables>({ dialect });
  const load = async (db: Database): Promise<void> => {
    requireKnownFormat(format, 'The backup');
    await migrate(db, format);
    // A store that was only opened is empty, but may be of a later format. Every migration so far only adds.
    for (const [table] of tablesOf(await formatOf(db))) {
      const { rows } = await sql`select 1 from ${sql.table(table)} limit 1`.execute(db);
      if (rows.length > 0)
        throw new Failure('The store is not empty, so nothing was restored. Choose an empty folder or database.');
    }
    const known = new Map(tablesOf(format));
    for await (const { table, rows } of batches) {
      if (!known.has(table)) throw new Failure('The backup is damaged: it has a table that its format does not.');
      const columns = Object.keys(rows[0] ?? {});
      const values = rows.map((row) => sql`(${sql.join(columns.map((column) => row[column] ?? null))})`);
      const names = sql.join(columns.map((column) => sql.id(column)));
      await sql`insert into ${sql.table(table)} (${names}) values ${sql.join(values)}`.execute(db);
    }
    await migrate(db);
    await db.deleteFrom('bulletins').execute();
    await beforeCommit(new Bulletins(db, () => undefined));
  };
  await database
    .transaction()
    .execute(load)
    .finally(() => database.destroy());
}

function tablesOf(format: number): [string, { key: string[] }][] {
  return Object.entries(TABLES).filter(([, { since }]) => since <= format);
}
