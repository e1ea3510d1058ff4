import { type Dialect, Kysely } from 'kysely';
import type { AuditEntry } from '../core/audit.ts';
import { TRUST_AFTER_MS } from '../core/time/steady-clock.ts';
import { Archive } from './archive.ts';
import { AuditLog } from './audit-log.ts';
import { Credentials } from './credentials.ts';
import { Cursors } from './cursors.ts';
import type { DamagedRow, OnDamaged } from './damage.ts';
import { Episodes } from './episodes.ts';
import { Events } from './events.ts';
import { FleetRecords } from './fleet-records.ts';
import { HoldRows } from './holds.ts';
import { Integrity } from './integrity.ts';
import { KeyCheck } from './key-check.ts';
import { LeaderStatusRows } from './leader-status.ts';
import { migrate } from './migrations.ts';
import { Notices } from './notices.ts';
import { Observations } from './observations.ts';
import { Outbox } from './outbox.ts';
import { Pushes } from './pushes.ts';
import { RepairRows } from './repairs.ts';
import { RequestRows } from './requests.ts';
import { Retention } from './retention.ts';
import { ReviewRows } from './reviews.ts';
import { Scrubbing } from './scrubbing.ts';
import { Served } from './served.ts';
import type { Editions } from './services.ts';
import { Services } from './services.ts';
import { StandbyServices } from './standby.ts';
import { StateRows } from './states.ts';
import type { Database, Tables } from './tables.ts';
import { Upgrade } from './upgrade.ts';

type OnAudited = (entry: AuditEntry) => void;

/** Everything that Driftline remembers. It keeps changes, not scans. */
export class Store {
  readonly services: Services;
  readonly states: StateRows;
  readonly pushes: Pushes;
  readonly observations: Observations;
  readonly episodes: Episodes;
  readonly repairs: RepairRows;
  readonly events: Events;
  readonly fleetRecords: FleetRecords;
  readonly cursors: Cursors;
  readonly upgrade: Upgrade;
  readonly archive: Archive;
  readonly served: Served;
  readonly notices: Notices;
  readonly outbox: Outbox;
  readonly holds: HoldRows;
  readonly requests: RequestRows;
  readonly reviews: ReviewRows;
  readonly standby: StandbyServices;
  readonly retention: Retention;
  readonly credentials: Credentials;
  readonly leaderStatus: LeaderStatusRows;
  readonly keyCheck: KeyCheck;
  readonly integrity: Integrity;
  readonly scrubbing: Scrubbing;
  readonly audit: AuditLog;
  readonly #onAudited: OnAudited;
  readonly #onDamaged: OnDamaged;
  readonly #db: Database;
  readonly #editions: Editions;

  private constructor(db: Database, editions: Editions, onAudited: OnAudited, onDamaged: OnDamaged) {
    this.#onDamaged = onDamaged;
    this.#onAudited = onAudited;
    this.#editions = editions;
    this.#db = db;
    this.services = new Services(db, onDamaged, editions);
    this.states = new StateRows(db, onDamaged);
    this.pushes = new Pushes(db, onDamaged);
    this.observations = new Observations(db, onDamaged);
    this.episodes = new Episodes(db, onDamaged);
    this.repairs = new RepairRows(db, onDamaged);
    this.events = new Events(db, onDamaged);
    this.fleetRecords = new FleetRecords(db, onDamaged);
    this.cursors = new Cursors(db, onDamaged);
    this.upgrade = new Upgrade(db, onDamaged);
    this.served = new Served(db, onDamaged);
    this.archive = new Archive(db, onDamaged);
    this.notices = new Notices(db, onDamaged);
    this.outbox = new Outbox(db, onDamaged);
    this.holds = new HoldRows(db, onDamaged);
    this.requests = new RequestRows(db, onDamaged);
    this.reviews = new ReviewRows(db, onDamaged);
    this.standby = new StandbyServices(db, onDamaged);
    this.retention = new Retention(db, onDamaged);
    this.credentials = new Credentials(db, onDamaged);
    this.leaderStatus = new LeaderStatusRows(db, onDamaged);
    this.keyCheck = new KeyCheck(db, onDamaged);
    this.integrity = new Integrity(db, onDamaged);
    this.scrubbing = new Scrubbing(db, onDamaged);
    this.audit = new AuditLog(db, onDamaged, onAudited);
  }

  /** `onAudited` hears of each audit entry once it is committed, and `onDamaged` once of each row that is passed over. */
  static async open(
    dialect: Dialect,
    onAudited: OnAudited = () => undefined,
    onDamaged: OnDamaged = () => undefined,
  ): Promise<Store> {
    const db = new Kysely<Tables>({ dialect });
    try {
      await db.transaction().execute((transaction) => migrate(transaction));
    } catch (error) {
      await db.destroy();
      throw error;
    }
    const named = new Set<string>();
    const nameOnce = (damage: DamagedRow): void => {
      if (!named.has(damage.row)) onDamaged(damage);
      named.add(damage.row);
    };
    return new Store(db, new Map(), onAudited, nameOnce);
  }

  /** Inside a transaction that the caller has begun. Nobody hears of what it audits or passes over. */
  static within(transaction: Database): Store {
    return new Store(
      transaction,
      new Map(),
      () => undefined,
      () => undefined,
    );
  }

  /** Throws `DamagedRow` now, if a scan or a repair would. */
  async requireEssentialRows(): Promise<void> {
    await this.services.all();
    await this.states.all();
    await this.pushes.all();
    await this.episodes.open();
    await this.repairs.inStatus('requested', 'running', 'paused', 'interrupted');
    await this.holds.inForce();
    await this.standby.all();
  }

  async transaction<T>(work: (store: Store) => Promise<T>): Promise<T> {
    const audited: AuditEntry[] = [];
    const result = await this.#db
      .transaction()
      .execute((db) => work(new Store(db, this.#editions, (entry) => audited.push(entry), this.#onDamaged)));
    for (const entry of audited) this.#onAudited(entry);
    return result;
  }

  /** When it was last scanned into, or else last audited. A time just after a jump of the clock is no evidence. */
  async lastUsedAt(): Promise<number | undefined> {
    const scans = this.#db.selectFrom('services').select('checked_at as at').where('retired_at', 'is', null);
    const entries = this.#db.selectFrom('audit').select('at').orderBy('position', 'desc');
    const last = await scans.orderBy('checked_at', 'desc').limit(1).executeTakeFirst();
    const at = (last ?? (await entries.limit(1).executeTakeFirst()))?.at;
    const jump = await this.cursors.lastJump();
    return at !== undefined && jump && at >= jump.to && at < jump.to + TRUST_AFTER_MS ? jump.from : at;
  }

  /** Throws `Unavailable` when the database does not answer. */
  async ping(): Promise<void> {
    await this.#db.selectFrom('store_version').selectAll().execute();
  }

  close(): Promise<void> {
    return this.#db.destroy();
  }
}
