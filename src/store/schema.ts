// What a new store is given. A change here also needs its step in migrations.ts, for the stores that exist.

import { type CreateTableBuilder, sql } from 'kysely';
import { type Database, keyOf, type Tables } from './tables.ts';

type Created = Exclude<keyof Tables, 'store_version'>;

const KEY = 'text not null primary key';
const POSITION = 'bigint not null primary key';
const TEXT = 'text not null';
const TIME = 'bigint not null';

const COLUMNS: { [T in Created]: Record<keyof Tables[T], string> } = {
  snapshots: { hash: KEY, service: TEXT, body: TEXT },
  services: {
    key: KEY,
    snapshot: TEXT,
    observation: TEXT,
    secret_paths: TEXT,
    checked_at: TIME,
    last_good_at: 'bigint',
    retired_at: 'bigint',
    edition: 'text',
  },
  states: { name: KEY, source: TEXT, digest: TEXT, serial: 'bigint', lineage: 'text', holdings: 'text' },
  pushes: { name: KEY, pushed_at: TIME, body: TEXT },
  observations: {
    id: KEY,
    service: TEXT,
    snapshot: TEXT,
    health: TEXT,
    served: 'text',
    started_at: TIME,
    ended_at: TIME,
    is_reconstructed: 'integer',
  },
  episodes: {
    id: KEY,
    service: TEXT,
    opened_at: TIME,
    ended_at: 'bigint',
    body: TEXT,
    severity: 'text',
    moved_at: 'bigint',
  },
  repairs: { id: KEY, service: TEXT, status: TEXT, confirmed_at: 'bigint', ended_at: 'bigint', body: TEXT },
  audit: { position: POSITION, at: TIME, service: TEXT, body: TEXT },
  events: { service: TEXT, id: TEXT, at: TIME, body: TEXT },
  bookmarks: { key: KEY, body: TEXT },
  archive: { service: TEXT, key: TEXT, kept_at: TIME, body: TEXT },
  served: { service: KEY, hash: TEXT, body: TEXT },
  holds: { id: KEY, placed_at: TIME, ended_at: 'bigint', body: TEXT },
  requests: { id: KEY, service: TEXT, ended_at: 'bigint', body: TEXT },
  standby: { service: KEY, body: TEXT },
  notices: { channel: TEXT, topic: TEXT, body: TEXT },
  outbox: { position: POSITION, channel: TEXT, due_at: TIME, ended_at: 'bigint', body: TEXT },
  reviews: { id: KEY, received_at: TIME, summary: TEXT, body: TEXT },
  credentials: { id: KEY, hash: 'text not null unique', expires_at: TIME, body: TEXT },
  bulletins: { key: KEY, hash: TEXT, body: TEXT },
};

const INDEXES: Record<string, [table: keyof Tables, ...columns: string[]]> = {
  snapshots_by_service: ['snapshots', 'service'],
  observations_by_service: ['observations', 'service', 'ended_at'],
  observations_by_end: ['observations', 'ended_at'],
  episodes_by_service: ['episodes', 'service', 'ended_at'],
  episodes_by_end: ['episodes', 'ended_at'],
  repairs_by_service: ['repairs', 'service', 'ended_at'],
  repairs_by_status: ['repairs', 'status'],
  audit_by_service: ['audit', 'service', 'position'],
  events_by_time: ['events', 'service', 'at'],
  outbox_by_channel: ['outbox', 'channel', 'ended_at'],
  events_of_fleet: ['events', 'at', 'service'],
  episodes_by_start: ['episodes', 'opened_at', 'service'],
  episodes_by_move: ['episodes', 'moved_at', 'service'],
  repairs_by_start: ['repairs', 'confirmed_at', 'service'],
};

export async function createSchema({ schema }: Database): Promise<void> {
  for (const table of Object.keys(COLUMNS) as Created[]) {
    const key = keyOf(table);
    let create = schema.createTable(table) as CreateTableBuilder<string, string>;
    for (const [column, type] of Object.entries(COLUMNS[table])) create = create.addColumn(column, sql.raw(type));
    await (key.length > 1 ? create.addPrimaryKeyConstraint(`${table}_key`, key) : create).execute();
  }
  for (const [name, [table, ...columns]] of Object.entries(INDEXES))
    await schema.createIndex(name).on(table).columns(columns).execute();
  const oneRunning = schema.createIndex('one_running_repair').unique().on('repairs').column('service');
  await oneRunning.where(sql.ref('status'), '=', 'running').execute();
}
