// All that an account keeps from one scan to the next. A CDN's own code keeps nothing.
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import { oncePerObject } from '../../../core/collections.ts';
import { explain } from '../../../core/failure.ts';
import { type Clock, DAY, MINUTE } from '../../../core/time/clock.ts';
import { canonicalJson, contentHash } from '../../../core/value/json.ts';
import type { Archive } from '../../provider.ts';
import { againIf } from './again.ts';

/** Several for each resource of the largest account. */
export const MOST_ENTRIES = 500_000;
/** What nobody asks for in this time belongs to something that is no longer watched. */
const IDLE_MS = 7 * DAY;
/** Of one service. Enough for the served version, the one in state, and the look back through history. */
const VERSIONS_IN_MEMORY = 16;
/** Raise it when versions are read or masked differently in a way that no `tables` show, as by a function they call. */
const VERSION_FORMAT = 1;
const LIST_AGAIN_MS = 5 * MINUTE;

export interface Slot<T> {
  get(): T | undefined;
  /** Undefined empties it. */
  set(value: T | undefined): void;
}

export interface StoredSlot<T> {
  get(): Promise<T | undefined>;
  set(value: T): Promise<void>;
}

/** What a version's content was made with. A copy that was made with anything else is not found. */
export interface VersionForm<T> {
  schema: z.ZodType<T>;
  /** The field tables, and any other constant that decides what is read or masked. */
  tables: object;
  /** Where it is masked besides. */
  secretPaths: readonly (readonly string[])[];
  /** False for what can still change, or is not masked in full. That stays in memory. */
  isStored: boolean;
}

/** After a failed read, `value` is still the last good one. */
export interface LastGood<T> {
  value?: T;
  fault?: string;
}

interface OccasionalRead<T> {
  basis: string;
  askedAt: number;
  latest: Promise<LastGood<T>>;
  settled?: LastGood<T>;
}

const shapeOf = oncePerObject((tables: object) =>
  contentHash(
    JSON.stringify(tables, (_key, value: unknown) =>
      typeof value === 'function' || value instanceof RegExp ? String(value) : value,
    ),
  ),
);

export class ReadCache {
  readonly #provider: string;
  readonly #clock: Clock;
  readonly #archive: Archive | undefined;
  readonly #entries: LRUCache<string, NonNullable<unknown>>;

  constructor(provider: string, clock: Clock, archive?: Archive) {
    this.#provider = provider;
    this.#clock = clock;
    this.#archive = archive;
    this.#entries = new LRUCache({
      maxSize: MOST_ENTRIES,
      sizeCalculation: () => 1,
      ttl: IDLE_MS,
      ttlResolution: 0,
      updateAgeOnGet: true,
      perf: clock,
    });
  }

  dropExpired(): void {
    this.#entries.purgeStale();
  }

  /** One value, in memory. A key is used in one place only, which is what gives the value its type. */
  slot<T extends NonNullable<unknown>>(key: string): Slot<T> {
    return {
      get: () => this.#entries.get(key) as T | undefined,
      set: (value) => void this.#entries.set(key, value),
    };
  }

  /** One value about a service that outlasts a restart. It must hold no secret. */
  stored<T extends object>(id: string, key: string, schema: z.ZodType<T>): StoredSlot<T> {
    const [service, memory] = [{ provider: this.#provider, id }, this.slot<T>(`${key} of ${id}`)];
    return {
      get: async () => memory.get() ?? schema.safeParse(await this.#archive?.get(service, key)).data,
      set: async (value) => {
        memory.set(value);
        // Set beside the archive and not the memory, since a mask that widens empties the archive.
        const kept = await this.#archive?.get(service, key);
        if (canonicalJson(kept ?? null) !== canonicalJson(value)) await this.#archive?.put(service, key, value);
      },
    };
  }

  /** A service's versions by name: the latest used in memory, and all in the archive. */
  versions<T extends object>(id: string, form: VersionForm<T>): (name: string) => StoredSlot<T> {
    const memory = this.slot<LRUCache<string, object>>(`versions of ${id}`);
    const recent = memory.get() ?? new LRUCache({ max: VERSIONS_IN_MEMORY });
    memory.set(recent);
    const [service, archive] = [{ provider: this.#provider, id }, form.isStored ? this.#archive : undefined];
    const masks = form.secretPaths.map((path) => JSON.stringify(path)).sort();
    const hash = contentHash([VERSION_FORMAT, shapeOf(form.tables), masks]);
    return (name) => {
      const key = `${name} ${hash}`;
      return {
        async get(): Promise<T | undefined> {
          if (!recent.has(key)) recent.set(key, form.schema.safeParse(await archive?.get(service, key)).data);
          return recent.get(key) as T | undefined;
        },
        async set(content): Promise<void> {
          recent.set(key, content);
          await archive?.put(service, key, content);
        },
      };
    };
  }

  /**
   * Reads an empty answer again, unless the last one was empty too. What stays empty thus costs a quiet scan nothing.
   * `trustsFirst` spares the second read of a list that has never been seen, where little rests on it.
   */
  async confirmEmpty<T>(
    key: string,
    read: () => Promise<T>,
    isEmpty: (answer: T) => boolean,
    { trustsFirst = false } = {},
  ): Promise<T> {
    const wasEmpty = this.slot<boolean>(`emptiness of ${key}`);
    const answer = await againIf(read, (first) => isEmpty(first) && !(wasEmpty.get() ?? trustsFirst));
    wasEmpty.set(isEmpty(answer));
    return answer;
  }

  /**
   * For a list that serves a whole account: read every few minutes, and at once when `basis` moves or it `isDue`.
   * No scan waits for a routine read, since every service would. It gets the answer before.
   */
  async occasionally<T>(key: string, basis: string, read: () => Promise<T>, isDue: boolean): Promise<LastGood<T>> {
    const slot = this.slot<OccasionalRead<T>>(key);
    const [now, last] = [this.#clock.now(), slot.get()];
    const isUsable = last?.basis === basis && !isDue;
    if (isUsable && Math.abs(now - last.askedAt) < LIST_AGAIN_MS) return last.settled ?? last.latest;

    const latest = read().then(
      (value): LastGood<T> => ({ value }),
      (error) => ({ value: last?.settled?.value, fault: explain(error) }),
    );
    const entry: OccasionalRead<T> = { basis, askedAt: now, latest, settled: isUsable ? last.settled : undefined };
    slot.set(entry);
    latest.then(
      (settled) => Object.assign(entry, { settled }),
      // A bug is thrown to whoever asks next.
      () => Object.assign(entry, { settled: undefined }),
    );
    return entry.settled ?? latest;
  }
}
