import { CircleCheck, CircleDashed, CircleHelp, OctagonX, TriangleAlert } from 'lucide-react';
import type { Action } from '../../../core/plan.ts';
import type { ReviewSummary } from '../../../core/review.ts';
import { count } from '../../../core/words.ts';
import { type Look, SEVERITY, type Tone } from '../../lib/status.ts';

/** Green is for a plan of which everything is known. */
export function lookOfReview({ verdict, worst, hazardCount, skippedCount }: ReviewSummary): Look {
  if (worst) {
    const icon = worst.severity === 'critical' ? OctagonX : TriangleAlert;
    return { label: count(hazardCount, 'hazard'), tone: SEVERITY[worst.severity].tone, icon };
  }
  if (verdict === 'incomplete') return { label: 'Not cleared', tone: 'neutral', icon: CircleHelp };
  return skippedCount > 0
    ? { label: 'No hazards found', tone: 'neutral', icon: CircleDashed }
    : { label: 'No hazards', tone: 'good', icon: CircleCheck };
}

export const ACTION_TONES: Record<Action, Tone> = {
  none: 'neutral',
  create: 'accent',
  update: 'accent',
  replace: 'warning',
  delete: 'danger',
  forget: 'neutral',
  other: 'caution',
};
