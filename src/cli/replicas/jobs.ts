import type pg from 'pg';
import PgBoss from 'pg-boss';
import { z } from 'zod';
import { Unavailable } from '../../core/failure.ts';
import { SECOND } from '../../core/time/clock.ts';
import { isObject } from '../../core/value/json.ts';
import { Refusal } from '../../engine/refusal.ts';
import { QUEUES, type Queue } from '../../engine/runtime/job.ts';
import type { Logger } from '../../engine/runtime/logger.ts';
import { LOCKS, openPool, unavailable } from '../../store/drivers/postgres.ts';
import { systemClock } from '../system.ts';
import type { Deployment } from './deployment.ts';
import type { Signal } from './link.ts';

/** A job that nobody has begun by then is withdrawn: a confirmation must not take effect long after it was given. */
const BEGIN_WITHIN_MS = 20 * SECOND;
const BATCH = 20;

const NOBODY_ACTIVE =
  'No replica is active at the moment. One takes over within 30 seconds; look again, then try again.';
const CUT_OFF = 'The active replica stopped while it was doing this. Look at what became of it, then try again.';

/** As text, since PostgreSQL's JSON type cannot hold every string. */
const Envelope = z.object({ text: z.string() });

const Outcome = z.union([
  z.object({
    refusal: z.object({ kind: z.enum(['not-found', 'forbidden', 'conflict', 'invalid']), message: z.string() }),
  }),
  z.object({ unavailable: z.string() }),
  z.object({ answer: z.custom<object>(isObject) }),
]);
type Outcome = z.infer<typeof Outcome>;

type Perform = (work: unknown) => Promise<object>;

/** Scans, repairs and notifications as pg-boss jobs. Any replica sends them, the active one runs them, and none is retried. */
export class Jobs {
  readonly #pool: pg.Pool;
  readonly #boss: PgBoss;
  readonly #signal: (signal: Signal) => void;
  readonly #logger: Logger;
  readonly #schema: string;
  readonly #waiting = new Map<string, AbortController>();
  readonly #running = new Set<string>();

  constructor({ url, name }: Deployment, signal: (signal: Signal) => void, logger: Logger) {
    this.#schema = `${name}_jobs`;
    this.#pool = openPool(url, 4);
    const db = { executeSql: (text: string, values: unknown[]) => this.#pool.query(text, values) };
    // A job is deleted as soon as its sender has the result. These are for those whose sender died.
    this.#boss = new PgBoss({
      db,
      schema: this.#schema,
      schedule: false,
      archiveCompletedAfterSeconds: 60,
      deleteAfterMinutes: 1,
      retentionMinutes: 5,
      maintenanceIntervalSeconds: 60,
      retryLimit: 0,
      expireInHours: 12,
    });
    this.#boss.on('error', (cause) => logger.error({ err: unavailable(cause) }, 'The job queue failed'));
    this.#signal = signal;
    this.#logger = logger;
  }

  /** Replicas that start together would race to make the queues' tables. */
  async open(): Promise<void> {
    const client = await this.#pool.connect().catch(rethrow);
    try {
      await client.query(`select pg_advisory_lock(${LOCKS.setUp})`);
      await this.#boss.start();
      for (const queue of QUEUES) await this.#boss.createQueue(queue);
    } finally {
      client.release(true);
    }
  }

  /** Has the active replica do it, and answers or throws as that did. */
  async run(queue: Queue, work: object): Promise<object> {
    const id = crypto.randomUUID();
    await this.#boss.send(queue, { text: JSON.stringify(work) }, { id }).catch(rethrow);
    this.#signal({ queued: queue });
    const outcome = await this.#outcomeOf(queue, id).finally(async () => {
      this.#waiting.delete(id);
      await this.#boss.deleteJob(queue, id).catch(() => undefined);
    });
    if ('refusal' in outcome) throw new Refusal(outcome.refusal.kind, outcome.refusal.message);
    if ('unavailable' in outcome) throw new Unavailable(outcome.unavailable);
    return outcome.answer;
  }

  noteDone(id: string): void {
    this.#waiting.get(id)?.abort();
  }

  /** Begins every job that waits in a queue, without waiting for any to end. */
  async take(queue: Queue, perform: Perform): Promise<void> {
    for (let isMore = true; isMore; ) {
      const jobs = await this.#boss.fetch(queue, { batchSize: BATCH, includeMetadata: true });
      for (const job of jobs) {
        this.#running.add(job.id);
        void this.#carryOut(job, perform).finally(() => this.#running.delete(job.id));
      }
      isMore = jobs.length === BATCH;
    }
  }

  /** For the active replica. A job that it is not running was its predecessor's, or its end could not be stored. */
  async failOrphans(): Promise<void> {
    // The age spares one that is being fetched at this moment.
    const { rows } = await this.#pool.query<{ id: string; name: string }>(
      `select id, name from ${this.#schema}.job where state = 'active' and started_on < now() - interval '5 seconds'`,
    );
    for (const { name, id } of rows) if (!this.#running.has(id)) await this.#boss.fail(name, id);
  }

  async close(): Promise<void> {
    await this.#boss.stop({ graceful: false, wait: true });
    await this.#pool.end();
  }

  async #outcomeOf(queue: Queue, id: string): Promise<Outcome> {
    for (const sentAt = performance.now(); ; ) {
      const done = new AbortController();
      this.#waiting.set(id, done);
      const job = await this.#boss.getJobById(queue, id).catch(rethrow);
      if (job?.state === 'completed') return Outcome.parse(JSON.parse(Envelope.parse(job.output).text));
      if (job?.state !== 'created' && job?.state !== 'active') return { unavailable: CUT_OFF };
      if (job.state === 'created' && performance.now() - sentAt > BEGIN_WITHIN_MS)
        return { unavailable: NOBODY_ACTIVE };
      await systemClock.sleep(SECOND, done.signal);
    }
  }

  async #carryOut(
    { id, name, data, createdOn, startedOn }: PgBoss.JobWithMetadata<unknown>,
    perform: Perform,
  ): Promise<void> {
    const attempt = async (): Promise<Outcome> => {
      if (Number(startedOn) - Number(createdOn) > BEGIN_WITHIN_MS) return { unavailable: NOBODY_ACTIVE };
      return { answer: await perform(JSON.parse(Envelope.parse(data).text)) };
    };
    const outcome = await attempt().catch((error) => this.#explain(error));
    try {
      await this.#boss.complete(name, id, { text: JSON.stringify(outcome) });
      this.#signal({ done: id });
    } catch (cause) {
      this.#logger.error({ err: unavailable(cause) }, 'The result of a job could not be stored');
    }
  }

  #explain(err: unknown): Outcome {
    if (err instanceof Refusal) return { refusal: { kind: err.kind, message: err.message } };
    if (err instanceof Unavailable) return { unavailable: err.message };
    this.#logger.error({ err }, 'A job failed');
    return { unavailable: 'The active replica met an unexpected error. Its log has the details.' };
  }
}

function rethrow(cause: unknown): never {
  throw unavailable(cause);
}
