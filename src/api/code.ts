// Code that makes the next apply keep what is live.
import { z } from 'zod';
import { CodeLocation } from '../core/code/code.ts';
import { groupBy } from '../core/collections.ts';
import { partsOfSubject } from '../core/diff/keys.ts';
import { ServiceRef } from '../core/diff/report.ts';
import type { Path } from '../core/value/value.ts';

/** `POST /api/services/:provider/:id/code` changes nothing. It is a POST because subjects can outgrow a URL. */
export const CodeRequest = z.object({
  /** Every difference when absent. */
  subjects: z.array(z.string()).min(1).optional(),
});
export type CodeRequest = z.infer<typeof CodeRequest>;

/** Why some differences are not in the patch. */
export const Fallback = z.object({
  subjects: z.array(z.string()),
  reason: z.string(),
  location: CodeLocation.optional(),
  /** The addresses of the other instances that would change too. */
  instances: z.array(z.string()).optional(),
});
export type Fallback = z.infer<typeof Fallback>;

export interface FallbackGroup extends Pick<Fallback, 'reason' | 'instances'> {
  /** A resource that is gone has no path. */
  fields: { subject: string; path: Path; location?: CodeLocation }[];
}

/** Each reason once, with the fields that it holds for. */
export function groupFallbacks(fallbacks: readonly Fallback[]): FallbackGroup[] {
  const alike = groupBy(fallbacks, ({ reason, instances }) => JSON.stringify([reason, instances]));
  return [...alike.values()].flatMap((all) => {
    const fields = all.flatMap(({ subjects, location }) =>
      subjects.map((subject) => ({ subject, path: partsOfSubject(subject).path, location })),
    );
    return all.slice(0, 1).map(({ reason, instances }) => ({ reason, instances, fields }));
  });
}

/** What to change in one resource's code. */
export const Snippet = z.object({
  address: z.string(),
  language: z.enum(['hcl', 'typescript']),
  /** Where it goes, in a few words each: the state, the module, the instance, the source position. */
  place: z.array(z.string()),
  warnings: z.array(z.string()),
  code: z.string(),
  /** Of the variables that stand in for secrets, if it has any. */
  declarations: z.string().optional(),
  /** Empty for Pulumi, and where no source names the code. */
  reasons: z.array(Fallback),
});
export type Snippet = z.infer<typeof Snippet>;

export const PatchView = z.object({
  revision: z.string(),
  /** The differences that it keeps. */
  subjects: z.array(z.string()),
  /** Unified diffs for reading, with secrets masked. */
  files: z.array(z.object({ path: z.string(), diff: z.string() })),
  /** All of it, for `git apply`. It holds no secret. */
  download: z.string(),
});
export type PatchView = z.infer<typeof PatchView>;

export const CodeView = z.object({
  /** Absent when no source names the code of what was chosen. */
  repository: z
    .object({
      /** Such as `acme/edge on main`. */
      name: z.string(),
      /** What its host calls a pull request. Absent when Driftline cannot open one there. */
      noun: z.string().optional(),
      /** Why its code cannot be read. */
      fault: z.string().optional(),
    })
    .optional(),
  patch: PatchView.optional(),
  /** For what the patch does not keep. */
  snippets: z.array(Snippet),
  /** What neither covers, and why. */
  notes: z.array(z.string()),
});
export type CodeView = z.infer<typeof CodeView>;

/** It has the import blocks, the commands or both, as the states around it are written. */
export const Import = ServiceRef.extend({
  name: z.string(),
  terraform: z.string().optional(),
  pulumi: z.string().optional(),
  /** Why they may lack what it holds, such as a service's dictionary items. */
  note: z.string().optional(),
  /** Why no pull request can import it. */
  whyNoRequest: z.string().optional(),
});
export type Import = z.infer<typeof Import>;

/** `GET /api/imports` */
export const ImportsView = z.object({ imports: z.array(Import) });
export type ImportsView = z.infer<typeof ImportsView>;
