import { z } from 'zod';
import { Difference } from '../diff/difference.ts';

/** What changed in one resource. In each difference, `state` is the earlier value and `live` the later. */
export const ResourceChange = z.object({
  resource: z.string(),
  address: z.string(),
  /** What holds it, such as `dictionary “flags”`, where that may have no resource of its own. */
  container: z.string().optional(),
  differences: z.array(Difference),
});
export type ResourceChange = z.infer<typeof ResourceChange>;

/** Something that happened to a service at one instant, as its CDN or its state recorded it. */
export const ServiceEvent = z.object({
  /** The same whenever it is read again, and unique within its service. */
  id: z.string(),
  at: z.number(),
  /**
   * `rollback` activates an older version. `edit` changes something that has no versions.
   * `contents` changes items, entries or a snippet that no state manages.
   * `apply`: state moved. `refresh`: state moved to where live had been for a while.
   */
  kind: z.enum(['activation', 'rollback', 'deactivation', 'edit', 'contents', 'apply', 'refresh']),
  /** A few words with no value in them, such as "Activated v12". */
  summary: z.string(),
  /** Absent when it is not known. It is never guessed. */
  by: z.string().optional(),
  /** Who last edited the version, where the CDN says that and not who activated it. */
  writtenBy: z.string().optional(),
  /** The version that is served from then on, or that stopped being served, such as "v12". */
  version: z.string().optional(),
  /** For an activation: what the version's author wrote on it. */
  note: z.string().optional(),
  /** For an edit: the key of the resource that was written, and where in it if the CDN says. For `contents`: of the one that would fill them. */
  resource: z.string().optional(),
  path: z.array(z.string()).optional(),
  /** Absent when they were not read. */
  changes: z.array(ResourceChange).optional(),
  /** `changes` has only some of them, and `summary` says how many there were. */
  isPartial: z.boolean().optional(),
  /** For a change to state that a scan found: the first moment whose report is compared with the new state. */
  seenAt: z.number().optional(),
  /** The id of the repair by Driftline that did it. `by` is then its operator. */
  repair: z.string().optional(),
  /** Driftline was not watching then, and learned of it from the CDN's or the backend's records. */
  isReconstructed: z.boolean().optional(),
});
export type ServiceEvent = z.infer<typeof ServiceEvent>;

export function isAboutState({ kind }: ServiceEvent): boolean {
  return kind === 'apply' || kind === 'refresh';
}

/** The kinds of change in the feed. `drift`: a scan found it, and the CDN names no act. */
export const ActKind = z.enum([...ServiceEvent.shape.kind.options, 'repair', 'drift']);
export type ActKind = z.infer<typeof ActKind>;
