import { z } from 'zod';
import { Dismissal } from './repair/acts.ts';

export const AuditEntry = z.object({
  at: z.number(),
  actor: z.string(),
  /** Such as `repair.confirmed`, `repair.refused`, `step.done` or `episode.accepted`. */
  action: z.string(),
  /** The service's key, or `state:NAME`, `plan:NAME`, `channel:NAME` or `access:`. */
  service: z.string(),
  repair: z.string().optional(),
  summary: z.string(),
  reason: z.string().optional(),
  /** For `repair.cancelled`, where the repair never ran. */
  dismissal: Dismissal.optional(),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditKind = z.enum(['repair', 'step', 'refusal', 'hold', 'acceptance', 'access', 'other']);
export type AuditKind = z.infer<typeof AuditKind>;

/** The first that matches counts. */
const KINDS: readonly (readonly [RegExp, AuditKind])[] = [
  [/^repair\.(refused|lapsed)$/, 'refusal'],
  [/^request\.refused$/, 'refusal'],
  [/^repair\./, 'repair'],
  [/^step\./, 'step'],
  [/^access\./, 'access'],
  [/^(hold|standby)\./, 'hold'],
  [/\.accepted$/, 'acceptance'],
];

export function kindOf({ action }: AuditEntry): AuditKind {
  return KINDS.find(([pattern]) => pattern.test(action))?.[1] ?? 'other';
}
