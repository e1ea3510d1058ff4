import type { z } from 'zod';
import type { Database } from './tables.ts';

/** The queries on one part of the store, on the database itself or inside a transaction. */
export abstract class Queries {
  protected readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }
}

export function parseBody<T>(schema: z.ZodType<T>): (row: { body: string }) => T {
  return ({ body }) => schema.parse(JSON.parse(body));
}
