import type { FleetTimeline } from '../../../api/views.ts';

export type Slice = FleetTimeline['slices'][number];

/** From the baseline up, so that the worst is the easiest to compare. */
export const STACK = ['critical', 'high', 'medium', 'low'] as const;

export function isGap({ read }: Slice): boolean {
  return read === 0;
}

export function openIn(slice: Slice): number {
  return STACK.reduce((sum, severity) => sum + slice[severity], 0);
}
