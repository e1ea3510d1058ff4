import { CircleCheck, CircleDashed, CircleHelp, OctagonX, TriangleAlert } from 'lucide-react';
import type { Action } from '../../../core/review/plan.ts';
import type { ReviewSummary } from '../../../core/review/review.ts';
import { count } from '../../../core/text/words.ts';
import { type Look, SEVERITY, type Tone } from '../../lib/status.ts';

/** Green is for a plan of which everything is known. */
export function lookOfReview(summary: ReviewSummary): Look {
  const { verdict, worst, hazardCount, skippedCount, fullyJudged = verdict !== 'incomplete' } = summary;
  if (worst) {
    const icon = worst.severity === 'critical' ? OctagonX : TriangleAlert;
    const label = `${count(hazardCount, 'hazard')}${fullyJudged ? '' : ', not fully judged'}`;
    return { label, tone: SEVERITY[worst.severity].tone, icon };
  }
  if (!fullyJudged) return { label: 'Not cleared', tone: 'caution', icon: CircleHelp };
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
