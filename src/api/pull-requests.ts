// Pull requests that keep live values or import an object. Each is previewed, and then confirmed.
import { z } from 'zod';
import { FollowedRequest } from '../core/code/request.ts';
import { ServiceRef } from '../core/diff/report.ts';
import { Fact, Moved } from '../core/repair/repair.ts';
import { CodeRequest } from './code.ts';
import { Reason } from './requests.ts';

/** `POST /api/imports/pull-requests/preview` */
export const ImportChoice = z.object({
  object: ServiceRef,
  /** The state that is to hold it. It can be left out where only one could. */
  state: z.string().optional(),
});
export type ImportChoice = z.infer<typeof ImportChoice>;

/** What confirming would send. `POST /api/services/:provider/:id/pull-requests/preview` takes a `CodeRequest`. */
export const RequestPreview = z.object({
  /** Why it cannot be opened. The rest may then be empty. */
  blocker: z.string().optional(),
  /** "pull request" or "merge request". */
  noun: z.string(),
  repository: z.string().optional(),
  /** Where the commit goes. It gets a suffix if other people have committed to an old branch of that name. */
  branch: z.string().optional(),
  /** The open request that it updates. What that keeps already is part of this preview. */
  updates: FollowedRequest.optional(),
  title: z.string(),
  /** Markdown, still without the operator's reason. */
  description: z.string(),
  /** Unified diffs, masked. */
  files: z.array(z.object({ path: z.string(), diff: z.string() })),
  /** What else the operator should know, such as what will be held and what is left out. */
  notes: z.array(z.string()),
  /** Of an import: the states that could hold it. */
  states: z.array(z.string()).optional(),
  /** The live values, states and code that it was made from. */
  basis: z.array(Fact),
});
export type RequestPreview = z.infer<typeof RequestPreview>;

const Confirmation = z.object({
  basis: z.array(Fact).describe("The preview's, as it was."),
  reason: Reason.optional(),
});
export type Confirmation = z.infer<typeof Confirmation>;

/** `POST /api/services/:provider/:id/pull-requests` */
export const OpenKeepRequest = CodeRequest.extend(Confirmation.shape);
export type OpenKeepRequest = z.infer<typeof OpenKeepRequest>;

/** `POST /api/imports/pull-requests` */
export const OpenImportRequest = ImportChoice.extend(Confirmation.shape);
export type OpenImportRequest = z.infer<typeof OpenImportRequest>;

/** With `moved`, nothing was sent, and `preview` is what would be sent now. */
export const RequestOutcome = z.discriminatedUnion('outcome', [
  z.object({ outcome: z.enum(['opened', 'updated']), request: FollowedRequest }),
  z.object({ outcome: z.literal('moved'), moved: z.array(Moved), preview: RequestPreview }),
]);
export type RequestOutcome = z.infer<typeof RequestOutcome>;

/** `GET` on either route that opens them: those that are followed, or ended in the last 30 days. Newest first. */
export const RequestsView = z.object({ requests: z.array(FollowedRequest) });
export type RequestsView = z.infer<typeof RequestsView>;
