import type { Review } from '../../api/review.ts';
import type { Plan } from '../../core/plan.ts';
import { worstFirst } from '../../core/severity.ts';
import type { PlanContext, Provider } from '../../providers/provider.ts';
import { isNoteworthy, reviewedChange } from './changes.ts';

/** What is known beside the plan. */
export type Knowledge = Pick<PlanContext, 'liveOf'>;

export const NO_KNOWLEDGE: Knowledge = { liveOf: () => ({ unavailable: 'The CDN was not read.' }) };

/** Judges a plan. It reads nothing. */
export function reviewOf(
  plan: Plan & { format: string },
  providers: readonly Provider[],
  knowledge: Knowledge,
): Review {
  const { format, madeAt, caveats, unsupported } = plan;
  const parts = providers.map((provider) => {
    const own = plan.changes.filter((change) => change.provider === provider.name);
    const judgement = provider.judge?.({ ...knowledge, changes: own, isWhole: caveats.length === 0 });
    return { judgement, changes: own.filter(isNoteworthy).map((change) => reviewedChange(change, provider)) };
  });
  const hazards = parts.flatMap(({ judgement }) => judgement?.hazards ?? []).sort(worstFirst);
  const changes = parts.flatMap((part) => part.changes);
  const isIncomplete = caveats.length > 0 || changes.some(({ fault, action }) => fault || action === 'other');
  return {
    format,
    madeAt,
    verdict: hazards.length > 0 ? 'hazards' : isIncomplete ? 'incomplete' : 'clear',
    hazards,
    caveats,
    skipped: parts.flatMap(({ judgement }) => judgement?.skipped ?? []),
    changes,
    unsupported,
    unchangedCount: plan.changes.length - changes.length,
  };
}
