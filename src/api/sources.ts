import { z } from 'zod';
import { Check } from '../core/check.ts';
import { ConnectionView } from './views.ts';

export const StateView = z.object({
  name: z.string(),
  /** Such as `terraform-state-v4` or `pulumi-export`. */
  format: z.string().optional(),
  revision: z.string().optional(),
  modifiedAt: z.number().optional(),
  labels: z.array(z.string()),
  /** `detail` says who holds it, or why that cannot be known. */
  lock: z.object({ status: z.enum(['free', 'held', 'unknown']), detail: z.string().optional() }),
  supportedCount: z.number(),
  unsupportedCount: z.number(),
  warnings: z.array(z.string()),
  /** Why its services are unknown. */
  fault: z.string().optional(),
  /**
   * What `POST /api/states/accept` would do. `accept`: believe a state that was emptied, went back or changed
   * lineage. `forget`: stop watching one that vanished. `remove`: delete one that was pushed or dropped.
   */
  action: z.enum(['accept', 'forget', 'remove']).optional(),
  /** Why that takes an admin, where it does. */
  adminOnlyReason: z.string().optional(),
});
export type StateView = z.infer<typeof StateView>;

export const SourceView = z.object({
  name: z.string(),
  /** As in the configuration, such as `s3`. Pushed and dropped states are under `push`. */
  type: z.string(),
  /** Why it could not be listed. */
  fault: z.string().optional(),
  states: z.array(StateView),
});
export type SourceView = z.infer<typeof SourceView>;

/** A state that these services have left. They keep its labels, and no copy stands in for it, until it is forgotten. */
export const FormerStateView = z.object({
  name: z.string(),
  labels: z.array(z.string()),
  services: z.array(z.string()),
  /** Why forgetting it takes an admin, where it does. */
  adminOnlyReason: z.string().optional(),
});
export type FormerStateView = z.infer<typeof FormerStateView>;

/** A root module with its variables, and the states that it is the code of. */
export const RootStatus = z.object({
  module: z.string(),
  varFiles: z.array(z.string()),
  workspace: z.string().optional(),
  states: z.array(z.string()),
  /** With a fault too, it is the last that could be loaded. */
  isLoaded: z.boolean(),
  fault: z.string().optional(),
  warnings: z.array(z.string()),
});
export type RootStatus = z.infer<typeof RootStatus>;

export const CodeStatus = z.object({
  /** Of the source that names it. */
  name: z.string(),
  repository: z.string(),
  revision: z.string().optional(),
  /** Why the folder or repository cannot be read. */
  fault: z.string().optional(),
  /** What its host calls a pull request, if one can be opened. */
  requestNoun: z.string().optional(),
  warnings: z.array(z.string()),
  roots: z.array(RootStatus),
});
export type CodeStatus = z.infer<typeof CodeStatus>;

/**
 * `GET /api/sources`: what the latest scans saw, with no call to any backend. It is also the answer to
 * `POST /api/states/accept`, and to `PUT /api/states/:name`, whose body is the file's own bytes.
 */
export const SourcesView = z.object({
  /** False until the sources have been read once. */
  isLoaded: z.boolean(),
  /** The configuration file in use. */
  configuration: z.string().optional(),
  sources: z.array(SourceView),
  /** Absent when no source names its code. */
  code: z.array(CodeStatus).optional(),
  formerStates: z.array(FormerStateView),
  connections: z.array(
    ConnectionView.extend({ serviceCount: z.number(), intervalMs: z.number(), fault: z.string().optional() }),
  ),
});
export type SourcesView = z.infer<typeof SourcesView>;

export const AcceptStateRequest = z.object({
  name: z.string(),
  /** As it was shown, so that a state which has moved since is not accepted unseen. */
  revision: z.string().optional(),
  reason: z.string().trim().min(1).max(2000),
});
export type AcceptStateRequest = z.infer<typeof AcceptStateRequest>;

/** `POST /api/states/forget`, for one of `formerStates`. */
export const ForgetStateRequest = AcceptStateRequest.omit({ revision: true });
export type ForgetStateRequest = z.infer<typeof ForgetStateRequest>;

const Flag = z.enum(['true', 'false']).optional();

/** With `force`, a state replaces the one of its name although it is older, emptied or of another lineage. */
export const PushQuery = z.object({
  force: Flag,
  refreshed: Flag.describe('The plan was made with a refresh, so what shows no drift in it has none.'),
  proposal: Flag.describe('The plan is of a pull request, and is not to open or end anything that plans report.'),
});

/** Ends the refusal of a push that `force` would let through. */
export const FORCE_HINT = 'send it again with `?force=true` or `driftline push --force`';

/** `POST /api/sources/test` tries every source and connection now. `driftline doctor` starts with the same checks. */
export const Diagnosis = z.object({
  subjects: z.array(
    z.object({ scope: z.enum(['source', 'code', 'connection']), name: z.string(), checks: z.array(Check) }),
  ),
});
export type Diagnosis = z.infer<typeof Diagnosis>;

/** What a pipeline gets for a push, since its token may not read. */
export const PushReceipt = z.object({
  name: z.string(),
  format: z.string(),
  supportedCount: z.number(),
  warnings: z.array(z.string()),
});
