import { unique } from '../core/collections.ts';
import { ServiceReport } from '../core/diff/report.ts';
import { Observation } from '../core/episode/episode.ts';
import type { Range } from '../core/time/clock.ts';
import { inChunks, parseBody, Queries } from './queries.ts';
import type { Tables } from './tables.ts';

export interface LatestObservation {
  service: string;
  edition: Tables['services']['edition'];
  /** Absent if its row is damaged or was discarded. */
  observation?: Observation;
}

export class Observations extends Queries {
  async add(id: string, service: string, snapshot: string, observation: Observation): Promise<void> {
    const { from, to, health, served = null, isReconstructed } = observation;
    const facts = { health, served, is_reconstructed: isReconstructed ? 1 : null };
    await this.db
      .insertInto('observations')
      .values({ id, service, snapshot, ...facts, started_at: from, ended_at: to })
      .execute();
    await this.newEdition(service);
  }

  async extend(id: string, to: number): Promise<void> {
    await this.db
      .updateTable('observations')
      .set({ ended_at: to })
      .where('id', '=', id)
      .where('ended_at', '<', to)
      .execute();
  }

  /** Oldest first. */
  async since(from: number, services?: string | readonly string[]): Promise<(Observation & { service: string })[]> {
    const recent = this.db
      .selectFrom('observations')
      .select(['id', 'service', 'health', 'served', 'is_reconstructed', 'started_at', 'ended_at'])
      .where('ended_at', '>=', from)
      .orderBy('started_at')
      .orderBy('ended_at');
    const rows = await (services === undefined
      ? recent.execute()
      : inChunks([services].flat(), (keys) => recent.where('service', 'in', keys).execute()));
    return this.parsed('observations', rows, (row) => ({ service: row.service, ...observationOf(row) }));
  }

  /** Of every service that is remembered, retired or not. */
  async latestOfEach(): Promise<LatestObservation[]> {
    const rows = await this.db
      .selectFrom('services')
      .leftJoin('observations', 'observations.id', 'services.observation')
      .select(['key', 'edition', 'health', 'started_at', 'ended_at'])
      .execute();
    return rows.map(({ key, edition, health, started_at, ended_at }) => ({
      service: key,
      edition,
      observation: Observation.safeParse({ from: started_at, to: ended_at, health }).data,
    }));
  }

  /** Where two meet, the instant belongs to the later, and to a scan before a reconstruction. */
  async at(service: string, at: number): Promise<{ observation: Observation; report: ServiceReport } | undefined> {
    const rows = await this.db
      .selectFrom('observations')
      .innerJoin('snapshots', 'hash', 'snapshot')
      .selectAll()
      .where('observations.service', '=', service)
      .where('started_at', '<=', at)
      .where('ended_at', '>=', at)
      .orderBy('started_at')
      .orderBy('ended_at')
      .execute();
    const row = rows.findLast(({ is_reconstructed }) => !is_reconstructed) ?? rows.at(-1);
    if (!row) return undefined;
    const [observation] = this.parsed('observations', [row], observationOf);
    const [report] = this.parsed('snapshots', [row], parseBody(ServiceReport));
    return observation && report && { observation, report };
  }

  /** The latest that scans made, oldest first. Those with the same report share it. */
  async latestScans(service: string, limit: number): Promise<{ observation: Observation; report: ServiceReport }[]> {
    const rows = await this.db
      .selectFrom('observations')
      .selectAll()
      .where('service', '=', service)
      .where('is_reconstructed', 'is', null)
      .orderBy('started_at', 'desc')
      .orderBy('ended_at', 'desc')
      .limit(limit)
      .execute();
    const snapshots = await inChunks(unique(rows.map(({ snapshot }) => snapshot)), (hashes) =>
      this.db.selectFrom('snapshots').selectAll().where('hash', 'in', hashes).execute(),
    );
    const reports = new Map(
      this.parsed('snapshots', snapshots, (row) => [row.hash, parseBody(ServiceReport)(row)] as const),
    );
    return this.parsed('observations', rows.reverse(), (row) => ({
      observation: observationOf(row),
      report: reports.get(row.snapshot),
    })).flatMap(({ observation, report }) => (report ? { observation, report } : []));
  }

  /** The nearest instants on either side that have a good read. */
  async goodReadsAround(service: string, at: number): Promise<{ readBefore?: number; readAfter?: number }> {
    const good = this.db
      .selectFrom('observations')
      .select(['started_at', 'ended_at'])
      .where('service', '=', service)
      .where('health', '!=', 'unknown')
      .limit(1);
    const before = await good.where('ended_at', '<=', at).orderBy('ended_at', 'desc').executeTakeFirst();
    const after = await good.where('started_at', '>=', at).orderBy('started_at').executeTakeFirst();
    // Its last instant is already the next one's, unless it has no other.
    return { readBefore: before && Math.max(before.started_at, before.ended_at - 1), readAfter: after?.started_at };
  }

  async removeReconstructed(service: string, { from, to }: Range): Promise<void> {
    await this.db
      .deleteFrom('observations')
      .where('service', '=', service)
      .where('is_reconstructed', '=', 1)
      .where('ended_at', '>', from)
      .where('started_at', '<', to)
      .execute();
    await this.newEdition(service);
  }
}

export function observationOf(row: Omit<Tables['observations'], 'id' | 'snapshot'>): Observation {
  return Observation.parse({
    from: row.started_at,
    to: row.ended_at,
    health: row.health,
    served: row.served ?? undefined,
    ...(row.is_reconstructed && { isReconstructed: true }),
  });
}
