import type { Range } from './clock.ts';

/** The parts of `whole` that none of `covered` reaches. `covered` is ordered by its starts. */
export function gapsIn(whole: Range, covered: readonly Range[]): Range[] {
  const gaps: Range[] = [];
  let from = whole.from;
  for (const range of [...covered, { from: whole.to, to: whole.to }]) {
    const to = Math.min(range.from, whole.to);
    if (to > from) gaps.push({ from, to });
    from = Math.max(from, range.to);
  }
  return gaps;
}

/** Undefined unless they share more than an instant. */
export function shared(a: Range, b: Range): Range | undefined {
  const [from, to] = [Math.max(a.from, b.from), Math.min(a.to, b.to)];
  return from < to ? { from, to } : undefined;
}

export function includes({ from, to }: Range, at: number): boolean {
  return from <= at && at <= to;
}
