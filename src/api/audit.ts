import { z } from 'zod';
import { AuditEntry, AuditKind } from '../core/audit.ts';
import { Instant } from './history.ts';

export const AuditFilter = z.object({
  /** A service's key. */
  service: z.string().optional(),
  actor: z.string().optional(),
  kind: AuditKind.optional(),
  repair: z.string().optional(),
  /** Words that must all be in the entry or its service's name, in any case. */
  q: z.string().optional(),
  from: Instant.optional(),
  to: Instant.optional(),
});
export type AuditFilter = z.infer<typeof AuditFilter>;

/** `before` is the `next` of the previous page. */
export const AuditQuery = AuditFilter.extend({ before: z.coerce.number().int().optional() });
export type AuditQuery = z.infer<typeof AuditQuery>;

/** `GET /api/audit/export` answers with a file of every entry that matches, oldest first. */
export const AuditExportQuery = AuditFilter.extend({ format: z.enum(['csv', 'json']).default('json') });

export const AuditLine = AuditEntry.extend({
  /** Counts from 1 with no gaps, so a missing entry would show. */
  position: z.number(),
  serviceName: z.string().optional(),
});
export type AuditLine = z.infer<typeof AuditLine>;

/** `GET /api/audit`, newest first. `next` is present when there are older entries. */
export const AuditView = z.object({ entries: z.array(AuditLine), next: z.number().optional() });
export type AuditView = z.infer<typeof AuditView>;
