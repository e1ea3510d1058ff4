import { z } from 'zod';
import { contentHash } from '../core/json.ts';
import { ServiceReport, serviceKey } from '../core/report.ts';
import type { SecretPaths } from '../core/scrub.ts';
import { Path } from '../core/value.ts';
import { parseBody, Queries } from './queries.ts';
import type { ReportCache } from './report-cache.ts';
import type { Database } from './tables.ts';

const SecretPathEntries = z.array(z.tuple([z.string(), z.array(Path)]));

/** A service as its latest scan left it. */
export interface StoredService {
  report: ServiceReport;
  snapshot: string;
  /** The id of its latest observation. */
  observation: string;
  secretPaths: SecretPaths;
  checkedAt: number;
  lastGoodAt?: number;
}

export class Services extends Queries {
  readonly #reports: ReportCache;

  constructor(db: Database, reports: ReportCache) {
    super(db);
    this.#reports = reports;
  }

  /** Those that have not been retired. */
  all(): Promise<StoredService[]> {
    return this.#select();
  }

  async get(key: string): Promise<StoredService | undefined> {
    return (await this.#select(key))[0];
  }

  async wasEverSeen(key: string): Promise<boolean> {
    return (await this.db.selectFrom('services').select('key').where('key', '=', key).execute()).length > 0;
  }

  /** The name of every service that is remembered, retired or not, by its key. */
  async names(key?: string): Promise<Map<string, string>> {
    const all = this.db.selectFrom('services').innerJoin('snapshots', 'hash', 'snapshot').select(['key', 'body']);
    const rows = await (key === undefined ? all : all.where('key', '=', key)).execute();
    return new Map(rows.map((row) => [row.key, parseBody(ServiceReport.pick({ name: true }))(row).name]));
  }

  /** Answers with the hash under which it is kept. */
  async saveSnapshot(report: ServiceReport): Promise<string> {
    const hash = contentHash(report);
    await this.db
      .insertInto('snapshots')
      .values({ hash, service: serviceKey(report), body: JSON.stringify(report) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return hash;
  }

  async save({ report, snapshot, observation, secretPaths, checkedAt, lastGoodAt }: StoredService): Promise<void> {
    const row = {
      snapshot,
      observation,
      secret_paths: JSON.stringify([...secretPaths]),
      checked_at: checkedAt,
      last_good_at: lastGoodAt ?? null,
      retired_at: null,
    };
    await this.db
      .insertInto('services')
      .values({ key: serviceKey(report), ...row })
      .onConflict((conflict) => conflict.column('key').doUpdateSet(row))
      .execute();
  }

  /** It leaves the fleet. Its history stays, and goes on if it returns. */
  async retire(key: string, at: number): Promise<void> {
    this.#reports.forget(key);
    await this.db.updateTable('services').set({ retired_at: at }).where('key', '=', key).execute();
  }

  async rewriteSnapshots(key: string, rewrite: (report: ServiceReport) => ServiceReport): Promise<void> {
    this.#reports.forget(key);
    for (const row of await this.db.selectFrom('snapshots').selectAll().where('service', '=', key).execute()) {
      const body = JSON.stringify(rewrite(parseBody(ServiceReport)(row)));
      await this.db.updateTable('snapshots').set({ body }).where('hash', '=', row.hash).execute();
    }
  }

  async #select(key?: string): Promise<StoredService[]> {
    const current = this.db
      .selectFrom('services')
      .innerJoin('snapshots', 'hash', 'snapshot')
      .selectAll()
      .where('retired_at', 'is', null);
    const rows = await (key === undefined ? current : current.where('key', '=', key)).execute();
    return rows.map((row) => ({
      report: this.#reports.parse(row),
      snapshot: row.snapshot,
      observation: row.observation,
      secretPaths: new Map(SecretPathEntries.parse(JSON.parse(row.secret_paths))),
      checkedAt: row.checked_at,
      lastGoodAt: row.last_good_at ?? undefined,
    }));
  }
}
