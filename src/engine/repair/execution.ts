// Runs a confirmed repair's steps. Each is journalled before it is sent, and one whose outcome is unclear is
// probed rather than sent again.
import { type Clock, SECOND } from '../../core/clock.ts';
import { explain } from '../../core/failure.ts';
import type { Repair, RepairStatus } from '../../core/repair.ts';
import {
  type Done,
  type Intent,
  type Probe,
  resolveIntent,
  type Step,
  type StepRecord,
  StepRefused,
} from '../../core/step.ts';
import { NoAnswer, Throttled } from '../../gateway/exchange.ts';
import type { StepRunner } from '../../providers/provider.ts';
import type { Ledger } from './ledger.ts';

const SENDS = 3;

/** A read can lag behind the write, so "not done" is believed only after it has held for a while. */
const AFTER_UNCLEAR_WRITE = { everyMs: 2 * SECOND, forMs: 8 * SECOND };

type Stop = {
  status: Extract<RepairStatus, 'failed' | 'interrupted' | 'paused'>;
  message: string;
  isUnclear?: boolean;
};

export interface Surroundings {
  runner: StepRunner;
  ledger: Ledger;
  clock: Clock;
  /** Aborts when the process is shutting down. */
  signal: AbortSignal;
  /** False after a restart: waiting goes on, but nothing is written until a person says so. */
  isAttended: boolean;
  /** Reads the service again, so that the page turns together with the result. */
  rescan(): Promise<void>;
}

export class Execution {
  #repair: Repair;
  readonly #around: Surroundings;

  constructor(repair: Repair, surroundings: Surroundings) {
    this.#repair = repair;
    this.#around = surroundings;
  }

  async run(): Promise<void> {
    const { ledger, signal, rescan } = this.#around;
    const stop = await this.#runSteps();
    // Left as running, it is picked up again at the next start.
    if (stop && signal.aborted) return;
    await rescan();
    const { status, message } = stop ?? { status: 'succeeded' as const, message: undefined };
    const entry = { actor: this.#actor, action: `repair.${status}`, summary: message ?? this.#repair.plan.title };
    await ledger.change(this.#repair, { status, message }, entry);
  }

  get #actor(): string {
    return this.#repair.confirmedBy ?? 'unknown';
  }

  async #runSteps(): Promise<Stop | undefined> {
    const pending = this.#repair.plan.steps.filter((step) => this.#recordOf(step)?.status !== 'done');
    for (const [index, step] of pending.entries()) {
      if (this.#around.signal.aborted) return { status: 'interrupted', message: 'Driftline was stopped.' };
      const isConfirmed = (index === 0 && this.#around.isAttended) || this.#recordOf(step) !== undefined;
      if (step.confirmation && !isConfirmed) return { status: 'paused', message: step.confirmation };
      const stop = await this.#runStep(step).catch(
        (error): Stop => ({ status: error instanceof Throttled ? 'interrupted' : 'failed', message: explain(error) }),
      );
      if (!stop) continue;
      if (this.#recordOf(step) && !this.#around.signal.aborted)
        await this.#journal(step, { status: stop.isUnclear ? 'unclear' : 'failed', note: stop.message });
      return stop;
    }
    return undefined;
  }

  #runStep(step: Step): Promise<Stop | undefined> {
    return step.wait ? this.#wait(step, step.wait) : this.#write(step);
  }

  async #wait(step: Step, { everyMs, forMs }: NonNullable<Step['wait']>): Promise<Stop | undefined> {
    // The deadline counts from the journal's entry, so it survives a restart.
    const begun = this.#recordOf(step);
    const { startedAt } = begun?.status === 'started' ? begun : await this.#journal(step, { status: 'started' });
    const probe = await this.#poll(this.#intentOf(step), everyMs, startedAt + forMs);
    if (probe.result === 'done') return this.#finish(step, probe);
    const isUnclear = probe.result === 'cannot-tell';
    return { status: isUnclear ? 'interrupted' : 'failed', message: probe.reason, isUnclear };
  }

  async #write(step: Step): Promise<Stop | undefined> {
    const { runner, clock, isAttended, signal } = this.#around;
    const intent = this.#intentOf(step);
    const earlier = this.#recordOf(step)?.status;
    let doubt =
      earlier === 'started' || earlier === 'unclear' ? 'It was started, and its outcome was never seen.' : undefined;
    for (let sent = 0; ; sent++) {
      if (doubt) {
        const probe = await this.#poll(intent, AFTER_UNCLEAR_WRITE.everyMs, clock.now() + AFTER_UNCLEAR_WRITE.forMs);
        if (probe.result === 'done') return this.#finish(step, probe);
        if (probe.result === 'cannot-tell' || sent === SENDS)
          return {
            status: 'interrupted',
            message: `${doubt} ${probe.reason}`,
            isUnclear: probe.result === 'cannot-tell',
          };
      }
      if (!isAttended || signal.aborted)
        return {
          status: 'interrupted',
          message: 'Driftline was restarted part way, and writes nothing more until someone continues.',
        };
      await this.#journal(step, { status: 'started' });
      try {
        return await this.#finish(step, await runner.send(intent));
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
        doubt = error.message;
      }
    }
  }

  /** Probes at least once, and then until the step is done or the deadline has passed. */
  async #poll(intent: Intent, everyMs: number, deadline: number): Promise<Probe> {
    const { runner, clock, signal } = this.#around;
    for (;;) {
      const probe = await runner.probe(intent).catch((error): Probe => {
        if (error instanceof StepRefused) throw error;
        return { result: 'cannot-tell', reason: explain(error) };
      });
      if (probe.result === 'done' || clock.now() >= deadline || signal.aborted) return probe;
      await clock.sleep(everyMs, signal);
    }
  }

  async #finish(step: Step, { outputs, note, isWarning }: Done): Promise<undefined> {
    await this.#journal(step, { status: 'done', outputs, note, isWarning });
  }

  async #journal(step: Step, update: Omit<StepRecord, 'step' | 'startedAt' | 'endedAt'>): Promise<StepRecord> {
    const now = this.#around.clock.now();
    const times =
      update.status === 'started'
        ? { startedAt: now }
        : { startedAt: this.#recordOf(step)?.startedAt ?? now, endedAt: now };
    const record = { step: step.id, ...update, ...times };
    const journal = [...this.#repair.journal.filter((other) => other.step !== step.id), record];
    const summary = [`${step.summary}.`, update.note].filter(Boolean).join(' ');
    const entry =
      step.wait && update.status === 'started'
        ? undefined
        : { actor: this.#actor, action: `step.${update.status}`, summary };
    const saved = await this.#around.ledger.change(this.#repair, { journal }, entry);
    if (!saved) throw new Error(`Repair ${this.#repair.id} was changed by something else while it ran`);
    this.#repair = saved;
    return record;
  }

  #recordOf({ id }: Step): StepRecord | undefined {
    return this.#repair.journal.find(({ step }) => step === id);
  }

  #intentOf({ intent }: Step): Intent {
    return resolveIntent(intent, this.#repair.journal);
  }
}
