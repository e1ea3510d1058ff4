import { sql } from 'kysely';
import { AuditEntry } from '../core/audit.ts';
import type { Range } from '../core/clock.ts';
import { parseBody, Queries } from './queries.ts';
import type { Database } from './tables.ts';

interface Within extends Partial<Range> {
  service?: string;
  /** A position. */
  before?: number;
}

/** Append-only: nothing here changes or removes an entry. */
export class AuditLog extends Queries {
  readonly #onAppended: (entry: AuditEntry) => void;

  constructor(db: Database, onAppended: (entry: AuditEntry) => void) {
    super(db);
    this.#onAppended = onAppended;
  }

  async append(entry: AuditEntry): Promise<void> {
    const position = sql<number>`(select coalesce(max(position), 0) + 1 from audit)`;
    const row = { position, at: entry.at, service: entry.service, body: JSON.stringify(entry) };
    await this.atomically((db) => db.insertInto('audit').values(row).execute());
    this.#onAppended(entry);
  }

  /** Newest first. */
  async latest(
    limit: number,
    { service, before, from, to }: Within = {},
  ): Promise<(AuditEntry & { position: number })[]> {
    let latest = this.db.selectFrom('audit').select(['position', 'body']).orderBy('position', 'desc').limit(limit);
    if (service !== undefined) latest = latest.where('service', '=', service);
    if (before !== undefined) latest = latest.where('position', '<', before);
    if (from !== undefined) latest = latest.where('at', '>=', from);
    if (to !== undefined) latest = latest.where('at', '<=', to);
    return (await latest.execute()).map((row) => ({ ...parseBody(AuditEntry)(row), position: row.position }));
  }
}
