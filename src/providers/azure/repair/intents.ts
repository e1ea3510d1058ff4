import { z } from 'zod';
import { Changes } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { type Group, isSecret, valueAt } from '../../../core/value/value.ts';
import { isLayout, type Layout, SHAPES } from '../fields/layouts.ts';
import { type ArmId, parseId } from '../ids.ts';
import { Edit } from './edits.ts';

const Id = z.string().transform(parseId).pipe(z.custom<ArmId>(Boolean));
const onObject = { id: Id, layout: z.custom<Layout>(isLayout) };
/** What the step changes. One with an empty path is a whole object. */
const changes = Changes.transform(({ changes }) => changes).optional();
/** In place of `changes`, a repair that an earlier release stored has only the new values, each as JSON text. */
const edits = z
  .array(
    z
      .string()
      .transform((text): unknown => JSON.parse(text))
      .pipe(Edit),
  )
  .optional();

/** The properties that go with what it removes, and that an undo could not bring back. */
const loses = z.array(z.string()).optional();

export const AzureIntent = z.discriminatedUnion('op', [
  z.object({ op: z.literal('await-idle'), ...onObject }),
  z.object({
    op: z.literal('put'),
    ...onObject,
    changes,
    edits,
    loses,
    /** From `sealOf`, or null when the object must not exist. */
    seal: z.string().nullable(),
    /** The objects that it refers to, spelled as Terraform spells them. */
    references: z.array(Id),
    /** How a route's rule sets ran before, for an undo. */
    ruleSetOrder: z.array(z.string()).optional(),
  }),
  z.object({ op: z.literal('delete'), ...onObject, changes, loses, seal: z.string() }),
  /** `operation` is the link to poll, or empty when there is none. */
  z.object({ op: z.literal('await-put'), ...onObject, changes, edits, operation: z.string() }),
  z.object({ op: z.literal('await-delete'), ...onObject, operation: z.string() }),
]);
export type AzureIntent = z.infer<typeof AzureIntent>;
export type IntentOf<Op extends AzureIntent['op']> = Extract<AzureIntent, { op: Op }>;

export function editsOf({ changes, edits }: IntentOf<'put' | 'await-put'>): Edit[] {
  return changes ?? edits ?? [];
}

/**
 * Stands in for the etag that ARM lacks: a digest of the fields that the edits touch, or of all of them for a
 * deletion. It is keyed, because the fields may be secret and the intent is stored.
 */
export function sealOf(layout: Layout, fields: Group, mask: Mask, touching?: readonly Edit[]): string {
  const values = Object.entries(SHAPES[layout].fields)
    .filter(([name, { uncompared }]) => !uncompared && (touching?.some(({ path }) => path[0] === name) ?? true))
    .map(([name]) => valueAt(fields, name));
  const digest = mask(canonicalJson(values));
  return isSecret(digest) ? digest.digest : digest;
}
