import { serviceKey } from '../core/diff/keys.ts';
import { Repair, type RepairStatus } from '../core/repair/repair.ts';
import { parseBody, Queries } from './queries.ts';
import type { Tables } from './tables.ts';

export class RepairRows extends Queries {
  async add(repair: Repair): Promise<void> {
    await this.db.insertInto('repairs').values(rowOf(repair)).execute();
  }

  async get(id: string): Promise<Repair | undefined> {
    const rows = await this.db.selectFrom('repairs').selectAll().where('id', '=', id).execute();
    return this.#repairsIn(rows)[0];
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
    const running = this.db.selectFrom('repairs').selectAll().where('status', '=', 'running');
    return this.#repairsIn(await (service === undefined ? running : running.where('service', '=', service)).execute());
  }

  async inStatus(...statuses: RepairStatus[]): Promise<Repair[]> {
    const rows = await this.db.selectFrom('repairs').selectAll().where('status', 'in', statuses).execute();
    return this.#repairsIn(rows);
  }

  /** Confirmed repairs that are not over or that ended since `from`, newest first. */
  async confirmedSince(from: number, service: string): Promise<Repair[]> {
    const rows = await this.db
      .selectFrom('repairs')
      .selectAll()
      .where('service', '=', service)
      .where('confirmed_at', 'is not', null)
      .where(({ or, eb }) => or([eb('ended_at', 'is', null), eb('ended_at', '>=', from)]))
      .orderBy('confirmed_at', 'desc')
      .execute();
    return this.#repairsIn(rows);
  }

  async rewrite(service: string, rewrite: (repair: Repair) => Repair): Promise<void> {
    const rows = await this.db.selectFrom('repairs').selectAll().where('service', '=', service).execute();
    for (const repair of this.#repairsIn(rows)) await this.update(rewrite(repair), repair.status);
  }

  #repairsIn(rows: readonly Tables['repairs'][]): Repair[] {
    return this.parsed('repairs', rows, parseBody(Repair));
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
