import { Observation } from '../core/episode.ts';
import { Queries } from './queries.ts';

export class Observations extends Queries {
  async add(id: string, service: string, snapshot: string, { from, to, health, served }: Observation): Promise<void> {
    await this.db
      .insertInto('observations')
      .values({ id, service, snapshot, health, served: served ?? null, started_at: from, ended_at: to })
      .execute();
  }

  async extend(id: string, to: number): Promise<void> {
    await this.db.updateTable('observations').set({ ended_at: to }).where('id', '=', id).execute();
  }

  /** Oldest first. */
  async since(from: number, service?: string): Promise<(Observation & { service: string })[]> {
    const recent = this.db
      .selectFrom('observations')
      .selectAll()
      .where('ended_at', '>=', from)
      .orderBy('started_at')
      .orderBy('ended_at');
    const rows = await (service === undefined ? recent : recent.where('service', '=', service)).execute();
    return rows.map((row) => ({
      service: row.service,
      ...Observation.parse({
        from: row.started_at,
        to: row.ended_at,
        health: row.health,
        served: row.served ?? undefined,
      }),
    }));
  }
}
