import { describeDifference } from '../../core/diff/difference.ts';
import type { Episode, Outcome } from '../../core/episode/episode.ts';
import { TERMS } from '../../core/text/terms.ts';
import type { Tone } from './status.ts';

export const OUTCOMES: Record<Outcome, { label: string; tone: Tone }> = {
  repaired: { label: 'Repaired', tone: 'good' },
  reverted: { label: 'Reverted', tone: 'good' },
  applied: { label: 'Applied', tone: 'neutral' },
  accepted: { label: 'Accepted', tone: 'neutral' },
  retired: { label: TERMS.retired.label, tone: 'neutral' },
};

export function describeEpisode({ problem }: Episode): string {
  return problem.type === 'finding' ? problem.title : describeDifference(problem);
}
