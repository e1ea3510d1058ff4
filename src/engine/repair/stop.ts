import { explain } from '../../core/failure.ts';
import type { RepairStatus } from '../../core/repair/repair.ts';
import { type Question, StepAsks, StepCancelled, StepHadNoEffect, type StepRecord } from '../../core/repair/step.ts';
import { Throttled } from '../../http/exchange.ts';

/** Why a repair ends before its last step. */
export interface Stop {
  status: Extract<RepairStatus, 'failed' | 'interrupted' | 'paused' | 'lapsed' | 'cancelled'>;
  message: string;
  /** What the journal says of the step that it stopped at. Left out, that step failed. */
  step?: StepRecord['status'];
  question?: Question;
  hadNoEffect?: boolean;
}

export function stopFor(error: unknown): Stop {
  const message = explain(error);
  if (error instanceof StepAsks) return { status: 'paused', message, step: 'asked', question: error.question };
  if (error instanceof StepCancelled) return { status: 'cancelled', message, step: 'cancelled' };
  if (error instanceof StepHadNoEffect) return { status: 'failed', message, hadNoEffect: true };
  return { status: error instanceof Throttled ? 'interrupted' : 'failed', message };
}
