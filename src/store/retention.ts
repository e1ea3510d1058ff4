import { sql } from 'kysely';
import { Queries } from './queries.ts';

export class Retention extends Queries {
  /** Drops what was over before `cutoff`. Open episodes, each service's latest result and the audit log always stay. */
  async dropBefore(cutoff: number): Promise<void> {
    const { db } = this;
    const gone = db.selectFrom('services').where('retired_at', '<', cutoff);
    const pastObservations = db
      .selectFrom('observations')
      .where('ended_at', '<', cutoff)
      .where('id', 'not in', db.selectFrom('services').select('observation'));
    const pastEpisodes = db.selectFrom('episodes').where('ended_at', '<', cutoff);
    const shortened = pastObservations.select('service').union(pastEpisodes.select('service'));
    const statements = [
      db.updateTable('services').set({ edition: crypto.randomUUID() }).where('key', 'in', shortened),
      ...['records ', 'state '].map((prefix) =>
        db.deleteFrom('bookmarks').where('key', 'in', gone.select(sql<string>`${sql.lit(prefix)} || key`.as('key'))),
      ),
      db.deleteFrom('standby').where('service', 'in', gone.select('key')),
      db.deleteFrom('services').where('retired_at', '<', cutoff),
      db.deleteFrom('observations').where('id', 'in', pastObservations.select('id')),
      db
        .deleteFrom('snapshots')
        .where('hash', 'not in', db.selectFrom('observations').select('snapshot'))
        .where('hash', 'not in', db.selectFrom('services').select('snapshot')),
      db.deleteFrom('reviews').where('received_at', '<', cutoff),
      db.deleteFrom('events').where('at', '<', cutoff),
      db.deleteFrom('archive').where('kept_at', '<', cutoff),
      ...(['episodes', 'repairs', 'holds', 'requests', 'outbox'] as const).map((table) =>
        db.deleteFrom(table).where('ended_at', '<', cutoff),
      ),
    ];
    for (const statement of statements) await statement.execute();
  }

  async dropCredentials(now: number): Promise<void> {
    await this.db.deleteFrom('credentials').where('expires_at', '<=', now).execute();
  }

  /** Of the channels that are gone, drops what has waited since `cutoff`, and what they were told once no message is left. */
  async dropChannelsBut(channels: readonly string[], cutoff: number): Promise<void> {
    const { db } = this;
    // PostgreSQL has no empty list, and no channel has an empty name.
    const configured = ['', ...channels];
    await db
      .deleteFrom('outbox')
      .where('channel', 'not in', configured)
      .where('ended_at', 'is', null)
      .where('due_at', '<', cutoff)
      .execute();
    await db
      .deleteFrom('notices')
      .where('channel', 'not in', configured)
      .where('channel', 'not in', db.selectFrom('outbox').select('channel'))
      .execute();
  }
}
