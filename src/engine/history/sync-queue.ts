import type { SyncJob } from './sync-jobs.ts';

interface SyncTask {
  syncJob: SyncJob;
  service: string;
  connection: string;
  /** Never rejects. */
  run(): Promise<void>;
}

/** Each connection does one job of each kind at a time, so a slow account or a long backfill delays no author. */
export class SyncQueue {
  /** By kind of job and connection, and then by service. A first scan leaves thousands here. */
  readonly #waiting = new Map<string, Map<string, SyncTask>>();
  readonly #running = new Map<SyncTask, Promise<void>>();

  /** It takes the place of the same job for the same service, if that has not begun. */
  add(task: SyncTask): void {
    const key = `${task.syncJob} ${task.connection}`;
    this.#waiting.set(key, (this.#waiting.get(key) ?? new Map()).set(task.service, task));
  }

  has(service: string): boolean {
    const isWaiting = [...this.#waiting.values()].some((queue) => queue.has(service));
    return isWaiting || [...this.#running.keys()].some((task) => task.service === service);
  }

  /** Begins whatever can begin, and goes on as each job ends. */
  advance(): void {
    for (const syncJob of ['recent', 'backfill']) {
      for (const queue of this.#waiting.values()) {
        const [task] = queue.values();
        if (task?.syncJob !== syncJob || this.#isBlocked(task)) continue;
        queue.delete(task.service);
        const ended = task.run().then(() => {
          this.#running.delete(task);
          this.advance();
        });
        this.#running.set(task, ended);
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
