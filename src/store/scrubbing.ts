// Rewrites rows in place, to take secrets out of them. Nothing else changes the audit log.

import { SqliteAdapter, sql } from 'kysely';
import { readNote, saveNote } from './leader-status.ts';
import { Queries } from './queries.ts';
import { keyOf, TABLES, type Table } from './tables.ts';

const ROWS_AT_ONCE = 50;

/** A column of JSON, in all rows or in those that have one value in another column. */
export interface Cells {
  table: Table;
  column?: string;
  where?: readonly [column: string, value: string];
}

export class Scrubbing extends Queries {
  /** Whether this edition of the masking rule has been applied to all that is stored. No backup has this note. */
  async isDone(edition: string): Promise<boolean> {
    return (await readNote(this.db, 'scrubbed')) === edition;
  }

  async noteDone(edition: string): Promise<void> {
    await saveNote(this.db, 'scrubbed', edition);
  }

  /** Retired ones too. */
  async services(): Promise<string[]> {
    return (await this.db.selectFrom('services').select('key').execute()).map(({ key }) => key);
  }

  /** Answers with the number of rows that changed. They are not parsed here, since a damaged one can hold a secret. */
  async rewrite({ table, column = 'body', where }: Cells, rewrite: (text: string) => string): Promise<number> {
    const [from, cell, key] = [sql.table(table), sql.ref(column), sql.ref(keyOf(table).at(-1) ?? '')];
    const chosen = where ? sql`${sql.ref(where[0])} = ${where[1]}` : sql`1 = 1`;
    const { rows: keys } = await sql<{ id: unknown }>`select ${key} as id from ${from} where ${chosen}`.execute(
      this.db,
    );
    let changed = 0;
    for (let at = 0; at < keys.length; at += ROWS_AT_ONCE) {
      const ids = sql.join(keys.slice(at, at + ROWS_AT_ONCE).map(({ id }) => id));
      const batch = sql<{ id: unknown; old: string }>`
        select ${key} as id, ${cell} as old from ${from} where ${chosen} and ${key} in (${ids})`;
      for (const { id, old } of (await batch.execute(this.db)).rows) {
        const text = rewrite(old);
        if (text === old) continue;
        await sql`update ${from} set ${cell} = ${text} where ${chosen} and ${key} = ${id}`.execute(this.db);
        changed++;
      }
    }
    return changed;
  }

  /** Drops what a scan can read again, and outdates every copy of a service that a process has. */
  async dropCopies(): Promise<void> {
    await this.db.deleteFrom('archive').execute();
    await this.db.deleteFrom('served').execute();
    await this.db.updateTable('services').set({ edition: crypto.randomUUID() }).execute();
  }

  /** Writes the database's files anew, without what earlier rows left in them. No transaction may be open. */
  async compact(): Promise<void> {
    const statements =
      this.db.getExecutor().adapter instanceof SqliteAdapter
        ? [sql`vacuum`, sql`pragma wal_checkpoint(truncate)`]
        : TABLES.map((table) => sql`vacuum full ${sql.table(table)}`);
    for (const statement of statements) await statement.execute(this.db);
  }
}
