import { z } from 'zod';
import { Hazard, Skipped } from '../core/hazard.ts';
import { Action, Caveat } from '../core/plan.ts';
import { ResourceReport, ServiceRef } from '../core/report.ts';

/** In each difference, `state` is the value before the apply and `live` the value after it. */
export const ReviewedChange = ResourceReport.pick({ differences: true, notCompared: true, tree: true }).extend({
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
});
export type ReviewedChange = z.infer<typeof ReviewedChange>;

export const Review = z.object({
  format: z.string(),
  madeAt: z.number().optional(),
  /** `incomplete`: no hazard was found, but the plan has a caveat or a change that could not be read. */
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

/** A row of `GET /api/reviews`. */
export const ReviewSummary = Review.pick({ verdict: true }).extend({
  id: z.string(),
  /** The file's name, or the one that a pipeline gave. */
  name: z.string(),
  receivedAt: z.number(),
  by: z.string(),
  worst: Hazard.pick({ severity: true, title: true }).optional(),
  hazardCount: z.number(),
  changeCount: z.number(),
});
export type ReviewSummary = z.infer<typeof ReviewSummary>;

/** `GET /api/reviews`, newest first. */
export const ReviewList = z.object({ reviews: z.array(ReviewSummary) });
export type ReviewList = z.infer<typeof ReviewList>;

/** `GET /api/reviews/:id`, and the answer to `PUT /api/reviews/:name`, whose body is the plan. */
export const ReviewView = ReviewSummary.extend({ review: Review, judgedAt: z.number() });
export type ReviewView = z.infer<typeof ReviewView>;
