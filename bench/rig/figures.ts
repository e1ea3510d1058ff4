import { setTimeout as sleep } from 'node:timers/promises';

export interface Figure {
  what: string;
  value: number;
  unit: string;
  target?: { words: string; isMet: boolean };
}

export function noted(what: string, value: number, unit = ''): Figure {
  return { what, value, unit };
}

export function atMost(limit: number, what: string, value: number, unit = ''): Figure {
  return { what, value, unit, target: { words: `at most ${limit}`, isMet: value <= limit } };
}

export function atLeast(limit: number, what: string, value: number, unit = ''): Figure {
  return { what, value, unit, target: { words: `at least ${limit}`, isMet: value >= limit } };
}

export function percentile(values: readonly number[], share: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
  if (value === undefined) throw new Error('Nothing was measured.');
  return value;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export async function msFor(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function inTurn<T>(times: number, work: (round: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}

export async function until(isDone: () => Promise<unknown>, everyMs: number): Promise<void> {
  while (!(await isDone())) await sleep(everyMs);
}

/** The most calls that arrived in any one minute. */
export function busiestMinute(calls: readonly { at: number }[]): number {
  const times = calls.map(({ at }) => at).sort((a, b) => a - b);
  let [first, most] = [0, 0];
  for (const [index, at] of times.entries()) {
    while (at - (times[first] ?? at) >= 60_000) first++;
    most = Math.max(most, index - first + 1);
  }
  return most;
}
