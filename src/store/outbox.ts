import { sql } from 'kysely';
import { serviceKey } from '../core/diff/keys.ts';
import { Delivery } from '../core/episode/notification.ts';
import { parseBody, Queries } from './queries.ts';
import type { Tables } from './tables.ts';

export interface OutboxEntry extends Delivery {
  position: number;
  dueAt: number;
  endedAt?: number;
}

export class Outbox extends Queries {
  async add(channel: string, entry: Omit<OutboxEntry, 'position'>): Promise<void> {
    const position = sql<number>`(select coalesce(max(position), 0) + 1 from outbox)`;
    await this.atomically((db) =>
      db
        .insertInto('outbox')
        .values({ position, channel, ...rowOf(entry) })
        .execute(),
    );
  }

  async update({ position, ...entry }: OutboxEntry): Promise<void> {
    await this.db.updateTable('outbox').set(rowOf(entry)).where('position', '=', position).execute();
  }

  async get(position: number): Promise<OutboxEntry | undefined> {
    const rows = await this.db.selectFrom('outbox').selectAll().where('position', '=', position).execute();
    return this.parsed('outbox', rows, entryOf)[0];
  }

  /** Takes the values out of each waiting message that is about this service, or about several. */
  async scrub(service: string): Promise<void> {
    const rows = await this.db.selectFrom('outbox').selectAll().where('ended_at', 'is', null).execute();
    for (const { withoutValues, message, ...entry } of this.parsed('outbox', rows, entryOf)) {
      if (withoutValues && (!message.service || serviceKey(message.service) === service))
        await this.update({ ...entry, message: { ...message, ...withoutValues } });
    }
  }

  /** Oldest first. */
  async waiting(channel: string): Promise<OutboxEntry[]> {
    const rows = await this.db
      .selectFrom('outbox')
      .selectAll()
      .where('channel', '=', channel)
      .where('ended_at', 'is', null)
      .orderBy('position')
      .execute();
    return this.parsed('outbox', rows, entryOf);
  }

  /** Delivered or given up, newest first. */
  async ended(channel: string, limit: number): Promise<OutboxEntry[]> {
    const rows = await this.db
      .selectFrom('outbox')
      .selectAll()
      .where('channel', '=', channel)
      .where('ended_at', 'is not', null)
      .orderBy('ended_at', 'desc')
      .orderBy('position', 'desc')
      .limit(limit)
      .execute();
    return this.parsed('outbox', rows, entryOf);
  }
}

type Row = Tables['outbox'];

function rowOf({ dueAt, endedAt, ...delivery }: Omit<OutboxEntry, 'position'>): Omit<Row, 'position' | 'channel'> {
  return { due_at: dueAt, ended_at: endedAt ?? null, body: JSON.stringify(delivery) };
}

function entryOf(row: Row): OutboxEntry {
  return { ...parseBody(Delivery)(row), position: row.position, dueAt: row.due_at, endedAt: row.ended_at ?? undefined };
}
