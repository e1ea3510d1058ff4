// Looks for damage that no query has met yet.

import { SqliteAdapter, sql } from 'kysely';
import { z } from 'zod';
import { Credential } from '../core/access.ts';
import { AuditEntry } from '../core/audit.ts';
import { FollowedRequest } from '../core/code/request.ts';
import { ServiceReport } from '../core/diff/report.ts';
import { Episode } from '../core/episode/episode.ts';
import { ServiceEvent } from '../core/episode/event.ts';
import { Hold, Standby } from '../core/episode/hold.ts';
import { Delivery, Notice } from '../core/episode/notification.ts';
import { Repair } from '../core/repair/repair.ts';
import { PlanRecord } from '../core/reported/reported.ts';
import { ServedPart } from '../core/served/served.ts';
import { own } from '../core/value/json.ts';
import { Cursor, NotedState } from './cursors.ts';
import { DamagedFile, DamagedRow } from './damage.ts';
import { formatOf, tablesIn } from './migrations.ts';
import { observationOf } from './observations.ts';
import { pushOf } from './pushes.ts';
import { parseBody, Queries } from './queries.ts';
import { reviewOf } from './reviews.ts';
import { type Row, rowsIn } from './rows.ts';
import { contentOf } from './services.ts';
import { stateRecordOf } from './states.ts';
import { keyOf, type Table, type Tables } from './tables.ts';

/** By the first word of the key. */
const BOOKMARKS: Record<string, z.ZodType> = { state: NotedState, records: Cursor, plan: PlanRecord };

const PARSERS: { [T in Table]: (row: Tables[T]) => unknown } = {
  snapshots: parseBody(ServiceReport),
  // It is parsed together with its snapshot.
  services: () => undefined,
  states: stateRecordOf,
  pushes: pushOf,
  observations: observationOf,
  episodes: parseBody(Episode),
  repairs: parseBody(Repair),
  audit: parseBody(AuditEntry),
  events: parseBody(ServiceEvent),
  bookmarks: (row) => parseBody(own(BOOKMARKS, row.key.split(' ', 1).join()) ?? z.unknown())(row),
  archive: parseBody(z.unknown()),
  served: parseBody(ServedPart.array()),
  holds: parseBody(Hold),
  requests: parseBody(FollowedRequest),
  standby: parseBody(Standby),
  notices: parseBody(Notice),
  outbox: parseBody(Delivery),
  reviews: reviewOf,
  credentials: parseBody(Credential),
};

/** SQLite lets a column of numbers hold text. */
const NUMERIC = /^(at|position|serial|\w+_at)$/;

export class Integrity extends Queries {
  /** Whether SQLite finds its pages in order. PostgreSQL has no such check, and refuses a bad page as it reads it. */
  async isFileWhole(): Promise<boolean> {
    if (!(this.db.getExecutor().adapter instanceof SqliteAdapter)) return true;
    try {
      const { rows } = await sql<{ quick_check: string }>`select * from pragma_quick_check limit 1`.execute(this.db);
      return rows[0]?.quick_check === 'ok';
    } catch (error) {
      if (error instanceof DamagedFile) return false;
      throw error;
    }
  }

  async damagedRows(): Promise<DamagedRow[]> {
    const damaged: DamagedRow[] = [];
    const latest = new Map<unknown, Row[]>();
    const check = (table: Table, row: Row, parse: (row: never) => unknown): void => {
      try {
        for (const [column, value] of Object.entries(row)) if (NUMERIC.test(column)) z.number().nullable().parse(value);
        parse(row as never);
      } catch {
        damaged.push(new DamagedRow(table, row));
      }
    };
    const checkServices = (services: Row[], body: Row[string]): void => {
      for (const row of services)
        check('services', row, (own: Tables['services']) => contentOf({ ...own, body: String(body) }));
    };

    for await (const { rows } of rowsIn(this.db, 'services'))
      for (const row of rows) latest.set(row.snapshot, [...(latest.get(row.snapshot) ?? []), row]);
    for (const table of tablesIn(await formatOf(this.db)).filter((one) => one !== 'services'))
      for await (const { rows } of rowsIn(this.db, table))
        for (const row of rows) {
          check(table, row, PARSERS[table]);
          if (table !== 'snapshots') continue;
          checkServices(latest.get(row.hash) ?? [], row.body ?? null);
          latest.delete(row.hash);
        }
    checkServices([...latest.values()].flat(), null);
    return damaged;
  }

  async discard({ table, columns }: DamagedRow): Promise<void> {
    const matches = keyOf(table).map((column) => sql`${sql.ref(column)} = ${columns[column]}`);
    await sql`delete from ${sql.table(table)} where ${sql.join(matches, sql` and `)}`.execute(this.db);
  }
}
