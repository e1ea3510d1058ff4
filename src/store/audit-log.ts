import { sql } from 'kysely';
import { AuditEntry } from '../core/audit.ts';
import { redact } from '../core/secrets/placeholder.ts';
import type { Range } from '../core/time/clock.ts';
import type { OnDamaged } from './damage.ts';
import { parseBody, Queries } from './queries.ts';
import type { Database } from './tables.ts';

interface Within extends Partial<Range> {
  service?: string;
  /** A position. */
  before?: number;
}

/** Stands in for an entry, so that the log shows its gap. */
const DAMAGED = { actor: 'Driftline', action: 'store.damaged', summary: 'This entry is damaged, and cannot be read.' };

/** Append-only: no entry is removed, and only `Scrubbing` changes one. */
export class AuditLog extends Queries {
  readonly #onAppended: (entry: AuditEntry) => void;

  constructor(db: Database, onDamaged: OnDamaged, onAppended: (entry: AuditEntry) => void) {
    super(db, onDamaged);
    this.#onAppended = onAppended;
  }

  async append({ summary, reason, ...rest }: AuditEntry): Promise<void> {
    const entry = { ...rest, summary: redact(summary), reason: reason && redact(reason) };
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
    let latest = this.db.selectFrom('audit').selectAll().orderBy('position', 'desc').limit(limit);
    if (service !== undefined) latest = latest.where('service', '=', service);
    if (before !== undefined) latest = latest.where('position', '<', before);
    if (from !== undefined) latest = latest.where('at', '>=', from);
    if (to !== undefined) latest = latest.where('at', '<=', to);
    return (await latest.execute()).map((row) => {
      const [entry = { ...DAMAGED, at: row.at, service: row.service }] = this.parsed(
        'audit',
        [row],
        parseBody(AuditEntry),
      );
      return { ...entry, position: row.position };
    });
  }
}
