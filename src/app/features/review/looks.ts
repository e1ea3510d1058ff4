import { CircleCheck, CircleDashed, CircleHelp, ClockAlert, OctagonX, TriangleAlert } from 'lucide-react';
import type { Action } from '../../../core/review/plan.ts';
import type { ReviewSummary } from '../../../core/review/review.ts';
import { TERMS, termInSentence } from '../../../core/text/terms.ts';
import { count } from '../../../core/text/words.ts';
import { type Look, SEVERITY, type Tone } from '../../lib/status.ts';

/** Green is for a plan of which everything is known. */
export function lookOfReview(summary: ReviewSummary): Look {
  const { verdict, worst, hazardCount, skippedCount, isStale, fullyJudged = verdict !== 'incomplete' } = summary;
  if (worst) {
    const icon = worst.severity === 'critical' ? OctagonX : TriangleAlert;
    const doubt = isStale ? `, ${termInSentence('lapsed')}` : fullyJudged ? '' : ', not fully judged';
    const label = count(hazardCount, 'hazard') + doubt;
    return { label, tone: SEVERITY[worst.severity].tone, icon };
  }
  if (isStale) return { label: TERMS.lapsed.label, tone: 'caution', icon: ClockAlert };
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
