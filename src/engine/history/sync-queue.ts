import type { SyncJob } from './sync-jobs.ts';

export interface SyncTask {
  syncJob: SyncJob;
  service: string;
  connection: string;
  /** Never rejects. */
  run(): Promise<void>;
}

/** Each connection does one errand of each kind at a time, so a slow account or a long backfill delays no author. */
export class SyncQueue {
  /** By lane, and then by service. A first scan leaves thousands here. */
  readonly #waiting = new Map<string, Map<string, SyncTask>>();
  readonly #running = new Map<SyncTask, Promise<void>>();

  /** It takes the place of the same errand for the same service, if that has not begun. */
  add(job: SyncTask): void {
    const lane = `${job.syncJob} ${job.connection}`;
    this.#waiting.set(lane, (this.#waiting.get(lane) ?? new Map()).set(job.service, job));
  }

  has(service: string): boolean {
    const isWaiting = [...this.#waiting.values()].some((lane) => lane.has(service));
    return isWaiting || [...this.#running.keys()].some((job) => job.service === service);
  }

  /** Begins whatever can begin, and goes on as each job ends. */
  advance(): void {
    for (const syncJob of ['recent', 'backfill']) {
      for (const lane of this.#waiting.values()) {
        const [job] = lane.values();
        if (job?.syncJob !== syncJob || this.#isBlocked(job)) continue;
        lane.delete(job.service);
        const ended = job.run().then(() => {
          this.#running.delete(job);
          this.advance();
        });
        this.#running.set(job, ended);
      }
    }
  }

  async drain(): Promise<void> {
    this.advance();
    while (this.#running.size > 0) await Promise.all(this.#running.values());
  }

  #isBlocked({ connection, syncJob }: SyncTask): boolean {
    return [...this.#running.keys()].some(
      (other) => other.connection === connection && (other.syncJob === syncJob || other.syncJob === 'recent'),
    );
  }
}
