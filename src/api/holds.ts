import { z } from 'zod';
import { CodeLocation } from '../core/code/code.ts';
import { ServiceRef } from '../core/diff/report.ts';
import { Hold, Standby } from '../core/episode/hold.ts';
import { EpisodeIds, Reason } from './requests.ts';

const Words = z.string().trim().min(1);
const Terms = z.object({
  /** Left out, whoever places it. */
  owner: Words.max(200).optional(),
  reason: Reason.min(1),
  until: z.union([z.number().int(), z.literal('change')]),
});

/** `POST /api/holds`, on one open episode, on several or on globs. It answers with the hold. */
export const HoldRequest = z.union([
  Terms.extend({ episode: z.string() }),
  Terms.extend({ episodes: EpisodeIds }),
  Terms.extend({ service: Words.max(1000), path: z.array(Words.max(1000)).max(50) }),
]);
export type HoldRequest = z.infer<typeof HoldRequest>;

export function episodesIn(request: { episode: string } | { episodes: string[] }): string[] {
  return 'episode' in request ? [request.episode] : request.episodes;
}

/** `POST /api/holds/:id/release` */
export const ReleaseRequest = z.object({ reason: Reason.optional() });
export type ReleaseRequest = z.infer<typeof ReleaseRequest>;

/** `POST /api/services/:provider/:id/standby` */
export const StandbyRequest = z.object({ isStandby: z.boolean(), reason: Reason.min(1) });
export type StandbyRequest = z.infer<typeof StandbyRequest>;

const Named = ServiceRef.extend({ name: z.string() });

/** `GET /api/holds`: everything that keeps Driftline quiet on purpose. */
export const HoldsView = z.object({
  now: z.number(),
  /** Those in force, then those that ended in the last 30 days. Newest first. */
  holds: z.array(Hold.extend({ covers: z.array(Named.extend({ episodeCount: z.number() })) })),
  /** Without `set`, it comes from the configuration and cannot be changed on the page. */
  standby: z.array(Named.extend({ set: Standby.optional() })),
  ignored: z.array(
    Named.extend({
      paths: z.array(
        z.object({
          path: z.array(z.string()),
          reason: z.string(),
          differenceCount: z.number(),
          location: CodeLocation.optional(),
        }),
      ),
    }),
  ),
});
export type HoldsView = z.infer<typeof HoldsView>;
