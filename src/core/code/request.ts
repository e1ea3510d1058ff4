import { z } from 'zod';

/**
 * `opening`: it was sent, and the host's answer is not stored yet. `merged`: it waits for an apply.
 * `closed`: without being merged. `lapsed`: it was merged, but what it keeps no longer differed.
 */
export const RequestStatus = z.enum(['opening', 'open', 'merged', 'applied', 'closed', 'lapsed']);
export type RequestStatus = z.infer<typeof RequestStatus>;

/** A pull request that Driftline opened, from then until it is applied or closed. It holds no value and no code. */
export const FollowedRequest = z.object({
  id: z.string(),
  kind: z.enum(['keep', 'import']),
  /** The key of the service, or of the object that it imports. */
  service: z.string(),
  /** The state whose code it changes. */
  state: z.string(),
  repository: z.string(),
  branch: z.string(),
  /** "pull request" or "merge request". */
  noun: z.string(),
  title: z.string(),
  /** Both are absent until the host has answered. */
  number: z.number().optional(),
  url: z.url({ protocol: /^https?$/ }).optional(),
  status: RequestStatus,
  /** What it keeps, as keyed hashes of each difference's subject and live value. One ahead of state has no episode. */
  kept: z.array(z.object({ place: z.string(), episode: z.string().optional(), value: z.string().optional() })),
  /** The id of its hold, which may have ended. */
  hold: z.string().optional(),
  openedAt: z.number(),
  /** Who last asked for it, when and why. */
  askedBy: z.string(),
  askedAt: z.number(),
  reason: z.string().optional(),
  mergedAt: z.number().optional(),
  endedAt: z.number().optional(),
  /** When its host was last asked, and why that failed. With a fault, `status` is what was last known. */
  checkedAt: z.number(),
  fault: z.string().optional(),
  /** What needs a person, such as that live has changed again. */
  warning: z.string().optional(),
});
export type FollowedRequest = z.infer<typeof FollowedRequest>;

/** Such as `pull request #12`. */
export function nameOfRequest({ noun, number }: Pick<FollowedRequest, 'noun' | 'number'>): string {
  return number === undefined ? noun : `${noun} ${noun.startsWith('merge') ? '!' : '#'}${number}`;
}
