// Runs a confirmed repair's steps. Each is journalled before it is sent, and one whose outcome is unclear is
// probed rather than sent again.

import { explain, Failure, fallBackOn } from '../../core/failure.ts';
import { withAct } from '../../core/repair/acts.ts';
import type { Repair, RepairAct } from '../../core/repair/repair.ts';
import {
  type Done,
  type Intent,
  NO_ANSWERS,
  type Probe,
  resolveIntent,
  type Step,
  StepGoesOn,
  type StepRecord,
  StepRefused,
} from '../../core/repair/step.ts';
import { type Clock, SECOND } from '../../core/time/clock.ts';
import { NoAnswer } from '../../http/exchange.ts';
import type { StepRunner } from '../../providers/provider.ts';
import { Refusal } from '../refusal.ts';
import { whyPauseLapsed } from './pause.ts';
import type { RepairEntry, RepairLog } from './repair-log.ts';
import { type Stop, stopFor } from './stop.ts';

const SENDS = 3;

/** A read can lag behind the write, so "not done" is believed only after it has held for a while. */
const AFTER_UNCLEAR_WRITE = { everyMs: 2 * SECOND, forMs: 8 * SECOND };

/** What a person has agreed to for this run. */
export interface Consent {
  /** False after a restart: waiting goes on, but nothing is written until a person says so. */
  isAttended: boolean;
  /** It was started by confirming the question that it had paused on. Continuing an interrupted repair is not that. */
  isPauseConfirmed?: boolean;
}

interface ExecutionDeps extends Consent {
  runner: StepRunner;
  repairLog: Pick<RepairLog, 'change' | 'note' | 'whyHeld'>;
  clock: Clock;
  /** Aborts when the process is shutting down. */
  signal: AbortSignal;
  /** Reads the service again, so that the page turns together with the result. */
  rescan(): Promise<void>;
}

/** Another request moved the repair on first. */
export class Overtaken extends Error {}

export class Execution {
  #repair: Repair;
  readonly #deps: ExecutionDeps;
  #calledOff?: RepairAct;

  constructor(repair: Repair, deps: ExecutionDeps) {
    this.#repair = repair;
    this.#deps = deps;
  }

  get id(): string {
    return this.#repair.id;
  }

  /** Asks the CDN to call off what the current step waits for. The step's next probe then ends the repair. */
  async callOff(actor: string, reason?: string): Promise<void> {
    const { runner, repairLog, clock } = this.#deps;
    const step = this.#repair.plan.steps.find((candidate) => this.#recordOf(candidate)?.status === 'started');
    if (!step?.isCancellable || !runner.cancel)
      throw new Refusal(
        'conflict',
        'The repair is running, and stopping it part way would be less safe than letting it end.',
      );
    await repairLog.note(this.#repair, { actor, action: 'step.cancelling', summary: step.summary, reason });
    // Before it is sent, since the step may see the result before the answer comes.
    this.#calledOff = { act: 'cancelled', by: actor, at: clock.now(), reason };
    await runner.cancel(this.#intentOf(step)).catch((error) => {
      this.#calledOff = undefined;
      throw new Refusal('conflict', explain(error));
    });
  }

  /** Settles a step that is in doubt if a fresh read shows it done. Otherwise it stays in doubt, with what was seen. */
  async check(): Promise<void> {
    const { repairLog, clock } = this.#deps;
    const step = this.#repair.plan.steps.find((one) => isInDoubt(this.#recordOf(one)));
    if (step) {
      const probe = await this.#poll(this.#intentOf(step), 0, 0).catch(cannotTell);
      const noting = probe.result === 'done' ? this.#finish(step, probe) : this.#showProgress(step, probe.reason);
      await noting.catch((error) => {
        // Whoever continued or abandoned it meanwhile knows better.
        if (!(error instanceof Overtaken)) throw error;
      });
    }
    await repairLog.change(this.#repair, { checkedAt: clock.now() });
  }

  async run(): Promise<void> {
    const { repairLog, signal, rescan } = this.#deps;
    const stop = await this.#runSteps();
    // Left as running, it is picked up again at the next start.
    if (stop && signal.aborted) return;
    await rescan();
    const status = stop?.status ?? 'succeeded';
    const { message, question } = stop ?? {};
    const act = status === 'cancelled' ? this.#calledOff : undefined;
    const entry = {
      actor: act?.by ?? this.#actor,
      action: `repair.${status}`,
      summary: message ?? this.#repair.plan.title,
    };
    await repairLog.change(
      this.#repair,
      { status, message, question, checkedAt: undefined, ...(act && withAct(this.#repair, act)) },
      entry,
    );
  }

  get #actor(): string {
    return this.#repair.confirmedBy ?? 'unknown';
  }

  async #runSteps(): Promise<Stop | undefined> {
    const { steps } = this.#repair.plan;
    // A check may have settled the last read days ago, and success takes a fresh one.
    const pending = steps.filter(
      (step) => this.#recordOf(step)?.status !== 'done' || (step.wait && step === steps.at(-1)),
    );
    for (const [index, step] of pending.entries()) {
      if (this.#deps.signal.aborted) return { status: 'interrupted', message: 'Driftline was stopped.' };
      const isConfirmed = (index === 0 && this.#deps.isPauseConfirmed) || this.#recordOf(step) !== undefined;
      if (step.confirmation && !isConfirmed) return this.#pause(step.confirmation);
      const stop = await (step.wait ? this.#wait(step, step.wait) : this.#write(step)).catch(stopFor);
      if (!stop) continue;
      if (this.#recordOf(step) && !this.#deps.signal.aborted)
        await this.#journal(step, { status: stop.step ?? 'failed', note: stop.message, hadNoEffect: stop.hadNoEffect });
      return stop;
    }
    return undefined;
  }

  /** One that cannot be checked now is checked when someone answers it. */
  async #pause(confirmation: string): Promise<Stop> {
    const lapse = await whyPauseLapsed(this.#repair, this.#deps.runner).catch(fallBackOn(undefined));
    return lapse ? { status: 'lapsed', message: lapse } : { status: 'paused', message: confirmation };
  }

  async #wait(step: Step, { everyMs, forMs }: NonNullable<Step['wait']>): Promise<Stop | undefined> {
    // The deadline counts from the journal's entry, so it survives a restart.
    const begun = this.#recordOf(step);
    const { startedAt } = begun?.status === 'started' ? begun : await this.#journal(step, { status: 'started' });
    const probe = await this.#poll(this.#intentOf(step), everyMs, startedAt + forMs, (note) =>
      this.#showProgress(step, note),
    );
    if (probe.result === 'done') return this.#finish(step, probe);
    return probe.result === 'not-done'
      ? { status: 'failed', message: probe.reason }
      : { status: 'interrupted', message: probe.reason, step: 'unclear' };
  }

  async #showProgress(step: Step, note: string, outputs = this.#recordOf(step)?.outputs): Promise<void> {
    const shown = this.#recordOf(step);
    if (shown?.note === note && shown.outputs === outputs) return;
    await this.#save(this.#repair.journal.map((record) => (record === shown ? { ...record, note, outputs } : record)));
  }

  async #write(step: Step): Promise<Stop | undefined> {
    const { isAttended, signal } = this.#deps;
    const intent = this.#intentOf(step);
    let doubt = isInDoubt(this.#recordOf(step)) ? 'It was started, and its outcome was never seen.' : undefined;
    for (let sent = 0; ; sent++) {
      if (doubt) {
        // What someone else did since does not say whether the write arrived.
        const probe = await this.#lookFor(step, doubt).catch(cannotTell);
        if (probe.result === 'done') return this.#finish(step, probe);
        if (probe.result === 'cannot-tell' || sent === SENDS)
          return {
            status: 'interrupted',
            message: doubt === probe.reason ? doubt : `${doubt} ${probe.reason}`,
            step: probe.result === 'cannot-tell' ? 'unclear' : 'failed',
          };
      }
      if (!isAttended || signal.aborted)
        return {
          status: 'interrupted',
          message: 'Driftline was restarted part way, and writes nothing more until someone continues.',
        };
      const held = await this.#deps.repairLog.whyHeld(this.#repair);
      if (held) return { status: 'interrupted', message: `Someone placed a hold while it ran. ${held}` };
      await this.#journal(step, { status: 'started' });
      try {
        return await this.#finish(step, await this.#send(step, intent));
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
        doubt = error.message;
      }
    }
  }

  #lookFor(step: Step, doubt: string): Promise<Probe> {
    const intent = this.#intentOf(step);
    const soonest = this.#deps.clock.now() + AFTER_UNCLEAR_WRITE.forMs;
    if (!step.whenUnclear) return this.#poll(intent, AFTER_UNCLEAR_WRITE.everyMs, soonest);
    const { everyMs, forMs } = step.whenUnclear;
    const sentAt = this.#recordOf(step)?.startedAt ?? 0;
    const note = `${doubt} It may still arrive, so Driftline looks for it before anything is sent again.`;
    return this.#poll(intent, everyMs, Math.max(soonest, sentAt + forMs), () => this.#showProgress(step, note));
  }

  /** The pauses of a long step are taken here, where a shutdown can end them. */
  async #send(step: Step, intent: Intent): Promise<Done> {
    const { runner, clock, signal } = this.#deps;
    while (!signal.aborted) {
      try {
        return await runner.send(intent, this.#repair.answers ?? NO_ANSWERS);
      } catch (error) {
        if (!(error instanceof StepGoesOn)) throw error;
        await this.#showProgress(step, error.message, error.outputs);
        await clock.sleep(error.pauseMs, signal);
      }
    }
    throw new Failure('Driftline was stopped.');
  }

  /** Probes at least once, and then until the step is done or the deadline has passed. */
  async #poll(
    intent: Intent,
    everyMs: number,
    deadline: number,
    onProgress?: (note: string) => Promise<void>,
  ): Promise<Probe> {
    const { runner, clock, signal } = this.#deps;
    for (;;) {
      const probe = await runner.probe(intent).catch((error): Probe => {
        if (error instanceof StepRefused) throw error;
        return cannotTell(error);
      });
      if (probe.result === 'done' || clock.now() >= deadline || signal.aborted) return probe;
      await onProgress?.(probe.reason);
      await clock.sleep(everyMs, signal);
    }
  }

  async #finish(step: Step, { outputs, note, isWarning }: Done): Promise<undefined> {
    await this.#journal(step, { status: 'done', outputs, note, isWarning });
  }

  async #journal(step: Step, update: Omit<StepRecord, 'step' | 'startedAt' | 'endedAt'>): Promise<StepRecord> {
    const now = this.#deps.clock.now();
    const earlier = this.#recordOf(step);
    const times =
      update.status === 'started' ? { startedAt: now } : { startedAt: earlier?.startedAt ?? now, endedAt: now };
    // What a try found stays true for as long as that try may have taken effect.
    const found = isInDoubt(earlier) ? earlier?.outputs : undefined;
    const outputs = found ? { ...found, ...update.outputs } : update.outputs;
    const record = { step: step.id, ...update, outputs, ...times };
    const journal = [...this.#repair.journal.filter((other) => other.step !== step.id), record];
    const summary = [`${step.summary}.`, update.note].filter(Boolean).join(' ');
    const entry =
      step.wait && update.status === 'started'
        ? undefined
        : { actor: this.#actor, action: `step.${update.status}`, summary };
    await this.#save(journal, entry);
    return record;
  }

  async #save(journal: StepRecord[], entry?: RepairEntry): Promise<void> {
    const saved = await this.#deps.repairLog.change(this.#repair, { journal }, ...(entry ? [entry] : []));
    if (!saved) throw new Overtaken(`Repair ${this.#repair.id} was changed by something else while it ran`);
    // Only the journal: the stored plan may have been masked further, and this run keeps to what was confirmed.
    this.#repair = { ...this.#repair, journal };
  }

  #recordOf({ id }: Step): StepRecord | undefined {
    return this.#repair.journal.find(({ step }) => step === id);
  }

  #intentOf({ intent }: Step): Intent {
    return resolveIntent(intent, this.#repair.journal);
  }
}

function isInDoubt(record: StepRecord | undefined): boolean {
  return record?.status === 'started' || record?.status === 'unclear';
}

function cannotTell(error: unknown): Probe {
  return { result: 'cannot-tell', reason: explain(error) };
}
