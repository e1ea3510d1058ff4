// A service's past: one moment of it, and what changed between two moments or two versions.
import { z } from 'zod';
import { ServiceReport } from '../core/diff/report.ts';
import { Episode, Observation } from '../core/episode/episode.ts';
import { ResourceChange } from '../core/episode/event.ts';

export const Instant = z.coerce.number().int().nonnegative();

/** How far the CDN's own records have been read for a service. */
export const HistoryStatus = z.object({
  isReading: z.boolean(),
  /** What is missing and why, such as a token that may not read who did what. */
  notes: z.array(z.string()),
  /** The versions that can be compared, newest first. Empty for a CDN that has none. */
  versions: z.array(z.string()),
});
export type HistoryStatus = z.infer<typeof HistoryStatus>;

export const MomentQuery = z.object({ at: Instant });

/** `GET /api/services/:provider/:id/moment?at=…` */
export const MomentView = z.object({
  at: z.number(),
  /** Both are absent in a gap. */
  observation: Observation.optional(),
  report: ServiceReport.optional(),
  /** In a gap: the nearest instants that have a good read. */
  readBefore: z.number().optional(),
  readAfter: z.number().optional(),
  /** Those that were open then. Their values are as last seen, and the report's are as they were then. */
  episodes: z.array(Episode),
});
export type MomentView = z.infer<typeof MomentView>;

/** Each side is an instant, or a version such as `v12`. Both are of the same kind. */
export const ComparisonQuery = z.union([
  z.object({ before: Instant, after: Instant }),
  z.object({ before: z.string().regex(/^v\d{1,9}$/), after: z.string().regex(/^v\d{1,9}$/) }),
]);
export type ComparisonQuery = z.infer<typeof ComparisonQuery>;

/** `GET /api/services/:provider/:id/comparison?before=…&after=…` */
export const ComparisonView = z.object({
  live: z.array(ResourceChange),
  /** Empty for two versions. */
  state: z.array(ResourceChange),
  /** What the comparison cannot show, such as a resource that was not read at one of the moments. */
  notes: z.array(z.string()),
});
export type ComparisonView = z.infer<typeof ComparisonView>;
