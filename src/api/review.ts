import { z } from 'zod';
import { Review, ReviewSummary } from '../core/review.ts';
import { Severity } from '../core/severity.ts';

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
