import { Hold } from '../core/episode/hold.ts';
import { parseBody, Queries } from './queries.ts';

export class HoldRows extends Queries {
  async save(hold: Hold): Promise<void> {
    const row = { ended_at: hold.endedAt ?? null, body: JSON.stringify(hold) };
    await this.db
      .insertInto('holds')
      .values({ id: hold.id, placed_at: hold.placedAt, ...row })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();
  }

  async get(id: string): Promise<Hold | undefined> {
    const rows = await this.db.selectFrom('holds').selectAll().where('id', '=', id).execute();
    return this.parsed('holds', rows, parseBody(Hold))[0];
  }

  /** Newest first. */
  async inForce(): Promise<Hold[]> {
    const rows = await this.db
      .selectFrom('holds')
      .selectAll()
      .where('ended_at', 'is', null)
      .orderBy('placed_at', 'desc')
      .execute();
    return this.parsed('holds', rows, parseBody(Hold));
  }

  /** The latest to end comes first. */
  async endedSince(at: number): Promise<Hold[]> {
    const rows = await this.db
      .selectFrom('holds')
      .selectAll()
      .where('ended_at', '>=', at)
      .orderBy('ended_at', 'desc')
      .execute();
    return this.parsed('holds', rows, parseBody(Hold));
  }
}
