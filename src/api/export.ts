import { z } from 'zod';
import { Severity } from '../core/diff/severity.ts';
import { Outcome } from '../core/episode/episode.ts';

const Time = z.iso.datetime();

/** One row of `GET /api/episodes`. In CSV the columns come in this order. */
export const ExportedEpisode = z.object({
  id: z.string(),
  provider: z.string(),
  serviceId: z.string(),
  service: z.string(),
  address: z.string(),
  /** A difference's kind, or `finding`. */
  kind: z.string(),
  rule: z.string().nullable(),
  path: z.array(z.string()),
  summary: z.string(),
  severity: Severity,
  /** As last seen. A secret is "(secret)". */
  state: z.unknown(),
  live: z.unknown(),
  status: z.enum(['new', 'ongoing', 'regressed', 'absorbed', 'ended']),
  firstSeen: Time,
  lastSeen: Time,
  changedAt: Time.nullable(),
  changedBy: z.string().nullable(),
  endedAt: Time.nullable(),
  outcome: Outcome.nullable(),
  endedBy: z.string().nullable(),
  isProvisional: z.boolean(),
  isHeld: z.boolean(),
  isReconstructed: z.boolean(),
});
export type ExportedEpisode = z.infer<typeof ExportedEpisode>;

/** `GET /api/timeline/episodes`: open ones first, then the worst, then the newest. `found` counts all in the range. */
export const EpisodeList = z.object({ episodes: z.array(ExportedEpisode), found: z.number() });
export type EpisodeList = z.infer<typeof EpisodeList>;
