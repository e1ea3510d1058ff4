import { z } from 'zod';
import { Difference } from './difference.ts';
import { Finding } from './finding.ts';
import { Severity } from './severity.ts';
import { Health } from './verdict.ts';

/**
 * `repaired`: by Driftline. `reverted`: live went back. `applied`: state followed as part of an apply.
 * `accepted`: by a person. `retired`: it is no longer there to compare.
 */
export const Outcome = z.enum(['repaired', 'reverted', 'applied', 'accepted', 'retired']);
export type Outcome = z.infer<typeof Outcome>;

export const Problem = z.discriminatedUnion('type', [
  Difference.extend({ type: z.literal('difference') }),
  Finding.extend({ type: z.literal('finding') }),
]);
export type Problem = z.infer<typeof Problem>;

/** A difference or finding from when it was first seen until it ends. */
export const Episode = z.object({
  id: z.string(),
  subject: z.string(),
  /** The resource's key and address. */
  resource: z.string(),
  address: z.string(),
  /** As it was last seen. */
  problem: Problem,
  severity: Severity,
  openedAt: z.number(),
  lastSeenAt: z.number(),
  /** A hash of what state held for its resource when it was last seen. */
  stateHash: z.string().optional(),
  /** Until then it may be an apply that is still under way. */
  provisionalUntil: z.number().optional(),
  /** When state moved to the drifted value outside an apply. */
  absorbedAt: z.number().optional(),
  /** The value before it was first absorbed, against the one that state took on. */
  absorbed: Difference.optional(),
  endedAt: z.number().optional(),
  outcome: Outcome.optional(),
});
export type Episode = z.infer<typeof Episode>;

/** A stretch of time in which every scan of a service gave the same report. Time between two is a gap. */
export const Observation = z.object({
  from: z.number(),
  to: z.number(),
  health: Health,
  /** The version that was served, such as "v12". */
  served: z.string().optional(),
});
export type Observation = z.infer<typeof Observation>;
