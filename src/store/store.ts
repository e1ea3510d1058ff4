import { type Dialect, Kysely } from 'kysely';
import { AuditLog } from './audit-log.ts';
import { Episodes } from './episodes.ts';
import { migrate } from './migrations.ts';
import { Observations } from './observations.ts';
import { Pushes } from './pushes.ts';
import { Repairs } from './repairs.ts';
import { Services } from './services.ts';
import { States } from './states.ts';
import type { Database, Tables } from './tables.ts';

/** Everything that Driftline remembers. It keeps changes, not scans. */
export class Store {
  readonly services: Services;
  readonly states: States;
  readonly pushes: Pushes;
  readonly observations: Observations;
  readonly episodes: Episodes;
  readonly repairs: Repairs;
  readonly audit: AuditLog;
  readonly #db: Database;

  private constructor(db: Database) {
    this.#db = db;
    this.services = new Services(db);
    this.states = new States(db);
    this.pushes = new Pushes(db);
    this.observations = new Observations(db);
    this.episodes = new Episodes(db);
    this.repairs = new Repairs(db);
    this.audit = new AuditLog(db);
  }

  static async open(dialect: Dialect): Promise<Store> {
    const db = new Kysely<Tables>({ dialect });
    await migrate(db);
    return new Store(db);
  }

  transaction<T>(work: (store: Store) => Promise<T>): Promise<T> {
    return this.#db.transaction().execute((db) => work(new Store(db)));
  }

  close(): Promise<void> {
    return this.#db.destroy();
  }
}
