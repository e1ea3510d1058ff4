// What a service serves now, and how one field came to be so.
import { z } from 'zod';
import { Difference } from '../core/diff/difference.ts';
import { ServedResource } from '../core/served/resources.ts';
import { parseJson } from '../core/value/json.ts';
import { Path } from '../core/value/value.ts';

export const ServedQuery = z.object({ known: z.string().optional().describe('The `edition` of an earlier answer') });
export type ServedQuery = z.infer<typeof ServedQuery>;

/** `GET /api/services/:provider/:id/configuration` */
export const ServedView = z.object({
  /** While this stays the same, so do `resources`. */
  edition: z.string(),
  /** With `no`, nothing is served, and `resources` are what the CDN keeps. */
  serving: z.enum(['yes', 'no', 'unknown', 'not-applicable']),
  /** Such as "v12". Absent where the CDN has no versions. */
  version: z.string().optional(),
  checkedAt: z.number(),
  /** The scan is too old to say what is served now. */
  isStale: z.boolean(),
  /** Why parts could not be read that may be in no resource. */
  unread: z.array(z.string()),
  /** Left out when `known` is this edition. */
  resources: z.array(ServedResource).optional(),
});
export type ServedView = z.infer<typeof ServedView>;

export const FieldQuery = z.object({
  resource: z.string().describe("The resource's key"),
  path: z
    .string()
    .describe('A JSON list of keys, such as ["backend","east","weight"]')
    .transform(parseJson)
    .pipe(z.array(z.string(), 'Give a JSON list of keys, such as ["backend","east","weight"].').max(1000)),
});
export type FieldQuery = z.infer<typeof FieldQuery>;

export const FieldChange = z.object({
  at: z.number(),
  /** No record dates it, so `at` is when a scan first saw it. */
  isFirstSeen: z.boolean().optional(),
  side: z.enum(['live', 'state']),
  /** Such as "Activated v12". */
  summary: z.string(),
  by: z.string().optional(),
  note: z.string().optional(),
  /** At the field or inside it. `state` is the earlier value and `live` the later. Empty when the record has no values. */
  differences: z.array(Difference),
});
export type FieldChange = z.infer<typeof FieldChange>;

/** `GET /api/services/:provider/:id/field-history?resource=…&path=…` */
export const FieldHistory = z.object({
  path: Path,
  /** Newest first. */
  changes: z.array(FieldChange),
  /** Scans were looked through from then on. Of the time before, only what the CDN recorded is known. */
  scannedSince: z.number().optional(),
  /** What may be missing, and why. */
  notes: z.array(z.string()),
});
export type FieldHistory = z.infer<typeof FieldHistory>;
