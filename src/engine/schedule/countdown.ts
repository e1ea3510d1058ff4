import type { Progress } from '../../api/views.ts';
import { type Clock, MINUTE } from '../../core/time/clock.ts';
import type { Meter } from '../../http/gateway.ts';

/** Fewer services than this say too little about the rest. */
const LEAST_SAMPLE = 10;

/** Gives what a scan calls as each service is done. That counts it, and estimates how long the rest will take. */
export function countdown(total: number, meter: Meter | undefined, clock: Clock): () => Progress {
  const startedAt = clock.now();
  const callsBefore = meter?.calls.read ?? 0;
  let done = 0;

  // The budget's burst makes the start of a large scan far quicker than the rest.
  const remainingMs = (): number => {
    const toGo = (total - done) / done;
    const atThisRate = (clock.now() - startedAt) * toGo;
    const budget = meter?.budgets?.read;
    if (!meter || !budget) return atThisRate;
    const calls = (meter.calls.read - callsBefore) * toGo;
    return Math.max(atThisRate, ((calls - budget.left) / budget.perMinute) * MINUTE);
  };
  return () => {
    done++;
    return done < LEAST_SAMPLE ? { done, total } : { done, total, remainingMs: Math.round(remainingMs()) };
  };
}

/** Connections are scanned side by side, so together they take as long as the slowest. */
export function overall(all: readonly Progress[]): Progress {
  const sum = (key: 'done' | 'total'): number => all.reduce((total, progress) => total + progress[key], 0);
  const estimates = all.flatMap(({ remainingMs }) => remainingMs ?? []);
  return {
    done: sum('done'),
    total: sum('total'),
    remainingMs: estimates.length > 0 ? Math.max(...estimates) : undefined,
  };
}
