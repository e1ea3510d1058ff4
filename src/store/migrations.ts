import { Failure } from '../core/failure.ts';
import { createSchema } from './schema.ts';
import { type Database, TABLES, type Table } from './tables.ts';
import { noteUpgrade } from './upgrade.ts';

/** That of the first release. */
const OLDEST_FORMAT = 5;

/**
 * Each takes a store to the next format, and never changes once it is released. So far they only add, and so an older
 * backup's rows go straight into a new store.
 */
const MIGRATIONS: readonly ((db: Database) => Promise<void>)[] = [
  async ({ schema }) => {
    await schema.alterTable('states').addColumn('holdings', 'text').execute();
    await schema.alterTable('episodes').addColumn('moved_at', 'bigint').execute();
    await schema.createIndex('events_of_fleet').on('events').columns(['at', 'service']).execute();
    await schema.createIndex('episodes_by_start').on('episodes').columns(['opened_at', 'service']).execute();
    await schema.createIndex('episodes_by_move').on('episodes').columns(['moved_at', 'service']).execute();
    await schema.createIndex('repairs_by_start').on('repairs').columns(['confirmed_at', 'service']).execute();
    await schema
      .createTable('served')
      .addColumn('service', 'text', (column) => column.notNull().primaryKey())
      .addColumn('hash', 'text', (column) => column.notNull())
      .addColumn('body', 'text', (column) => column.notNull())
      .execute();
    await schema
      .createTable('requests')
      .addColumn('id', 'text', (column) => column.notNull().primaryKey())
      .addColumn('service', 'text', (column) => column.notNull())
      .addColumn('ended_at', 'bigint')
      .addColumn('body', 'text', (column) => column.notNull())
      .execute();
  },
];

export const FORMAT = OLDEST_FORMAT + MIGRATIONS.length;

const SINCE_FORMAT: Partial<Record<Table, number>> = { served: 6, requests: 6 };

/** A store is backed up as it is, so it may lack the newer tables. */
export function tablesIn(format: number): Table[] {
  return TABLES.filter((table) => (SINCE_FORMAT[table] ?? 0) <= format);
}

export function requireKnownFormat(format: number, what: string): void {
  if (format > FORMAT)
    throw new Failure(
      `${what} was written by a newer release of Driftline, and was not touched: it has format ${format}, and this release reads up to ${FORMAT}. Upgrade to open it.`,
    );
  if (format < OLDEST_FORMAT)
    throw new Failure(
      `${what} was written before Driftline's first release, and was not touched: it has format ${format}, and this release reads ${OLDEST_FORMAT} to ${FORMAT}. Start with an empty folder or database.`,
    );
}

/** Creates a store or brings it up to date. Call it in a transaction, so that a crash leaves the store as it was. */
export async function migrate(db: Database): Promise<void> {
  await db.schema
    .createTable('store_version')
    .ifNotExists()
    .addColumn('version', 'integer', (column) => column.notNull().primaryKey())
    .execute();
  const format = await formatOf(db);
  if (format === 0) await createSchema(db);
  else for (const migration of MIGRATIONS.slice(format - OLDEST_FORMAT)) await migration(db);
  await migrateRows(db, format);
  for (let version = format + 1; version <= FORMAT; version++)
    await db.insertInto('store_version').values({ version }).execute();
}

/** Call it once the store has the rows that were written in `format`, be they its own or a backup's. */
export async function migrateRows(db: Database, format: number): Promise<void> {
  if (format === OLDEST_FORMAT) await noteUpgrade(db);
}

/** Every release counts the rows. It is 0 for an empty database, and a format that cannot be read is refused. */
export async function formatOf(db: Database): Promise<number> {
  const { length } = await db.selectFrom('store_version').select('version').execute();
  if (length > 0) requireKnownFormat(length, 'The store');
  return length;
}
