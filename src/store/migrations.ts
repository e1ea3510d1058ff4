import { type ColumnDefinitionBuilder, sql } from 'kysely';
import { Failure } from '../core/failure.ts';
import type { Database } from './tables.ts';

type Migration = (db: Database) => Promise<void>;

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const primary = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();

/** A store's version is how many of these it has had. A released migration never changes. */
const MIGRATIONS: readonly Migration[] = [
  async ({ schema }) => {
    const statements = [
      schema
        .createTable('snapshots')
        .addColumn('hash', 'text', primary)
        .addColumn('service', 'text', required)
        .addColumn('body', 'text', required),
      schema
        .createTable('services')
        .addColumn('key', 'text', primary)
        .addColumn('snapshot', 'text', required)
        .addColumn('observation', 'text', required)
        .addColumn('secret_paths', 'text', required)
        .addColumn('checked_at', 'bigint', required)
        .addColumn('last_good_at', 'bigint')
        .addColumn('retired_at', 'bigint'),
      schema
        .createTable('states')
        .addColumn('name', 'text', primary)
        .addColumn('source', 'text', required)
        .addColumn('digest', 'text', required)
        .addColumn('serial', 'bigint')
        .addColumn('lineage', 'text'),
      schema
        .createTable('pushes')
        .addColumn('name', 'text', primary)
        .addColumn('pushed_at', 'bigint', required)
        .addColumn('body', 'text', required),
      schema
        .createTable('observations')
        .addColumn('id', 'text', primary)
        .addColumn('service', 'text', required)
        .addColumn('snapshot', 'text', required)
        .addColumn('health', 'text', required)
        .addColumn('served', 'text')
        .addColumn('started_at', 'bigint', required)
        .addColumn('ended_at', 'bigint', required),
      schema
        .createTable('episodes')
        .addColumn('id', 'text', primary)
        .addColumn('service', 'text', required)
        .addColumn('opened_at', 'bigint', required)
        .addColumn('ended_at', 'bigint')
        .addColumn('body', 'text', required),
      schema
        .createTable('repairs')
        .addColumn('id', 'text', primary)
        .addColumn('service', 'text', required)
        .addColumn('status', 'text', required)
        .addColumn('confirmed_at', 'bigint')
        .addColumn('ended_at', 'bigint')
        .addColumn('body', 'text', required),
      schema
        .createTable('audit')
        .addColumn('position', 'bigint', primary)
        .addColumn('at', 'bigint', required)
        .addColumn('service', 'text', required)
        .addColumn('body', 'text', required),
      schema.createIndex('snapshots_by_service').on('snapshots').column('service'),
      schema.createIndex('observations_by_service').on('observations').columns(['service', 'ended_at']),
      schema.createIndex('episodes_by_service').on('episodes').columns(['service', 'ended_at']),
      schema.createIndex('repairs_by_service').on('repairs').columns(['service', 'ended_at']),
      schema
        .createIndex('one_running_repair')
        .unique()
        .on('repairs')
        .column('service')
        .where(sql.ref('status'), '=', 'running'),
      schema.createIndex('audit_by_service').on('audit').columns(['service', 'position']),
    ];
    for (const statement of statements) await statement.execute();
  },
  async ({ schema }) => {
    const statements = [
      schema.alterTable('observations').addColumn('is_reconstructed', 'integer'),
      schema
        .createTable('events')
        .addColumn('service', 'text', required)
        .addColumn('id', 'text', required)
        .addColumn('at', 'bigint', required)
        .addColumn('body', 'text', required)
        .addPrimaryKeyConstraint('events_key', ['service', 'id']),
      schema.createTable('bookmarks').addColumn('key', 'text', primary).addColumn('body', 'text', required),
      schema
        .createTable('archive')
        .addColumn('service', 'text', required)
        .addColumn('key', 'text', required)
        .addColumn('kept_at', 'bigint', required)
        .addColumn('body', 'text', required)
        .addPrimaryKeyConstraint('archive_key', ['service', 'key']),
      schema
        .createTable('holds')
        .addColumn('id', 'text', primary)
        .addColumn('placed_at', 'bigint', required)
        .addColumn('ended_at', 'bigint')
        .addColumn('body', 'text', required),
      schema.createTable('standby').addColumn('service', 'text', primary).addColumn('body', 'text', required),
      schema
        .createTable('notices')
        .addColumn('channel', 'text', required)
        .addColumn('topic', 'text', required)
        .addColumn('body', 'text', required)
        .addPrimaryKeyConstraint('notices_key', ['channel', 'topic']),
      schema
        .createTable('outbox')
        .addColumn('position', 'bigint', primary)
        .addColumn('channel', 'text', required)
        .addColumn('due_at', 'bigint', required)
        .addColumn('ended_at', 'bigint')
        .addColumn('body', 'text', required),
      schema.createIndex('events_by_time').on('events').columns(['service', 'at']),
      schema.createIndex('outbox_by_channel').on('outbox').columns(['channel', 'ended_at']),
    ];
    for (const statement of statements) await statement.execute();
  },
  async ({ schema }) => {
    await schema
      .createTable('reviews')
      .addColumn('id', 'text', primary)
      .addColumn('received_at', 'bigint', required)
      .addColumn('summary', 'text', required)
      .addColumn('body', 'text', required)
      .execute();
  },
  async ({ schema }) => {
    const statements = [
      schema
        .createTable('credentials')
        .addColumn('id', 'text', primary)
        .addColumn('hash', 'text', (column) => column.notNull().unique())
        .addColumn('expires_at', 'bigint', required)
        .addColumn('body', 'text', required),
      schema
        .createTable('bulletins')
        .addColumn('key', 'text', primary)
        .addColumn('hash', 'text', required)
        .addColumn('body', 'text', required),
      schema.createIndex('repairs_by_status').on('repairs').column('status'),
      schema.createIndex('observations_by_end').on('observations').column('ended_at'),
      schema.createIndex('episodes_by_end').on('episodes').column('ended_at'),
    ];
    for (const statement of statements) await statement.execute();
  },
  async ({ schema }) => {
    await schema.alterTable('services').addColumn('edition', 'text').execute();
    await schema.alterTable('episodes').addColumn('severity', 'text').execute();
  },
  async ({ schema }) => {
    await schema.alterTable('states').addColumn('holdings', 'text').execute();
  },
];

export const FORMAT = MIGRATIONS.length;

export function requireKnownFormat(format: number, what: string): void {
  if (format > FORMAT)
    throw new Failure(
      `${what} was written by a newer release of Driftline, and was not touched: it has format ${format}, and this release reads up to ${FORMAT}. Upgrade to open it.`,
    );
}

/** Call it in a transaction, so that a crash part way leaves the store as it was. */
export async function migrate(db: Database, upTo = FORMAT): Promise<void> {
  await db.schema.createTable('store_version').ifNotExists().addColumn('version', 'integer', primary).execute();
  const applied = await formatOf(db);
  for (const [index, migration] of MIGRATIONS.slice(applied, upTo).entries()) {
    await migration(db);
    await db
      .insertInto('store_version')
      .values({ version: applied + index + 1 })
      .execute();
  }
}

/** Refuses a store from a newer release. */
export async function formatOf(db: Database): Promise<number> {
  const { length } = await db.selectFrom('store_version').select('version').execute();
  requireKnownFormat(length, 'The store');
  return length;
}
