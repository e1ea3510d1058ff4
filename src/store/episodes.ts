import { Episode } from '../core/episode.ts';
import { parseBody, Queries } from './queries.ts';

export class Episodes extends Queries {
  async save(service: string, episodes: readonly Episode[]): Promise<void> {
    for (const episode of episodes) {
      const row = { ended_at: episode.endedAt ?? null, body: JSON.stringify({ ...episode, service: undefined }) };
      await this.db
        .insertInto('episodes')
        .values({ id: episode.id, service, opened_at: episode.openedAt, ...row })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
        .execute();
    }
  }

  async get(id: string): Promise<{ service: string; episode: Episode } | undefined> {
    const row = await this.db.selectFrom('episodes').selectAll().where('id', '=', id).executeTakeFirst();
    return row && { service: row.service, episode: parseBody(Episode)(row) };
  }

  /** The open ones and those that ended since `from`, oldest first. */
  async since(from: number, service?: string): Promise<(Episode & { service: string })[]> {
    const recent = this.db
      .selectFrom('episodes')
      .selectAll()
      .where(({ or, eb }) => or([eb('ended_at', 'is', null), eb('ended_at', '>=', from)]))
      .orderBy('opened_at');
    const rows = await (service === undefined ? recent : recent.where('service', '=', service)).execute();
    return rows.map((row) => ({ ...parseBody(Episode)(row), service: row.service }));
  }

  open(service?: string): Promise<(Episode & { service: string })[]> {
    return this.since(Number.MAX_SAFE_INTEGER, service);
  }
}
