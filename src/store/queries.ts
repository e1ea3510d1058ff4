import type { z } from 'zod';
import type { Database } from './tables.ts';

/** The queries on one part of the store, on the database itself or inside a transaction. */
export abstract class Queries {
  protected readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Transactions take turns on every driver, so what `work` reads cannot change before it writes. */
  protected atomically(work: (db: Database) => Promise<unknown>): Promise<unknown> {
    return this.db.isTransaction ? work(this.db) : this.db.transaction().execute(work);
  }

  /** Outdates every copy of a service, in any process. It is random, so that none is valid after a rollback. */
  protected async newEdition(service: string): Promise<void> {
    await this.db.updateTable('services').set({ edition: crypto.randomUUID() }).where('key', '=', service).execute();
  }
}

const KEYS_PER_QUERY = 200;

/** A statement takes only so many parameters. */
export async function inChunks<T>(keys: readonly string[], query: (chunk: string[]) => Promise<T[]>): Promise<T[]> {
  const rows: T[][] = [];
  for (let at = 0; at < keys.length; at += KEYS_PER_QUERY) rows.push(await query(keys.slice(at, at + KEYS_PER_QUERY)));
  return rows.flat();
}

export function parseBody<T>(schema: z.ZodType<T>): (row: { body: string }) => T {
  return ({ body }) => schema.parse(JSON.parse(body));
}
