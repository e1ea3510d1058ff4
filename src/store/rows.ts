// Reads a table whole and unparsed, a batch at a time.

import { type RawBuilder, sql } from 'kysely';
import { DamagedFile } from './damage.ts';
import { type Database, keyOf, type Table } from './tables.ts';

export type Row = Record<string, string | number | null>;

export interface Batch {
  table: string;
  rows: Row[];
  /** The table may have had more rows, which could not be read. */
  isIncomplete?: boolean;
}

const BATCH_ROWS = 200;
/** With no way to tell a table's last row, it is taken to end after this many in a row that cannot be read. */
const MOST_UNREADABLE = 20_000;

export async function* rowsIn(db: Database, table: Table): AsyncGenerator<Batch> {
  const key = keyOf(table);
  const columns = sql.join(key.map((column) => sql.ref(column)));
  let unread = sql`1 = 1`;
  for (;;) {
    const query = sql<Row>`select * from ${sql.table(table)} where ${unread} order by ${columns} limit ${BATCH_ROWS}`;
    const rows = await unlessDamaged(db, query);
    if (!rows) return yield* salvage(db, table, unread);
    if (rows.length > 0) yield { table, rows };
    if (rows.length < BATCH_ROWS) return;
    unread = sql`(${columns}) > (${sql.join(key.map((column) => rows.at(-1)?.[column]))})`;
  }
}

/** Asks SQLite for each row by its number, so that a damaged page costs only the rows on it. */
async function* salvage(db: Database, table: Table, unread: RawBuilder<unknown>): AsyncGenerator<Batch> {
  const from = sql`from ${sql.table(table)} not indexed`;
  const highest = await unlessDamaged(db, sql<{ last: number | null }>`select max(rowid) as last ${from}`);
  let last = highest ? (highest[0]?.last ?? 0) : MOST_UNREADABLE;
  let isIncomplete = !highest;
  for (let rowid = 1; rowid <= last; rowid++) {
    const rows = await unlessDamaged(db, sql<Row>`select * ${from} where rowid = ${rowid} and ${unread}`);
    isIncomplete ||= !rows;
    if (rows?.length) yield { table, rows };
    if (rows?.length && !highest) last = rowid + MOST_UNREADABLE;
  }
  if (isIncomplete) yield { table, rows: [], isIncomplete };
}

async function unlessDamaged<T>(db: Database, query: RawBuilder<T>): Promise<T[] | undefined> {
  try {
    return (await query.execute(db)).rows;
  } catch (error) {
    if (error instanceof DamagedFile) return undefined;
    throw error;
  }
}
