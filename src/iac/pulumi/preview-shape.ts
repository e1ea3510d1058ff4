// The output of `pulumi preview --json`.

import { z } from 'zod';
import { groupBy } from '../../core/collections.ts';
import { listOf } from '../shape.ts';
import { StackResource } from './resource.ts';

export const PreviewStep = z.object({
  op: z.string(),
  urn: z.string(),
  oldState: StackResource.nullish(),
  newState: StackResource.nullish(),
  diffReasons: listOf(z.string()),
  replaceReasons: listOf(z.string()),
});
export type PreviewStep = z.infer<typeof PreviewStep>;

export const Preview = z.object({
  steps: listOf(PreviewStep),
  diagnostics: listOf(z.object({ severity: z.string().optional() })),
  changeSummary: z.record(z.string(), z.number()).nullish(),
});
export type Preview = z.infer<typeof Preview>;

export function hasFailed({ diagnostics }: Preview): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

/** A step on what an unfinished replacement left behind, under its successor's URN. */
export function isOnOldCopy({ op, oldState }: PreviewStep): boolean {
  return (op === 'delete' || op === 'refresh') && oldState?.delete === true;
}

export function stepsByResource({ steps }: Preview): PreviewStep[][] {
  return [...groupBy(steps, ({ urn }) => urn).values()];
}
