import { z } from 'zod';
import { canonicalJson } from '../../../core/json.ts';
import type { Mask } from '../../../core/mask.ts';
import { type Group, isSecret, valueAt } from '../../../core/value.ts';
import { isLayout, type Layout, SHAPES } from '../fields/layouts.ts';
import { type ArmId, parseId } from '../ids.ts';
import { Edit } from './edits.ts';

const Id = z.string().transform(parseId).pipe(z.custom<ArmId>(Boolean));
const onObject = { id: Id, layout: z.custom<Layout>(isLayout) };
/** Each as JSON text. One with an empty path is a whole new object. */
const edits = z.array(
  z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(Edit),
);

export const AzureIntent = z.discriminatedUnion('op', [
  z.object({ op: z.literal('await-idle'), ...onObject }),
  z.object({
    op: z.literal('put'),
    ...onObject,
    edits,
    /** From `sealOf`, or null when the object must not exist. */
    seal: z.string().nullable(),
    /** The objects that it refers to, spelled as Terraform spells them. */
    references: z.array(Id),
  }),
  z.object({ op: z.literal('delete'), ...onObject, seal: z.string() }),
  /** `operation` is the link to poll, or empty when there is none. */
  z.object({ op: z.literal('await-put'), ...onObject, edits, operation: z.string() }),
  z.object({ op: z.literal('await-delete'), ...onObject, operation: z.string() }),
]);
export type AzureIntent = z.infer<typeof AzureIntent>;
export type IntentOf<Op extends AzureIntent['op']> = Extract<AzureIntent, { op: Op }>;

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
