import { sql } from 'kysely';
import { z } from 'zod';
import { PlanRecord } from '../core/reported/reported.ts';
import { type Mask, maskPaths } from '../core/secrets/mask.ts';
import type { SecretPaths } from '../core/secrets/scrub.ts';
import { HOUR, type Range } from '../core/time/clock.ts';
import { type Group, isGroup, Path, Value } from '../core/value/value.ts';
import { parseBody, Queries } from './queries.ts';

const Fields = z.custom<Group>((value) => isGroup(Value.safeParse(value).data));

/** What state held for a service at its latest scan, masked, so that the next change can be spelled out. */
export const NotedState = z.object({
  hash: z.string(),
  /** It has been like this at least since then. */
  since: z.number(),
  /** Digests made with another key cannot be compared. */
  keyCheck: z.string(),
  resources: z.array(z.object({ key: z.string(), address: z.string(), fields: Fields })),
});
export type NotedState = z.infer<typeof NotedState>;

const Attempts = z.object({ failures: z.number(), triedAt: z.number(), notes: z.array(z.string()) });

/** How far a service's records have been read. */
export const Cursor = z.object({
  /** What came before is the backfill's to read. */
  firstSeenAt: z.number(),
  stamp: z.string().optional(),
  readUntil: z.number(),
  versions: z.array(z.string()),
  recent: Attempts,
  backfill: Attempts,
  isBackfilled: z.boolean(),
  /** What the backfill is to read instead, once a later reading could not get the earlier states for a gap. */
  backfillRange: z.object({ from: z.number(), to: z.number() }).optional(),
  /** State moved while nobody watched, and its backend may know how. */
  missedStateAt: z.number().optional(),
  /** By container: why changes to its unmanaged contents are not being recorded. */
  unreadContents: z.record(z.string(), z.string()).optional(),
});
export type Cursor = z.infer<typeof Cursor>;

/** The clock's latest long step forward. */
const Jump = z.object({ from: z.number(), to: z.number() });

export class Cursors extends Queries {
  get(service: string): Promise<Cursor | undefined> {
    return this.#get(`records ${service}`, Cursor);
  }

  /** By service. */
  async all(): Promise<Map<string, Cursor>> {
    const rows = await this.db
      .selectFrom('services')
      .innerJoin('bookmarks', (join) => join.on('bookmarks.key', '=', sql<string>`'records ' || services.key`))
      .select(['services.key as service', 'bookmarks.key', 'body'])
      .execute();
    return new Map(this.parsed('bookmarks', rows, (row) => [row.service, parseBody(Cursor)(row)] as const));
  }

  save(service: string, cursor: Cursor): Promise<void> {
    return this.#put(`records ${service}`, cursor);
  }

  /** When the service was last scanned, without the cost of parsing its report. */
  async checkedAt(service: string): Promise<number | undefined> {
    const row = await this.db.selectFrom('services').select('checked_at').where('key', '=', service).executeTakeFirst();
    return row?.checked_at;
  }

  state(service: string): Promise<NotedState | undefined> {
    return this.#get(`state ${service}`, NotedState);
  }

  saveState(service: string, state: NotedState): Promise<void> {
    return this.#put(`state ${service}`, state);
  }

  /** What the plans of this name have reported, masked. */
  plan(name: string): Promise<PlanRecord | undefined> {
    return this.#get(`plan ${name}`, PlanRecord);
  }

  savePlan(name: string, record: PlanRecord): Promise<void> {
    return this.#put(`plan ${name}`, record);
  }

  async dropPlan(name: string): Promise<void> {
    await this.db
      .deleteFrom('bookmarks')
      .where('key', 'in', [`plan ${name}`, `ignores reported:${name}`])
      .execute();
  }

  /** By resource key: the masked paths that the code of a state, or of a plan, was last seen to ignore. */
  async codeIgnores(name: string): Promise<Map<string, Path[]> | undefined> {
    const entries = await this.#get(`ignores ${name}`, z.array(z.tuple([z.string(), z.array(Path)])));
    return entries && new Map(entries);
  }

  saveCodeIgnores(name: string, paths: ReadonlyMap<string, Path[]>): Promise<void> {
    return this.#put(`ignores ${name}`, [...paths]);
  }

  /** Since when each service, state, source or connection that is unknown has been so. */
  async unknownSince(): Promise<Map<string, number>> {
    return new Map(await this.#get('unknown', z.array(z.tuple([z.string(), z.number()]))));
  }

  saveUnknownSince(since: ReadonlyMap<string, number>): Promise<void> {
    return this.#put('unknown', [...since]);
  }

  lastJump(): Promise<Range | undefined> {
    return this.#get('clock', Jump);
  }

  /** Both ends move on while a jump is in doubt. When it was first seen is kept, to tell how long it has lasted. */
  async noteJump(jump: Range): Promise<void> {
    const last = await this.lastJump();
    const isSame = last && Math.abs(jump.from - last.from) < HOUR && Math.abs(jump.to - last.to) < HOUR;
    if (!isSame) await this.#put('clock', jump);
  }

  async scrub(service: string, secrets: SecretPaths, mask: Mask): Promise<void> {
    const state = await this.state(service);
    if (!state) return;
    const resources = state.resources.map((resource) => ({
      ...resource,
      fields: maskPaths(resource.fields, secrets.get(resource.key) ?? [], mask),
    }));
    await this.saveState(service, { ...state, resources });
  }

  async #get<T>(key: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const rows = await this.db.selectFrom('bookmarks').selectAll().where('key', '=', key).execute();
    return this.parsed('bookmarks', rows, parseBody(schema))[0];
  }

  async #put(key: string, value: unknown): Promise<void> {
    const body = JSON.stringify(value);
    await this.db
      .insertInto('bookmarks')
      .values({ key, body })
      .onConflict((conflict) => conflict.column('key').doUpdateSet({ body }))
      .execute();
  }
}
