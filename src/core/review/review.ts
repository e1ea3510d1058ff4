// What a plan was found to do.

import { z } from 'zod';
import { unique } from '../collections.ts';
import { ResourceReport, ServiceRef } from '../diff/report.ts';
import { count } from '../text/words.ts';
import { Path } from '../value/value.ts';
import { Hazard, Skipped } from './hazard.ts';
import { Action, Caveat } from './plan.ts';

/** In each difference, `state` is the value before the apply and `live` the value after it. */
export const ReviewedChange = ResourceReport.pick({
  key: true,
  differences: true,
  notCompared: true,
  tree: true,
  context: true,
}).extend({
  address: z.string(),
  type: z.string(),
  action: Action,
  /** Why it is replaced or deleted. */
  reason: z.string().optional(),
  movedFrom: z.string().optional(),
  isImport: z.boolean().optional(),
  /** The service that it belongs to, if that exists already. */
  service: ServiceRef.extend({ name: z.string() }).optional(),
  /** Why its values cannot be shown or judged. */
  fault: z.string().optional(),
  /** The values that are unknown only because the provider fills them in again. */
  recomputed: z.array(Path).optional(),
});
export type ReviewedChange = z.infer<typeof ReviewedChange>;

export const Review = z.object({
  format: z.string(),
  madeAt: z.number().optional(),
  /** `incomplete`: no hazard was found, but the plan has a caveat, a blocking skipped check, or an unknown value that a rule goes by. */
  verdict: z.enum(['hazards', 'incomplete', 'clear']),
  /** Worst first. */
  hazards: z.array(Hazard),
  caveats: z.array(Caveat),
  skipped: z.array(Skipped),
  changes: z.array(ReviewedChange),
  /** The changes to types that Driftline does not judge. */
  unsupported: z.array(ReviewedChange.pick({ address: true, type: true, action: true })),
  unchangedCount: z.number(),
});
export type Review = z.infer<typeof Review>;

export const ReviewSummary = Review.pick({ verdict: true }).extend({
  id: z.string(),
  /** The file's name, or the one that a pipeline gave. */
  name: z.string(),
  receivedAt: z.number(),
  by: z.string(),
  worst: Hazard.pick({ severity: true, title: true }).optional(),
  hazardCount: z.number(),
  changeCount: z.number(),
  skippedCount: z.number(),
  /** See `isFullyJudged`. A review that was kept without it goes by its verdict. */
  fullyJudged: z.boolean().optional(),
  /** One of its services has changed since it was made. */
  isStale: z.boolean().optional(),
});
export type ReviewSummary = z.infer<typeof ReviewSummary>;

/** One that is not does not pass. Having no credentials, or a value that is unknown until the apply, leaves it so. */
export function isFullyJudged({ caveats, skipped }: Review): boolean {
  return caveats.length === 0 && !skipped.some(({ blocking }) => blocking);
}

export function isErrored({ caveats }: Review): boolean {
  return caveats.some(({ kind }) => kind === 'errored');
}

/** The skipped checks that keep a plan from passing, and the others. */
export function skippedIn({ skipped }: Review): { blockers: Skipped[]; others: Skipped[] } {
  return { blockers: skipped.filter(({ blocking }) => blocking), others: skipped.filter(({ blocking }) => !blocking) };
}

/** Never a plain "no hazards" for a plan that is not the whole truth, nor where a check was skipped. */
export function verdictInWords(review: Review): string {
  const { verdict, hazards, caveats, skipped } = review;
  if (isErrored(review)) return 'The plan errored, and must not be applied';
  const kinds = unique(caveats.map(({ kind }) => kind));
  const why = `the plan ${kinds.length > 0 ? `is ${kinds.join(' and ')}` : 'could not be fully judged'}`;
  const [worst] = hazards;
  if (worst) {
    const found =
      hazards.length === 1 ? `1 ${worst.severity} hazard` : `${hazards.length} hazards, the worst ${worst.severity}`;
    return isFullyJudged(review) ? found : `${found}, and ${why}`;
  }
  if (!isFullyJudged(review)) return `Not cleared: ${why}`;
  if (verdict === 'incomplete') return 'No hazards found, but some values are not known yet';
  return skipped.length > 0 ? `No hazards found, with ${count(skipped.length, 'check')} skipped` : 'No hazards';
}

const ACTION_WORDS: Record<Action, string> = {
  none: 'unchanged',
  create: 'create',
  update: 'update',
  replace: 'replace',
  delete: 'destroy',
  forget: 'forget',
  other: 'needs review',
};

export function actionInWords({
  action,
  isImport,
  movedFrom,
}: Pick<ReviewedChange, 'action' | 'isImport' | 'movedFrom'>): string {
  return action !== 'none' ? ACTION_WORDS[action] : isImport ? 'import' : movedFrom ? 'move' : ACTION_WORDS.none;
}

/** What the verdict speaks for. */
export function scopeOf({ changes, unchangedCount, unsupported }: Review): string {
  const others = unique(unsupported.map(({ type }) => type));
  const types = `${others.slice(0, 5).join(', ')}${others.length > 5 ? ', …' : ''}`;
  const unjudged =
    unsupported.length > 0 ? ` Not judged: ${count(unsupported.length, 'change')} to other types (${types}).` : '';
  return `${count(changes.length, 'change')} read, ${count(unchangedCount, 'resource')} unchanged.${unjudged}`;
}
