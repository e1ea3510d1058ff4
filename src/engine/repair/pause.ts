// A repair can stay paused for days, and what it told the operator must still be so when they answer.
import { Failure } from '../../core/failure.ts';
import type { Repair } from '../../core/repair/repair.ts';
import { resolveIntent, type Step, StepRefused } from '../../core/repair/step.ts';
import type { StepRunner } from '../../providers/provider.ts';

/**
 * Why a pause has lapsed, by a fresh read: what the repair waited for is no longer so, or its next step can no
 * longer be taken. Throws a `Failure` when the CDN does not say.
 */
export async function whyPauseLapsed({ plan, journal }: Repair, runner: StepRunner): Promise<string | undefined> {
  const isDone = ({ id }: Step): boolean => journal.some(({ step, status }) => step === id && status === 'done');
  const next = plan.steps.find((step) => !isDone(step));
  try {
    for (const step of plan.steps.filter((one) => one === next || (one.wait && isDone(one)))) {
      const probe = await runner.probe(resolveIntent(step.intent, journal));
      if (probe.result === 'cannot-tell') throw new Failure(probe.reason);
      if (step === next) return probe.result === 'done' ? 'Someone else has taken its next step.' : undefined;
      if (probe.result === 'not-done') return probe.reason;
    }
    return undefined;
  } catch (error) {
    if (error instanceof StepRefused) return error.message;
    throw error;
  }
}
