import { sql } from 'kysely';
import { AuditEntry } from '../core/audit.ts';
import { parseBody, Queries } from './queries.ts';

/** Append-only: nothing here changes or removes an entry. */
export class AuditLog extends Queries {
  async append(entry: AuditEntry): Promise<void> {
    const position = sql<number>`(select coalesce(max(position), 0) + 1 from audit)`;
    await this.db
      .insertInto('audit')
      .values({ position, at: entry.at, service: entry.service, body: JSON.stringify(entry) })
      .execute();
  }

  /** Newest first. */
  async latest(limit: number, service?: string): Promise<AuditEntry[]> {
    const latest = this.db.selectFrom('audit').select('body').orderBy('position', 'desc').limit(limit);
    return (await (service === undefined ? latest : latest.where('service', '=', service)).execute()).map(
      parseBody(AuditEntry),
    );
  }
}
