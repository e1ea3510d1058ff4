import { type Dialect, Kysely } from 'kysely';
import type { AuditEntry } from '../core/audit.ts';
import { Archive } from './archive.ts';
import { AuditLog } from './audit-log.ts';
import { Bookmarks } from './bookmarks.ts';
import { Bulletins } from './bulletins.ts';
import { Credentials } from './credentials.ts';
import { Episodes } from './episodes.ts';
import { Events } from './events.ts';
import { Holds } from './holds.ts';
import { migrate } from './migrations.ts';
import { Notices } from './notices.ts';
import { Observations } from './observations.ts';
import { Outbox } from './outbox.ts';
import { Pushes } from './pushes.ts';
import { Repairs } from './repairs.ts';
import { Retention } from './retention.ts';
import { Reviews } from './reviews.ts';
import type { Editions } from './services.ts';
import { Services } from './services.ts';
import { StandbyServices } from './standby.ts';
import { States } from './states.ts';
import type { Database, Tables } from './tables.ts';

type OnAudited = (entry: AuditEntry) => void;

/** Everything that Driftline remembers. It keeps changes, not scans. */
export class Store {
  readonly services: Services;
  readonly states: States;
  readonly pushes: Pushes;
  readonly observations: Observations;
  readonly episodes: Episodes;
  readonly repairs: Repairs;
  readonly events: Events;
  readonly bookmarks: Bookmarks;
  readonly archive: Archive;
  readonly notices: Notices;
  readonly outbox: Outbox;
  readonly holds: Holds;
  readonly reviews: Reviews;
  readonly standby: StandbyServices;
  readonly retention: Retention;
  readonly credentials: Credentials;
  readonly bulletins: Bulletins;
  readonly audit: AuditLog;
  readonly #onAudited: OnAudited;
  readonly #db: Database;
  readonly #editions: Editions;

  private constructor(db: Database, editions: Editions, onAudited: OnAudited) {
    this.#onAudited = onAudited;
    this.#editions = editions;
    this.#db = db;
    this.services = new Services(db, editions);
    this.states = new States(db);
    this.pushes = new Pushes(db);
    this.observations = new Observations(db);
    this.episodes = new Episodes(db);
    this.repairs = new Repairs(db);
    this.events = new Events(db);
    this.bookmarks = new Bookmarks(db);
    this.archive = new Archive(db);
    this.notices = new Notices(db);
    this.outbox = new Outbox(db);
    this.holds = new Holds(db);
    this.reviews = new Reviews(db);
    this.standby = new StandbyServices(db);
    this.retention = new Retention(db);
    this.credentials = new Credentials(db);
    this.bulletins = new Bulletins(db);
    this.audit = new AuditLog(db, onAudited);
  }

  /** `onAudited` hears of each audit entry once it is committed. */
  static async open(dialect: Dialect, onAudited: OnAudited = () => undefined): Promise<Store> {
    const db = new Kysely<Tables>({ dialect });
    try {
      await db.transaction().execute((transaction) => migrate(transaction));
    } catch (error) {
      await db.destroy();
      throw error;
    }
    return new Store(db, new Map(), onAudited);
  }

  async transaction<T>(work: (store: Store) => Promise<T>): Promise<T> {
    const audited: AuditEntry[] = [];
    const result = await this.#db
      .transaction()
      .execute((db) => work(new Store(db, this.#editions, (entry) => audited.push(entry))));
    for (const entry of audited) this.#onAudited(entry);
    return result;
  }

  /** Throws `Unavailable` when the database does not answer. */
  async ping(): Promise<void> {
    await this.#db.selectFrom('store_version').selectAll().execute();
  }

  close(): Promise<void> {
    return this.#db.destroy();
  }
}
