import type { Kysely } from 'kysely';
import { own } from '../core/value/json.ts';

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
    /** Null in some rows of a store of format 5. */
    severity: string | null;
    /** When live was seen to take its present value, if that was after it opened. Null in a row of format 5. */
    moved_at: number | null;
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
  /** How far a service's or a state's history has been read, and what plans have reported. */
  bookmarks: { key: string; body: string };
  /** What a CDN can never change, such as a locked version. Any of it can be read again. */
  archive: { service: string; key: string; kept_at: number; body: string };
  /** What each service's latest scan read from its CDN, masked. */
  served: { service: string; hash: string; body: string };
  holds: { id: string; placed_at: number; ended_at: number | null; body: string };
  /** The pull requests that Driftline opened. */
  requests: { id: string; service: string; ended_at: number | null; body: string };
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

const PRIMARY_KEYS: Readonly<Record<Table, string[]>> = {
  snapshots: ['hash'],
  services: ['key'],
  states: ['name'],
  pushes: ['name'],
  observations: ['id'],
  episodes: ['id'],
  repairs: ['id'],
  audit: ['position'],
  events: ['service', 'id'],
  bookmarks: ['key'],
  archive: ['service', 'key'],
  served: ['service'],
  holds: ['id'],
  requests: ['id'],
  standby: ['service'],
  notices: ['channel', 'topic'],
  outbox: ['position'],
  reviews: ['id'],
  credentials: ['id'],
};

export const TABLES = Object.keys(PRIMARY_KEYS) as Table[];

export function keyOf(table: keyof Tables): string[] {
  return own(PRIMARY_KEYS, table) ?? ['key'];
}
