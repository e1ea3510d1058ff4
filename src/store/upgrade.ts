// The states that a store of format 5 watched. They can hold resources of types that its release did not read.

import { sql } from 'kysely';
import { z } from 'zod';
import { parseBody, Queries } from './queries.ts';
import type { Database } from './tables.ts';

const PREFIX = 'upgrade ';

const Note = z.object({ seenAt: z.number().optional() });

/** Call it once the store has its rows of format 5. */
export async function noteUpgrade(db: Database): Promise<void> {
  await sql`insert into bookmarks (key, body) select ${sql.lit(PREFIX)} || name, '{}' from states`.execute(db);
}

export class Upgrade extends Queries {
  /** When a state first showed such a resource, which is `now` the first time. Undefined for any other state. */
  async firstSeenAt(state: string, now: number): Promise<number | undefined> {
    const key = PREFIX + state;
    const rows = await this.db.selectFrom('bookmarks').selectAll().where('key', '=', key).execute();
    const [note] = this.parsed('bookmarks', rows, parseBody(Note));
    if (!note || note.seenAt !== undefined) return note?.seenAt;
    const body = JSON.stringify({ seenAt: now });
    await this.db.updateTable('bookmarks').set({ body }).where('key', '=', key).execute();
    return now;
  }
}
