// What `driftline keep` needs to patch a working copy, whose files the dashboard never sees.
import { z } from 'zod';
import { ServiceReport } from '../core/diff/report.ts';
import { isGroup, Path, Value } from '../core/value/value.ts';

/** As its state has it, masked. */
const StateResource = z.object({
  key: z.string(),
  provider: z.string(),
  kind: z.string(),
  id: z.string(),
  address: z.string(),
  type: z.string(),
  name: z.string().optional(),
  stateName: z.string(),
  fields: Value.refine(isGroup),
  secretPaths: z.array(Path),
  ignores: z.array(z.object({ path: Path, reason: z.string() })),
  notes: z.array(z.string()),
  sourcePosition: z.string().optional(),
  fault: z.string().optional(),
});

const Root = z.object({
  module: z.string(),
  varFiles: z.array(z.string()).readonly(),
  workspace: z.string().optional(),
});

/** `GET /api/services/:provider/:id/code-basis` */
export const CodeBasis = z.object({
  report: ServiceReport,
  /** Its own, and with no values those that the same code may declare. */
  resources: z.array(StateResource),
  /** Those of the resources, and those whose code is in the same repository. */
  states: z.array(z.object({ name: z.string(), source: z.string(), root: Root.optional() })),
});
export type CodeBasis = z.infer<typeof CodeBasis>;
