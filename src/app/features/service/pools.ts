import type { Pool } from '../../../core/diff/report.ts';

/** Whether it has something to say about an incident. */
export function isUnsettled({ earlier, state, live, dropped }: Pool): boolean {
  return earlier !== undefined || dropped.length > 0 || JSON.stringify(state) !== JSON.stringify(live);
}

/** Rounding never makes some traffic look like none, or most of it like all. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share > 0.999) return '>99.9%';
  return `${Math.round(share * 1000) / 10}%`;
}
