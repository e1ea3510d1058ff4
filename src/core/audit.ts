import { z } from 'zod';

export const AuditEntry = z.object({
  at: z.number(),
  actor: z.string(),
  /** Such as `repair.confirmed`, `repair.refused`, `step.done` or `episode.accepted`. */
  action: z.string(),
  /** The service's key, or `state:NAME`. */
  service: z.string(),
  repair: z.string().optional(),
  summary: z.string(),
  reason: z.string().optional(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;
