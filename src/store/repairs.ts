import { Repair, type RepairStatus } from '../core/repair.ts';
import { serviceKey } from '../core/report.ts';
import { parseBody, Queries } from './queries.ts';
import type { Tables } from './tables.ts';

export class Repairs extends Queries {
  async add(repair: Repair): Promise<void> {
    await this.db.insertInto('repairs').values(rowOf(repair)).execute();
  }

  async get(id: string): Promise<Repair | undefined> {
    const row = await this.db.selectFrom('repairs').select('body').where('id', '=', id).executeTakeFirst();
    return row && parseBody(Repair)(row);
  }

  /** Saves it only if its stored status is still `expected`, so that of two requests only one moves it on. */
  async update(repair: Repair, expected: RepairStatus): Promise<boolean> {
    const { numUpdatedRows } = await this.db
      .updateTable('repairs')
      .set(rowOf(repair))
      .where('id', '=', repair.id)
      .where('status', '=', expected)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n;
  }

  async running(service?: string): Promise<Repair[]> {
    const running = this.db.selectFrom('repairs').select('body').where('status', '=', 'running');
    return (await (service === undefined ? running : running.where('service', '=', service)).execute()).map(
      parseBody(Repair),
    );
  }

  async inStatus(...statuses: RepairStatus[]): Promise<Repair[]> {
    const rows = await this.db.selectFrom('repairs').select('body').where('status', 'in', statuses).execute();
    return rows.map(parseBody(Repair));
  }

  /** Confirmed repairs that are not over or that ended since `from`, newest first. */
  async confirmedSince(from: number, service: string): Promise<Repair[]> {
    const rows = await this.db
      .selectFrom('repairs')
      .select('body')
      .where('service', '=', service)
      .where('confirmed_at', 'is not', null)
      .where(({ or, eb }) => or([eb('ended_at', 'is', null), eb('ended_at', '>=', from)]))
      .orderBy('confirmed_at', 'desc')
      .execute();
    return rows.map(parseBody(Repair));
  }

  async rewrite(service: string, rewrite: (repair: Repair) => Repair): Promise<void> {
    const rows = await this.db.selectFrom('repairs').select('body').where('service', '=', service).execute();
    for (const repair of rows.map(parseBody(Repair))) await this.update(rewrite(repair), repair.status);
  }
}

function rowOf(repair: Repair): Tables['repairs'] {
  const { id, service, status, confirmedAt = null, endedAt = null } = repair;
  return {
    id,
    service: serviceKey(service),
    status,
    confirmed_at: confirmedAt,
    ended_at: endedAt,
    body: JSON.stringify(repair),
  };
}
