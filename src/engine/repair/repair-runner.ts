import { Unavailable } from '../../core/failure.ts';
import type { Repair } from '../../core/repair/repair.ts';
import { type Clock, SECOND } from '../../core/time/clock.ts';
import type { Account } from '../../providers/provider.ts';
import { Refusal } from '../refusal.ts';
import type { Logger } from '../runtime/logger.ts';
import { type Connection, connectionOf } from '../scan/connections.ts';
import type { Scanner } from '../scan/scanner.ts';
import { type Consent, Execution, Overtaken } from './execution.ts';
import { whyPauseLapsed } from './pause.ts';
import type { RepairLog } from './repair-log.ts';
import { type SecretSource, unmaskerFor } from './unmask.ts';

interface RepairRunnerDeps {
  connections: readonly Connection[];
  scanner: Pick<Scanner, 'readService'>;
  repairLog: RepairLog;
  stateReader: SecretSource;
  clock: Clock;
  logger: Logger;
  signal: AbortSignal;
}

const UNATTENDED: Consent = { isAttended: false };

const STORE_RETRY_MS = 5 * SECOND;

/** Runs confirmed repairs in the background, so that they do not depend on a browser staying open. */
export class RepairRunner {
  readonly #deps: RepairRunnerDeps;
  readonly #underWay = new Map<Execution, Promise<void>>();
  /** By id: why a repair has stopped, while the store cannot be told so. */
  readonly #stranded = new Map<string, string>();

  constructor(deps: RepairRunnerDeps) {
    this.#deps = deps;
  }

  run(repair: Repair, account: Account, consent: Consent): void {
    const { logger, signal } = this.#deps;
    const execution = this.#executionOf(repair, account, consent);
    // Another replica may have taken over while it was being confirmed, and would not know of it.
    const running = signal.aborted ? this.#interrupt(repair.id, 'Driftline was stopped as it began.') : execution.run();
    const work = running
      .catch((err) => {
        if (err instanceof Overtaken) return;
        logger.error({ err }, 'A repair stopped on an unexpected error');
        if (err instanceof Unavailable)
          return this.#strand(repair.id, `${err.message} The repair stopped, and sent nothing more.`);
        return this.#interrupt(repair.id, 'Driftline met an unexpected error part way. Its log has the details.');
      })
      .catch((err) => logger.error({ err }, 'A stopped repair could not be stored'))
      .finally(() => this.#underWay.delete(execution));
    this.#underWay.set(execution, work);
  }

  asItStands(repair: Repair): Repair {
    const message = this.#stranded.get(repair.id);
    return message && repair.status === 'running' ? { ...repair, status: 'interrupted', message } : repair;
  }

  /** Asks the CDN about the step that an interrupted repair stopped at. It sends nothing. */
  async check(repair: Repair): Promise<void> {
    await this.#executionOf(repair, this.#accountOf(repair), UNATTENDED).check();
  }

  /** Throws a `Failure` when the CDN does not say. It sends nothing. */
  async whyPauseLapsed(repair: Repair): Promise<string | undefined> {
    return whyPauseLapsed(repair, this.#accountOf(repair).stepRunner(unmaskerFor(repair, this.#deps.stateReader)));
  }

  async callOff(id: string, actor: string, reason?: string): Promise<void> {
    await [...this.#underWay.keys()].find((execution) => execution.id === id)?.callOff(actor, reason);
  }

  /** Picks up the repairs that were running when the process last ended. */
  async recover(): Promise<void> {
    for (const repair of await this.#deps.repairLog.running()) {
      const account = connectionOf(this.#deps.connections, repair.service)?.account;
      if (account) this.run(repair, account, UNATTENDED);
      else
        await this.#interrupt(repair.id, 'Driftline was restarted part way, and has no credentials for this CDN now.');
    }
  }

  /** Its last replica may only be cut off, and not dead. Once a repair is interrupted, that one can journal no further step. */
  async takeOver(): Promise<void> {
    const message = 'The replica that ran it stopped part way. Nothing more is written until someone continues.';
    for (const { id } of await this.#deps.repairLog.running()) await this.#interrupt(id, message);
  }

  async idle(): Promise<void> {
    await Promise.all(this.#underWay.values());
  }

  #accountOf({ service }: Repair): Account {
    const account = connectionOf(this.#deps.connections, service)?.account;
    if (!account) throw new Refusal('conflict', 'Driftline has no credentials for this CDN now.');
    return account;
  }

  #executionOf(repair: Repair, account: Account, consent: Consent): Execution {
    const { scanner, repairLog, stateReader, clock, signal, logger } = this.#deps;
    const rescan = async (): Promise<void> => {
      await scanner
        .readService(repair.service, 'repair')
        .catch((err) => logger.error({ err }, 'The scan after a repair failed'));
    };
    const runner = account.stepRunner(unmaskerFor(repair, stateReader));
    return new Execution(repair, { runner, repairLog, clock, signal, rescan, ...consent });
  }

  async #strand(id: string, message: string): Promise<void> {
    const { clock, signal } = this.#deps;
    this.#stranded.set(id, message);
    while (!signal.aborted && this.#stranded.has(id)) {
      try {
        await this.#interrupt(id, message);
        this.#stranded.delete(id);
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        await clock.sleep(STORE_RETRY_MS, signal);
      }
    }
  }

  async #interrupt(id: string, message: string): Promise<void> {
    const { repairLog } = this.#deps;
    const repair = await repairLog.get(id);
    if (repair.status !== 'running') return;
    const entry = { actor: 'Driftline', action: 'repair.interrupted', summary: message };
    await repairLog.change(repair, { status: 'interrupted', message }, entry);
  }
}
