// What changed anywhere in the fleet in a period.
import { z } from 'zod';
import { ActFacts } from '../core/change/act-facts.ts';
import { Finding } from '../core/diff/finding.ts';
import { ServiceRef } from '../core/diff/report.ts';
import { ActKind, ResourceChange } from '../core/episode/event.ts';
import { Instant } from './history.ts';
import { RangeQuery } from './requests.ts';

const NamedService = ServiceRef.extend({ name: z.string() });

export const FeedFilter = z.object({
  /** Any part of a name, in any case. */
  author: z.string().trim().max(200).optional(),
  /** A provider's name. */
  cdn: z.string().optional(),
  label: z.string().optional(),
  kind: ActKind.optional(),
});
export type FeedFilter = z.infer<typeof FeedFilter>;

export const FeedQuery = RangeQuery.extend({
  ...FeedFilter.shape,
  limit: z.coerce.number().int().min(1).max(100).default(50),
  /** The `next` of the page before. */
  cursor: z
    .string()
    .regex(/^\d{1,15}\.\w+(~\w+\.\d{1,15}\.\w+)*$/, 'Give the `next` of an earlier answer')
    .optional(),
});
export type FeedQuery = z.infer<typeof FeedQuery>;

/** One act on one service. */
export const FeedChange = ActFacts.extend({
  /** Unique within its service. */
  id: z.string(),
  at: z.number(),
  kind: ActKind,
  service: NamedService.extend({ labels: z.array(z.string()), isRetired: z.boolean().optional() }),
  /** For a shared resource: its kind, how many services that bears on as it is tied now, and the first few. */
  shared: z.object({ kind: z.string(), count: z.number(), names: z.array(z.string()) }).optional(),
});
export type FeedChange = z.infer<typeof FeedChange>;

/** A reason why changes may be missing. */
export const FeedGap = z.object({
  kind: z.enum(['not-kept', 'not-watched', 'not-scanned', 'being-read', 'not-read']),
  message: z.string(),
  /** How many services it is about, and the first few. Zero where it is about all. */
  serviceCount: z.number(),
  services: z.array(NamedService),
});
export type FeedGap = z.infer<typeof FeedGap>;

/** `GET /api/changes` */
export const FeedView = z.object({
  from: z.number(),
  to: z.number(),
  /** Newest first. An entry has several changes, newest first too, where one person made the same on several services. */
  entries: z.array(z.object({ changes: z.tuple([FeedChange], FeedChange) })),
  /** Present until the whole period has been searched, even on a page that is short or empty. */
  next: z.string().optional(),
  searchedBackTo: z.number(),
  /** Only the first page has these: why changes may be missing, and the labels that can be asked for. */
  gaps: z.array(FeedGap).optional(),
  labels: z.array(z.string()).optional(),
});
export type FeedView = z.infer<typeof FeedView>;

export const ChangeQuery = z.object({ change: z.string(), at: Instant });
export type ChangeQuery = z.infer<typeof ChangeQuery>;

/** `GET /api/services/:provider/:id/change?change=…&at=…`, with the `id` and `at` of a change in the feed. */
export const ChangeView = z.object({
  changes: z.array(ResourceChange),
  /** No record says what was there before, so each difference sets live, as it was last seen, against state. */
  isAgainstState: z.boolean(),
  findings: z.array(Finding),
  /** What the CDN and the state recorded of it, oldest first. */
  records: z.array(z.object({ at: z.number(), summary: z.string() })),
  /** The moment of the service that shows what came of it. */
  seenAt: z.number(),
});
export type ChangeView = z.infer<typeof ChangeView>;
