// Code that makes the next apply keep what is live.
import { z } from 'zod';
import { ServiceRef } from '../core/diff/report.ts';

/** `POST /api/services/:provider/:id/code` changes nothing. It is a POST because subjects can outgrow a URL. */
export const CodeRequest = z.object({
  /** Every difference when absent. */
  subjects: z.array(z.string()).min(1).optional(),
});
export type CodeRequest = z.infer<typeof CodeRequest>;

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
});
export type Snippet = z.infer<typeof Snippet>;

export const CodeView = z.object({
  snippets: z.array(Snippet),
  /** What the snippets do not cover, and why. */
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
});
export type Import = z.infer<typeof Import>;

/** `GET /api/imports` */
export const ImportsView = z.object({ imports: z.array(Import) });
export type ImportsView = z.infer<typeof ImportsView>;
