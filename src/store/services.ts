import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { z } from 'zod';
import { serviceKey } from '../core/diff/keys.ts';
import { ServiceReport } from '../core/diff/report.ts';
import type { SecretPaths } from '../core/secrets/scrub.ts';
import { contentHash } from '../core/value/json.ts';
import { Path } from '../core/value/value.ts';
import type { OnDamaged } from './damage.ts';
import { inChunks, parseBody, Queries } from './queries.ts';
import type { Database, Tables } from './tables.ts';

const SecretPathEntries = z.array(z.tuple([z.string(), z.array(Path)]));

/** A service as its latest scan left it. Callers share its report, and must not change it. */
export interface StoredService {
  report: ServiceReport;
  snapshot: string;
  /** The id of its latest observation. */
  observation: string;
  secretPaths: SecretPaths;
  checkedAt: number;
  lastGoodAt?: number;
  /** While this stays the same, so does all that is stored about it, but for when it was checked. */
  edition: string | null;
}

/** Each service's latest edition, parsed. Every scan and every page asks for all of them, and few change. */
export type Editions = Map<string, Omit<StoredService, 'checkedAt' | 'lastGoodAt'>>;

export class Services extends Queries {
  readonly #editions: Editions;

  constructor(db: Database, onDamaged: OnDamaged, editions: Editions) {
    super(db, onDamaged);
    this.#editions = editions;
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
    const all = this.db
      .selectFrom('services')
      .innerJoin('snapshots', 'hash', 'snapshot')
      .select(['key', 'hash', 'body']);
    const rows = await (key === undefined ? all : all.where('key', '=', key)).execute();
    const nameIn = parseBody(ServiceReport.pick({ name: true }));
    return new Map(this.parsed('snapshots', rows, (row) => [row.key, nameIn(row).name] as const));
  }

  /** By key, whether or not they are retired. */
  async lastReports(keys: readonly string[]): Promise<Map<string, ServiceReport>> {
    const all = this.db
      .selectFrom('services')
      .innerJoin('snapshots', 'hash', 'snapshot')
      .select(['key', 'hash', 'body']);
    const rows = await inChunks(keys, (chunk) => all.where('key', 'in', chunk).execute());
    return new Map(this.parsed('snapshots', rows, (row) => [row.key, parseBody(ServiceReport)(row)] as const));
  }

  /** Answers with the hash under which it is kept. */
  async saveSnapshot(report: ServiceReport): Promise<string> {
    const hash = contentHash(report);
    const body = JSON.stringify(report);
    const kept = await this.db.selectFrom('snapshots').selectAll().where('hash', '=', hash).execute();
    // A damaged one must not become the latest. One that differs and is whole has been scrubbed.
    if (kept[0]?.body === body || this.parsed('snapshots', kept, parseBody(ServiceReport)).length > 0) return hash;
    await this.db
      .insertInto('snapshots')
      .values({ hash, service: serviceKey(report), body })
      .onConflict((conflict) => conflict.column('hash').doUpdateSet({ body }))
      .execute();
    return hash;
  }

  async save(service: Omit<StoredService, 'edition'>): Promise<void> {
    const { report, snapshot, observation, secretPaths, checkedAt, lastGoodAt } = service;
    const row = {
      snapshot,
      observation,
      secret_paths: JSON.stringify([...secretPaths]),
      checked_at: checkedAt,
      last_good_at: lastGoodAt ?? null,
      retired_at: null,
      edition: crypto.randomUUID(),
    };
    await this.db
      .insertInto('services')
      .values({ key: serviceKey(report), ...row })
      .onConflict((conflict) => conflict.column('key').doUpdateSet(row))
      .execute();
  }

  /** Notes that a whole read at `at` found these just as they are stored. One that has a later read keeps that. */
  recheck(keys: readonly string[], at: number): Promise<void> {
    return this.#redate(keys, { checked_at: at, last_good_at: at });
  }

  /** Notes that it was still down at `at`, although it was not read whole. */
  confirmOutage(key: string, at: number): Promise<void> {
    return this.#redate([key], { checked_at: at });
  }

  /** It leaves the fleet. Its history stays, and goes on if it returns. */
  async retire(key: string, at: number): Promise<void> {
    this.#editions.delete(key);
    await this.db.updateTable('services').set({ retired_at: at }).where('key', '=', key).execute();
  }

  async rewriteSnapshots(key: string, rewrite: (report: ServiceReport) => ServiceReport): Promise<void> {
    for (const row of await this.db.selectFrom('snapshots').selectAll().where('service', '=', key).execute()) {
      const [report] = this.parsed('snapshots', [row], parseBody(ServiceReport));
      if (!report) continue;
      const body = JSON.stringify(rewrite(report));
      await this.db.updateTable('snapshots').set({ body }).where('hash', '=', row.hash).execute();
    }
    await this.newEdition(key);
  }

  async #redate(keys: readonly string[], times: { checked_at: number; last_good_at?: number }): Promise<void> {
    const at = times.checked_at;
    await this.atomically((db) =>
      inChunks(keys, async (chunk) => {
        const isDue = (where: ExpressionBuilder<Tables, 'services'>): Expression<SqlBool> =>
          where.and([where('key', 'in', chunk), where('checked_at', '<', at)]);
        const latest = db.selectFrom('services').select('observation').where(isDue);
        const observations = db.updateTable('observations').where('id', 'in', latest).where('ended_at', '<', at);
        await observations.set({ ended_at: at }).execute();
        return db.updateTable('services').set(times).where(isDue).execute();
      }),
    );
  }

  async #select(key?: string): Promise<StoredService[]> {
    const current = this.db
      .selectFrom('services')
      .select(['key', 'edition', 'checked_at', 'last_good_at'])
      .where('retired_at', 'is', null);
    const services: StoredService[] = [];
    const outdated: string[] = [];
    for (const row of await (key === undefined ? current : current.where('key', '=', key)).execute()) {
      const known = this.#editions.get(row.key);
      if (known && known.edition === row.edition) services.push({ ...known, ...timesOf(row) });
      else outdated.push(row.key);
    }

    const whole = current.leftJoin('snapshots', 'hash', 'snapshot');
    const read = await inChunks(outdated, async (keys) => {
      const rows = whole.select(['snapshot', 'observation', 'secret_paths', 'body']).where('key', 'in', keys);
      return this.parsed('services', await rows.execute(), ({ edition, snapshot, observation, ...row }) => {
        const known = { edition, snapshot, observation, ...contentOf(row) };
        this.#editions.set(row.key, known);
        return { ...known, ...timesOf(row) };
      });
    });
    return [...services, ...read];
  }
}

/** Given a service's row, with the body of its latest snapshot. */
export function contentOf(row: {
  secret_paths: string;
  body: string | null;
}): Pick<StoredService, 'secretPaths' | 'report'> {
  return {
    secretPaths: new Map(SecretPathEntries.parse(JSON.parse(row.secret_paths))),
    report: parseBody(ServiceReport)({ body: row.body ?? '' }),
  };
}

function timesOf(
  row: Pick<Tables['services'], 'checked_at' | 'last_good_at'>,
): Pick<StoredService, 'checkedAt' | 'lastGoodAt'> {
  return { checkedAt: row.checked_at, lastGoodAt: row.last_good_at ?? undefined };
}
