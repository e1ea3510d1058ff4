import type { FleetTimeline } from '../../../api/views.ts';
import { mergeSpans } from '../../lib/spans.ts';

export type Slice = FleetTimeline['slices'][number];

/** From the baseline up, so that the worst is the easiest to compare. */
export const STACK = ['critical', 'high', 'medium', 'low'] as const;

export function isGap({ read }: Slice): boolean {
  return read === 0;
}

export function openIn(slice: Slice): number {
  return STACK.reduce((sum, severity) => sum + slice[severity], 0);
}

export function isReconstructed(slice: Slice): boolean {
  return slice.isReconstructed === true && !isGap(slice);
}

/** Neighbours that say the same become one. Newest first. */
export function periodsOf(slices: readonly Slice[]): Slice[] {
  const facts = [...STACK, 'read', 'unknown', 'isReconstructed'] as const;
  const isAlike = (a: Slice, b: Slice): boolean => (isGap(a) && isGap(b)) || facts.every((fact) => a[fact] === b[fact]);
  return mergeSpans(slices, isAlike).reverse();
}
