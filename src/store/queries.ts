import type { z } from 'zod';
import { DamagedRow, type OnDamaged } from './damage.ts';
import type { Database, Tables } from './tables.ts';

/** The queries on one part of the store, on the database itself or inside a transaction. */
export abstract class Queries {
  protected readonly db: Database;
  readonly #onDamaged: OnDamaged;

  constructor(db: Database, onDamaged: OnDamaged) {
    this.db = db;
    this.#onDamaged = onDamaged;
  }

  /** Every row is parsed here. Select its key too, to name it by, and any `ended_at`, which tells if it is essential. */
  protected parsed<Row extends object, T>(table: keyof Tables, rows: readonly Row[], parse: (row: Row) => T): T[] {
    return rows.flatMap((row) => {
      try {
        return [parse(row)];
      } catch {
        const damage = new DamagedRow(table, row);
        if (damage.loss) throw damage;
        this.#onDamaged(damage);
        return [];
      }
    });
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

export const KEYS_PER_QUERY = 200;

/** A statement takes only so many parameters. */
export async function inChunks<T>(keys: readonly string[], query: (chunk: string[]) => Promise<T[]>): Promise<T[]> {
  const rows: T[][] = [];
  for (let at = 0; at < keys.length; at += KEYS_PER_QUERY) rows.push(await query(keys.slice(at, at + KEYS_PER_QUERY)));
  return rows.flat();
}

export function parseBody<T>(schema: z.ZodType<T>): (row: { body: string }) => T {
  return ({ body }) => schema.parse(JSON.parse(body));
}
