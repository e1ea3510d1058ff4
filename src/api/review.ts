import { z } from 'zod';
import { Severity } from '../core/diff/severity.ts';
import { Skipped } from '../core/review/hazard.ts';
import { Caveat } from '../core/review/plan.ts';
import { Review, ReviewSummary } from '../core/review/review.ts';
import { type Group, isGroup, Path, Value } from '../core/value/value.ts';

/** `GET /api/reviews`, newest first. */
export const ReviewList = z.object({ reviews: z.array(ReviewSummary) });
export type ReviewList = z.infer<typeof ReviewList>;

/** `GET /api/reviews/:id` */
export const ReviewView = ReviewSummary.extend({ review: Review });
export type ReviewView = z.infer<typeof ReviewView>;

/** The answer to `PUT /api/reviews/:name`, whose body is the plan. A pipeline may not read, so it holds no detail. */
export const ReviewReceipt = ReviewSummary.pick({
  id: true,
  verdict: true,
  hazardCount: true,
  fullyJudged: true,
}).extend({
  severity: Severity.optional(),
});
export type ReviewReceipt = z.infer<typeof ReviewReceipt>;

const StateResource = z.object({
  key: z.string(),
  provider: z.string(),
  kind: z.string(),
  id: z.string(),
  address: z.string(),
  type: z.string(),
  stateName: z.string(),
  fields: z.custom<Group>((value) => isGroup(Value.safeParse(value).data)),
  secretPaths: z.array(Path),
  ignores: z.array(z.object({ path: Path, reason: z.string() })),
  notes: z.array(z.string()),
  fault: z.string().optional(),
});

/** The answer to `PUT /api/plans/:name`: the masked states to review the plan beside, and whether it is stale by each. */
export const PlanReceipt = z.object({
  states: z.array(z.object({ name: z.string(), resources: z.array(StateResource), stale: z.array(Caveat) })),
  /** The states that could not be read. */
  gaps: z.array(Skipped),
  warnings: z.array(z.string()),
});
export type PlanReceipt = z.infer<typeof PlanReceipt>;
