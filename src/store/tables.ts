import type { Kysely } from 'kysely';

// Columns are text, numbers or null, which every driver can bind. Whatever no query filters on is JSON in `body`.
export interface Tables {
  store_version: { version: number };
  /** Service reports by content hash, so that a quiet scan adds nothing. */
  snapshots: { hash: string; service: string; body: string };
  services: {
    key: string;
    snapshot: string;
    observation: string;
    /** Every path that has ever been masked, by resource key. */
    secret_paths: string;
    checked_at: number;
    last_good_at: number | null;
    retired_at: number | null;
    /** Replaced whenever its report, episodes or observations change in more than how recently they were seen. */
    edition: string | null;
  };
  states: {
    name: string;
    source: string;
    digest: string;
    serial: number | null;
    lineage: string | null;
    /** The services that it holds or held. Null in a row from before format 6. */
    holdings: string | null;
  };
  pushes: { name: string; pushed_at: number; body: string };
  observations: {
    id: string;
    service: string;
    snapshot: string;
    health: string;
    served: string | null;
    is_reconstructed: number | null;
    started_at: number;
    ended_at: number;
  };
  episodes: {
    id: string;
    service: string;
    opened_at: number;
    ended_at: number | null;
    /** Null in a row from before format 5. */
    severity: string | null;
    body: string;
  };
  repairs: {
    id: string;
    service: string;
    status: string;
    confirmed_at: number | null;
    ended_at: number | null;
    body: string;
  };
  events: { service: string; id: string; at: number; body: string };
  /** How far a service's or a state's history has been read. */
  bookmarks: { key: string; body: string };
  /** What a CDN can never change, such as a locked version. Any of it can be read again. */
  archive: { service: string; key: string; kept_at: number; body: string };
  holds: { id: string; placed_at: number; ended_at: number | null; body: string };
  standby: { service: string; body: string };
  /** What each channel was last told about each topic. */
  notices: { channel: string; topic: string; body: string };
  outbox: { position: number; channel: string; due_at: number; ended_at: number | null; body: string };
  reviews: { id: string; received_at: number; summary: string; body: string };
  credentials: { id: string; hash: string; expires_at: number; body: string };
  bulletins: { key: string; hash: string; body: string };
  audit: { position: number; at: number; service: string; body: string };
}

export type Database = Kysely<Tables>;

/** The tables that hold what a backup keeps. */
export type Table = Exclude<keyof Tables, 'store_version' | 'bulletins'>;

/** Each one's primary key, and the format that brought it. */
export const TABLES: Readonly<Record<Table, { key: string[]; since: number }>> = {
  snapshots: { key: ['hash'], since: 1 },
  services: { key: ['key'], since: 1 },
  states: { key: ['name'], since: 1 },
  pushes: { key: ['name'], since: 1 },
  observations: { key: ['id'], since: 1 },
  episodes: { key: ['id'], since: 1 },
  repairs: { key: ['id'], since: 1 },
  audit: { key: ['position'], since: 1 },
  events: { key: ['service', 'id'], since: 2 },
  bookmarks: { key: ['key'], since: 2 },
  archive: { key: ['service', 'key'], since: 2 },
  holds: { key: ['id'], since: 2 },
  standby: { key: ['service'], since: 2 },
  notices: { key: ['channel', 'topic'], since: 2 },
  outbox: { key: ['position'], since: 2 },
  reviews: { key: ['id'], since: 3 },
  credentials: { key: ['id'], since: 4 },
};
