// What was recorded anywhere in the fleet in a period. Each query walks an index by time.

import { type RawBuilder, sql } from 'kysely';
import { unique } from '../core/collections.ts';
import { type ActKind, ServiceEvent } from '../core/episode/event.ts';
import { Repair } from '../core/repair/repair.ts';
import type { Range } from '../core/time/clock.ts';
import { inChunks, parseBody, Queries } from './queries.ts';

/** It lets through every record that may match, and some that do not. */
export interface RecordFilter {
  /** Few enough for one statement. */
  services?: readonly string[];
  kind?: ActKind;
  /** Part of a name, in lower case. */
  author?: string;
}

interface Dated {
  service: string;
  at: number;
}

type Condition = RawBuilder<unknown>;

interface Source {
  table: 'events' | 'episodes' | 'repairs';
  time: string;
  /** What a row must be like to date an act of this kind. Undefined if none can. */
  dates(kind: ActKind | undefined): Condition | undefined;
  names(pattern: string): Condition;
}

const ANY = sql`1 = 1`;

const withoutCause = (time: string): Source => ({
  table: 'episodes',
  time,
  dates: (kind = 'drift') => (kind === 'drift' ? sql`body not like '%"cause":{"at":%'` : undefined),
  names: (pattern) => sql`lower(body) like ${pattern}`,
});

const SOURCES: readonly Source[] = [
  {
    table: 'events',
    time: 'at',
    dates(kind): Condition | undefined {
      if (kind === 'drift') return undefined;
      // An apply is dated by what it did to live, which can be an event of several kinds.
      if (kind === undefined || kind === 'apply') return ANY;
      return sql`body like ${kind === 'repair' ? '%"repair":"%' : `%"kind":"${kind}"%`}`;
    },
    // Where a CDN does not say who activated a version, the episodes that it caused name its author.
    names: (pattern) => sql`(lower(body) like ${pattern} or (body not like '%"by":"%' and exists (
      select 1 from episodes where episodes.service = events.service
        and lower(episodes.body) like '%"cause":{"at":' || events.at || ${pattern})))`,
  },
  withoutCause('opened_at'),
  withoutCause('moved_at'),
  {
    table: 'repairs',
    time: 'confirmed_at',
    dates: (kind = 'repair') => (kind === 'repair' ? ANY : undefined),
    names: (pattern) => sql`lower(body) like ${pattern}`,
  },
];

export class FleetRecords extends Queries {
  /** Where to start so that the rest of `range` has about `count` records of each sort. */
  async startOfLatest(count: number, range: Range, services?: readonly string[]): Promise<number> {
    let start = range.from;
    // With any further condition, it would take a walk of unknown length to count that many.
    for (const { time, rows } of SOURCES.map((source) => rowsOf(source, range, services))) {
      const query = sql<{ at: number }>`select ${time} as at ${rows} order by ${time} desc limit 1 offset ${count - 1}`;
      start = Math.max(start, (await query.execute(this.db)).rows[0]?.at ?? start);
    }
    return start;
  }

  /** The rest of `range` that has about `count` matching records of each sort, and their services. */
  async latest(count: number, range: Range, filter: RecordFilter): Promise<{ from: number; services: string[] }> {
    let { from } = range;
    const found: Dated[] = [];
    const read = async (query: RawBuilder<Dated>): Promise<Dated[]> => (await query.execute(this.db)).rows;
    for (const { time, rows } of matching(range, filter)) {
      const select = sql`select service, ${time} as at ${rows}`;
      const newest = await read(sql`${select} order by ${time} desc limit ${count}`);
      const last = newest[count - 1]?.at;
      // An instant is never split.
      const ties = last === undefined ? [] : await read(sql`${select} and ${time} = ${last}`);
      for (const record of [...newest, ...ties]) found.push(record);
      from = Math.max(from, last ?? from);
    }
    return { from, services: unique(found.filter(({ at }) => at >= from).map(({ service }) => service)) };
  }

  /** Oldest first for each service. */
  async events(services: readonly string[], { from, to }: Range): Promise<(ServiceEvent & { service: string })[]> {
    const during = this.db.selectFrom('events').selectAll().where('at', '>=', from).where('at', '<=', to);
    const rows = await inChunks(services, (keys) =>
      during.where('service', 'in', keys).orderBy('service').orderBy('at').execute(),
    );
    return this.parsed('events', rows, (row) => ({ ...parseBody(ServiceEvent)(row), service: row.service }));
  }

  /** Those that were confirmed, and under way at some time in the range. */
  async repairs(services: readonly string[], { from, to }: Range): Promise<Repair[]> {
    const during = this.db
      .selectFrom('repairs')
      .selectAll()
      .where('confirmed_at', '<=', to)
      .where(({ or, eb }) => or([eb('ended_at', 'is', null), eb('ended_at', '>=', from)]));
    const rows = await inChunks(services, (keys) => during.where('service', 'in', keys).execute());
    return this.parsed('repairs', rows, parseBody(Repair));
  }

  /** The services that have been scanned since `at`, but of which no good read covers that instant. */
  async unscannedAt(at: number): Promise<string[]> {
    const { rows } = await sql<{ key: string }>`
      select key from services where retired_at is null and checked_at > ${at} and 1 != coalesce((
        select case when started_at <= ${at} and health != 'unknown' and is_reconstructed is null then 1 else 0 end
        from observations where service = services.key and ended_at >= ${at} order by ended_at limit 1
      ), 0)`.execute(this.db);
    return rows.map(({ key }) => key);
  }
}

interface Rows {
  time: Condition;
  /** From `from` to the end of the conditions. */
  rows: Condition;
}

function rowsOf({ table, time: column }: Source, { from, to }: Range, services?: readonly string[]): Rows {
  const time = sql.ref(column);
  // PostgreSQL has no empty list, and no service has an empty key.
  const among = services ? sql`service in (${sql.join(['', ...services])})` : ANY;
  return { time, rows: sql`from ${sql.table(table)} where ${time} between ${from} and ${to} and ${among}` };
}

function matching(range: Range, { services, kind, author }: RecordFilter): Rows[] {
  // Only these characters are lower-cased alike by every database, and written alike in JSON.
  const pattern = author && `%by":"%${author.replace(/[^a-z0-9 .@-]+/g, '%')}%`;
  return SOURCES.flatMap((source) => {
    const dates = source.dates(kind);
    const { time, rows } = rowsOf(source, range, services);
    return dates ? [{ time, rows: sql`${rows} and ${dates} and ${pattern ? source.names(pattern) : ANY}` }] : [];
  });
}
