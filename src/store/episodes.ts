import { type SelectQueryBuilder, sql } from 'kysely';
import { Severity } from '../core/diff/severity.ts';
import { Episode, movedAt } from '../core/episode/episode.ts';
import { inChunks, parseBody, Queries } from './queries.ts';
import type { Tables } from './tables.ts';

export type EpisodeSpan = Pick<Episode, 'openedAt' | 'endedAt' | 'severity'> & { service: string };

export class Episodes extends Queries {
  async save(service: string, episodes: readonly Episode[]): Promise<void> {
    for (const episode of episodes) {
      const body = JSON.stringify({ ...episode, service: undefined });
      const times = { ended_at: episode.endedAt ?? null, moved_at: movedAt(episode) ?? null };
      const row = { ...times, severity: episode.severity, body };
      await this.db
        .insertInto('episodes')
        .values({ id: episode.id, service, opened_at: episode.openedAt, ...row })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
        .execute();
    }
    if (episodes.length > 0) await this.newEdition(service);
  }

  /** For those that another episode has taken in. */
  async remove(episodes: readonly Episode[]): Promise<void> {
    for (const { id } of episodes) await this.db.deleteFrom('episodes').where('id', '=', id).execute();
  }

  async get(id: string): Promise<{ service: string; episode: Episode } | undefined> {
    const rows = await this.db.selectFrom('episodes').selectAll().where('id', '=', id).execute();
    return this.parsed('episodes', rows, (row) => ({ service: row.service, episode: parseBody(Episode)(row) }))[0];
  }

  /** The open ones and those that ended since `from`, oldest first. */
  async since(from: number, services?: string | readonly string[]): Promise<(Episode & { service: string })[]> {
    const recent = this.#lastingPast(from).select(['id', 'service', 'ended_at', 'body']).orderBy('opened_at');
    const rows = await (services === undefined
      ? recent.execute()
      : inChunks([services].flat(), (keys) => recent.where('service', 'in', keys).execute()));
    return this.parsed('episodes', rows, (row) => ({ ...parseBody(Episode)(row), service: row.service }));
  }

  /** The same episodes in outline and in no order, which spares parsing them. */
  async spansSince(from: number, services: readonly string[]): Promise<EpisodeSpan[]> {
    const spans = this.#lastingPast(from)
      .select(['id', 'service', 'opened_at', 'ended_at', 'severity'])
      .select(sql<string>`case when severity is null then body else '' end`.as('body'));
    const rows = await inChunks(services, (keys) => spans.where('service', 'in', keys).execute());
    return this.parsed('episodes', rows, (row) => ({
      service: row.service,
      openedAt: row.opened_at,
      endedAt: row.ended_at ?? undefined,
      severity: row.severity === null ? parseBody(Episode)(row).severity : Severity.parse(row.severity),
    }));
  }

  open(services?: string | readonly string[]): Promise<(Episode & { service: string })[]> {
    return this.since(Number.MAX_SAFE_INTEGER, services);
  }

  #lastingPast(from: number): SelectQueryBuilder<Tables, 'episodes', object> {
    return this.db
      .selectFrom('episodes')
      .where(({ or, eb }) => or([eb('ended_at', 'is', null), eb('ended_at', '>=', from)]));
  }
}
