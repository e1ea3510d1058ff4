// What the API accepts. Every POST takes a JSON body, if only `{}`.
import { z } from 'zod';
import { ServiceRef } from '../core/diff/report.ts';
import { Answers } from '../core/repair/step.ts';
import { redact } from '../core/secrets/placeholder.ts';
import { Instant } from './history.ts';

/** It is kept and shown to every viewer, so a credential that was pasted into it is taken out. */
export const Reason = z.string().trim().max(2000).overwrite(redact);

/** The last `hours`, unless `from` says where it starts. It ends at `to`, or now. */
export const RangeQuery = z.object({
  from: Instant.optional(),
  to: Instant.optional(),
  hours: z.coerce
    .number()
    .positive()
    .max(24 * 400)
    .default(24),
});

export type RangeQuery = z.infer<typeof RangeQuery>;

export const EpisodesQuery = RangeQuery.extend({ limit: z.coerce.number().int().nonnegative().default(50) });
export type EpisodesQuery = z.infer<typeof EpisodesQuery>;

/** `GET /api/episodes` answers with a file: the episodes that were open at some time in the range, or at any time. */
export const ExportQuery = z.object({
  format: z.enum(['csv', 'json']).default('json'),
  /** A service's key. */
  service: z.string().optional(),
  from: Instant.optional(),
  to: Instant.optional(),
});
export type ExportQuery = z.infer<typeof ExportQuery>;

/** `POST /api/scans`: one service, or the fleet when none is named. */
export const ScanRequest = z.object({
  service: ServiceRef.optional(),
  limit: z.number().int().nonnegative().optional().describe('At most this many entries in each list of services.'),
});
export type ScanRequest = z.infer<typeof ScanRequest>;

/** `POST /api/repairs` reads the service afresh and answers with a prepared repair. It writes nothing to the CDN. */
export const PrepareRequest = z.object({
  service: ServiceRef,
  offer: z.string(),
  /** Some of the offer's `selectable`, to repair just those. */
  selection: z.array(z.string()).min(1).optional(),
});
export type PrepareRequest = z.infer<typeof PrepareRequest>;

/**
 * `POST /api/repairs/:id/confirm` answers with the repair, `running` or `lapsed`; `GET /api/repairs/:id` follows it.
 * Where it `needsApproval` it becomes `requested`, until another person sends the same to `/approve`.
 * Confirming a `paused` or `interrupted` repair continues it. `POST /api/repairs/:id/cancel` cancels or abandons it,
 * and calls off what a running repair waits for if that step `isCancellable`. `POST /api/repairs/:id/check` asks the CDN
 * how far an interrupted one got. `POST /api/repairs/:id/undo` prepares the repair that takes it back, or rolls it back.
 */
export const ConfirmRequest = z.object({
  fingerprint: z.string(),
  reason: Reason.optional(),
  typedName: z.string().optional(),
  /** Go ahead although a state lock is held. Needs a reason. */
  overrideLock: z.boolean().optional(),
  /** Go ahead without a second person. Needs the role admin, and a reason. */
  overrideApproval: z.boolean().optional(),
  /** To the repair's `question`: every warning's id, and every required field. */
  answers: Answers.optional(),
  /** How many steps the journal showed as done, so that a repeated request cannot confirm a later pause. */
  stepsDone: z.number().default(0),
});
export type ConfirmRequest = z.input<typeof ConfirmRequest>;

/** `POST /api/repairs/:id/cancel` */
export const CancelRequest = z.object({ reason: Reason.optional() });
export type CancelRequest = z.infer<typeof CancelRequest>;

/** `POST /api/episodes/:id/accept`, for an absorbed difference or an acceptable finding. */
export const AcceptRequest = z.object({ reason: Reason.min(1) });
export type AcceptRequest = z.infer<typeof AcceptRequest>;

/** The ids of open episodes of one service. */
export const EpisodeIds = z.array(z.string()).min(1);

/** `POST /api/episodes/accept` accepts all of them, or none. */
export const AcceptManyRequest = AcceptRequest.extend({ episodes: EpisodeIds });
export type AcceptManyRequest = z.infer<typeof AcceptManyRequest>;

/** `GET /api/services`: a service's name in state, its id or its key. Failing those, its hostname or live name. */
export const NameQuery = z.object({ name: z.string() });
