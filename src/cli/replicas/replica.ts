// Several processes on one PostgreSQL. One is active: it alone talks to the CDNs, so each account has one request
// budget and one scan at a time. All serve pages and reads, and hand the rest to the active one as jobs.

import PQueue from 'p-queue';
import { z } from 'zod';
import { Engine, type EngineOptions } from '../../engine/engine.ts';
import { Job, QUEUES, type Queue } from '../../engine/runtime/job.ts';
import { Updates } from '../../engine/runtime/updates.ts';
import { answerForwarded, type Forward, ForwardedCall } from '../../proxy/forwarding.ts';
import type { Host } from '../server/host.ts';
import type { Deployment } from './deployment.ts';
import { deploymentAt } from './deployment.ts';
import { Jobs } from './jobs.ts';
import { Link, type Signal } from './link.ts';

const Work = z.union([z.object({ job: Job }), z.object({ call: ForwardedCall })]);

export class Replica implements Host {
  /** Every replica's, so that a stream hears of all that happens. */
  readonly updates = new Updates();
  readonly #options: EngineOptions;
  readonly #link: Link;
  readonly #jobs: Jobs;
  /** Taking over, stepping down and the leader's status happen one at a time, in order. */
  readonly #turns = new PQueue({ concurrency: 1 });
  #engine: Engine;
  #hasLock = false;
  #isActive = false;
  #isStopping = false;

  static async join(url: string, options: EngineOptions): Promise<Replica> {
    return new Replica(await deploymentAt(url), options);
  }

  private constructor(deployment: Deployment, options: EngineOptions) {
    const { logger } = options;
    this.#options = options;
    this.#link = new Link(
      deployment,
      {
        onSignal: (signal) => this.#onSignal(signal),
        onBeat: (hasLock) => this.#onBeat(hasLock),
        onLost: () => this.#stepDown(),
      },
      logger,
    );
    this.#jobs = new Jobs(deployment, (signal) => this.#link.send(signal), logger);
    this.#engine = this.#newEngine();
  }

  engine = (): Engine => this.#engine;

  isActive = (): boolean => this.#isActive;

  forward: Forward = (queue, call) => this.#jobs.run(queue, { call });

  async start(): Promise<void> {
    await this.#jobs.open();
    await this.#engine.leaderStatus.read();
    this.#link.open();
  }

  /** It keeps the lock, so the next beat has the new engine take over. */
  restart(): Promise<void> {
    return this.#turns.add(async () => {
      if (this.#isStopping) return;
      this.#isActive = false;
      await this.#engine.stop();
      this.#engine = this.#newEngine();
    });
  }

  /** The lock is kept until no repair runs here, so that the next replica cuts none off. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    await this.#turns.onIdle();
    await this.#engine.stop();
    await this.#link.close();
    await this.#jobs.close();
  }

  #newEngine(): Engine {
    const engine = new Engine({
      ...this.#options,
      dispatch: async (job) => void (await this.#jobs.run(job.queue, { job })),
    });
    engine.updates.listen((update) =>
      this.#inTurn(async () => {
        if (update.type === 'scan' && this.#isActive) await this.#engine.leaderStatus.post();
        this.#link.send({ update });
      }),
    );
    // Pages are served by every replica, and link to the code.
    engine.codeStore.start();
    return engine;
  }

  #onSignal(signal: Signal): void {
    if ('done' in signal) this.#jobs.noteDone(signal.done);
    else if ('queued' in signal) this.#work(signal.queued);
    else if ('storeFault' in signal) {
      if (!this.#isActive) this.#engine.storeHealth.fault = signal.storeFault ?? undefined;
    } else
      this.#inTurn(async () => {
        if (signal.update.type === 'scan' && !this.#isActive) await this.#engine.leaderStatus.read();
        this.updates.announce(signal.update);
      });
  }

  #onBeat(hasLock: boolean): void {
    this.#hasLock = hasLock;
    for (const queue of QUEUES) this.#work(queue);
    if (this.#isActive) this.#link.send({ storeFault: this.#engine.storeHealth.fault ?? null });
    if (this.#turns.size > 0) return;
    this.#inTurn(async () => {
      if (this.#hasLock && !this.#isActive) await this.#takeOver();
      if (this.#isActive) await this.#jobs.failOrphans();
      await (this.#isActive ? this.#engine.leaderStatus.post() : this.#engine.leaderStatus.read());
    });
  }

  async #takeOver(): Promise<void> {
    const engine = this.#engine;
    await engine.takeOver();
    // The lock may have gone again meanwhile.
    if (engine !== this.#engine || this.#isStopping) return;
    this.#isActive = true;
    engine.watch();
  }

  /** An engine cannot be started twice, and what it remembers may be outdated by the time it is active again. */
  #stepDown(): void {
    const hadLock = this.#hasLock;
    [this.#hasLock, this.#isActive] = [false, false];
    if (!hadLock || this.#isStopping) return;
    void this.#engine.stop();
    this.#engine = this.#newEngine();
  }

  #work(queue: Queue): void {
    if (!this.#isActive || this.#isStopping) return;
    const engine = this.#engine;
    void this.#jobs.take(queue, async (sent) => {
      const work = Work.parse(sent);
      return 'call' in work ? answerForwarded(work.call, engine) : engine.perform(work.job).then(() => ({}));
    });
  }

  #inTurn(work: () => Promise<void>): void {
    if (this.#isStopping) return;
    this.#turns
      .add(work)
      .catch((err) => this.#options.logger.error({ err }, 'Keeping up with the other replicas failed'));
  }
}
