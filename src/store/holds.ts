import { Hold } from '../core/hold.ts';
import { parseBody, Queries } from './queries.ts';

export class Holds extends Queries {
  async save(hold: Hold): Promise<void> {
    const row = { ended_at: hold.endedAt ?? null, body: JSON.stringify(hold) };
    await this.db
      .insertInto('holds')
      .values({ id: hold.id, placed_at: hold.placedAt, ...row })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();
  }

  async get(id: string): Promise<Hold | undefined> {
    const row = await this.db.selectFrom('holds').select('body').where('id', '=', id).executeTakeFirst();
    return row && parseBody(Hold)(row);
  }

  /** Newest first. */
  async inForce(): Promise<Hold[]> {
    const rows = await this.db
      .selectFrom('holds')
      .select('body')
      .where('ended_at', 'is', null)
      .orderBy('placed_at', 'desc')
      .execute();
    return rows.map(parseBody(Hold));
  }

  /** The latest to end comes first. */
  async endedSince(at: number): Promise<Hold[]> {
    const rows = await this.db
      .selectFrom('holds')
      .select('body')
      .where('ended_at', '>=', at)
      .orderBy('ended_at', 'desc')
      .execute();
    return rows.map(parseBody(Hold));
  }
}
