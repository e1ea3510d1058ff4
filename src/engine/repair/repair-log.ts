import type { AuditEntry } from '../../core/audit.ts';
import { serviceKey } from '../../core/diff/keys.ts';
import type { ServiceReport } from '../../core/diff/report.ts';
import { withAct } from '../../core/repair/acts.ts';
import { ENDS_HELD, holdGuard, placesOf } from '../../core/repair/off-limits.ts';
import { isHalted, type Repair, type RepairStatus } from '../../core/repair/repair.ts';
import type { Clock } from '../../core/time/clock.ts';
import type { Store } from '../../store/store.ts';
import type { Announce, Announcement } from '../notify/announce.ts';
import { Refusal } from '../refusal.ts';
import type { Updates } from '../runtime/updates.ts';

const OVER: readonly RepairStatus[] = ['cancelled', 'lapsed', 'abandoned', 'failed', 'succeeded'];

/** What the audit log says about a change to a repair. */
export interface RepairEntry extends Omit<AuditEntry, 'at' | 'service' | 'repair'> {
  /** What the channels are told of it, if anything. */
  news?: Announcement;
}

/** Every change to a repair goes through here, so that it and its audit entry are stored together or not at all. */
export class RepairLog {
  readonly #store: Store;
  readonly #clock: Clock;
  readonly #updates: Updates;
  readonly #announce: Announce;

  constructor(store: Store, clock: Clock, updates: Updates, announce: Announce) {
    this.#announce = announce;
    this.#updates = updates;
    this.#store = store;
    this.#clock = clock;
  }

  async get(id: string): Promise<Repair> {
    const repair = await this.#store.repairs.get(id);
    if (!repair) throw new Refusal('not-found', 'There is no such repair.');
    return repair;
  }

  running(): Promise<Repair[]> {
    return this.#store.repairs.running();
  }

  /** Each with its service's latest report. */
  async inStatus(status: RepairStatus): Promise<{ repair: Repair; report?: ServiceReport }[]> {
    const { repairs, services } = this.#store;
    const found = await repairs.inStatus(status);
    return Promise.all(
      found.map(async (repair) => ({ repair, report: (await services.get(serviceKey(repair.service)))?.report })),
    );
  }

  /** Why a repair may write nothing more, if a hold has come over what it changes. */
  async whyHeld({ service, plan }: Repair): Promise<string | undefined> {
    const held = (await this.#store.episodes.open(serviceKey(service))).filter(({ hold }) => hold);
    if (held.some(({ subject }) => plan.resolves.includes(subject))) return ENDS_HELD;
    return holdGuard(held.flatMap(({ resource, problem }) => placesOf(resource, problem)))(plan.changes);
  }

  add(repair: Repair, entry: RepairEntry): Promise<void> {
    return this.#store.transaction(async (store) => {
      await store.repairs.add(repair);
      await audit(store, repair, entry, this.#clock.now());
    });
  }

  /** Undefined when the repair has moved on since `repair` was read. Whatever else changed meanwhile is kept. */
  change(repair: Repair, changes: Partial<Repair>, ...entries: RepairEntry[]): Promise<Repair | undefined> {
    const at = this.#clock.now();
    const service = serviceKey(repair.service);
    const ending = changes.status && OVER.includes(changes.status) ? { endedAt: at } : {};
    return this.#store
      .transaction(async (store) => {
        const stored = await store.repairs.get(repair.id);
        if (!stored || progressOf(stored) !== progressOf(repair)) return undefined;
        if (changes.status === 'running') await requireNoOtherRunning(store, repair);
        const changed = { ...stored, ...changes, ...ending };
        if (!(await store.repairs.update(changed, repair.status))) return undefined;
        if (changes.status === 'running' && repair.undoes) await noteUndoing(store, changed, at);
        for (const { news, ...entry } of entries) {
          await audit(store, repair, entry, at);
          if (news) await this.#announce(store, news);
        }
        return changed;
      })
      .finally(() => this.#updates.announce({ type: 'service', service }));
  }

  note(repair: Repair, entry: RepairEntry): Promise<void> {
    return audit(this.#store, repair, entry, this.#clock.now());
  }

  /** Runs `work`, and puts its refusal, if there is one, in the audit log. */
  async auditingRefusals<T>(
    about: { actor: string; service: string; repair?: string },
    work: () => Promise<T>,
  ): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const entry = { ...about, at: this.#clock.now(), action: 'repair.refused' };
      if (error instanceof Refusal) await this.#store.audit.append({ ...entry, summary: error.message });
      throw error;
    }
  }

  requireNoOtherRunning(repair: Repair): Promise<void> {
    return requireNoOtherRunning(this.#store, repair);
  }
}

/** The status alone is not enough: a repair can be continued and interrupted again while a slow request is under way. */
function progressOf({ status, journal }: Repair): string {
  return JSON.stringify([status, journal.map(({ step, status, startedAt }) => [step, status, startedAt])]);
}

async function requireNoOtherRunning(store: Store, repair: Repair): Promise<void> {
  const other = (await store.repairs.running(serviceKey(repair.service))).find(({ id }) => id !== repair.id);
  if (other)
    throw new Refusal(
      'conflict',
      `${other.confirmedBy} is running another repair on this service: ${other.plan.title}. Wait for it to end.`,
    );
}

/** A repair that is rolled back part way can never be continued. */
async function noteUndoing(store: Store, { id, undoes = '', confirmedBy = '' }: Repair, at: number): Promise<void> {
  const original = await store.repairs.get(undoes);
  if (!original || original.undoneBy === id) return;
  const ending = isHalted(original)
    ? { status: 'abandoned' as const, endedAt: at, ...withAct(original, { act: 'abandoned', by: confirmedBy, at }) }
    : {};
  await store.repairs.update({ ...original, ...ending, undoneBy: id }, original.status);
  if (!isHalted(original)) return;
  const summary = `${original.plan.title}. It is being rolled back.`;
  await audit(store, original, { actor: confirmedBy, action: 'repair.abandoned', summary }, at);
}

function audit(store: Store, { id, service }: Repair, entry: Omit<RepairEntry, 'news'>, at: number): Promise<void> {
  return store.audit.append({ ...entry, at, service: serviceKey(service), repair: id });
}
