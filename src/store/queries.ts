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
}

export function parseBody<T>(schema: z.ZodType<T>): (row: { body: string }) => T {
  return ({ body }) => schema.parse(JSON.parse(body));
}
