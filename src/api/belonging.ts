// What services share, such as a WAF or a store, as the API tells of it.
import { z } from 'zod';
import { SharedStatus } from '../core/belonging/status.ts';
import { Offer, ServiceRef } from '../core/diff/report.ts';
import { Episode } from '../core/episode/episode.ts';

/** A shared resource that belongs to a service. */
export const SharedView = SharedStatus.extend({
  unknownReason: z.string().optional(),
  lastGoodAt: z.number().optional(),
  /** It is in state, and has no page until its first scan. */
  isAwaited: z.boolean().optional(),
  /** The keys of the service's resources, where it has others too. */
  resources: z.array(z.string()).optional(),
  /** The repair for its worst problem, which is asked for by this id and not by the service's. */
  offer: Offer.optional(),
  readOnlyReason: z.string().optional(),
  episode: Episode.pick({ openedAt: true, lastSeenAt: true, regressedFrom: true, cause: true }).optional(),
});
export type SharedView = z.infer<typeof SharedView>;

/** The services that a shared resource belongs to, and the answer to `GET /api/repairs/:id/affected`. */
export const Affected = z.object({
  services: z.array(ServiceRef.extend({ name: z.string() })),
  /** There are others, which the caller's role may not see. */
  hasOthers: z.boolean().optional(),
});
export type Affected = z.infer<typeof Affected>;
