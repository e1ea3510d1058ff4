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
];

/** All or nothing, so that a crash part way leaves the store as it was. */
export async function migrate(database: Database): Promise<void> {
  await database.transaction().execute(async (db) => {
    await db.schema.createTable('store_version').ifNotExists().addColumn('version', 'integer', primary).execute();
    const applied = await db.selectFrom('store_version').select('version').execute();
    if (applied.length > MIGRATIONS.length) {
      throw new Failure(
        'The store was written by a newer release of Driftline. Upgrade, or choose another --data-dir.',
      );
    }
    for (const [index, migration] of MIGRATIONS.entries()) {
      if (index < applied.length) continue;
      await migration(db);
      await db
        .insertInto('store_version')
        .values({ version: index + 1 })
        .execute();
    }
  });
}
