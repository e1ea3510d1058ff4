import { z } from 'zod';
import { Changes } from '../../../core/repair/step.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { type Group, isSecret, valueAt } from '../../../core/value/value.ts';
import { isLayout, type Layout, SHAPES } from '../fields/layouts.ts';
import { type ArmId, parseId } from '../ids.ts';
import type { Edit } from './edits.ts';

const Id = z.string().transform(parseId).pipe(z.custom<ArmId>(Boolean));
const OnObject = z.object({ id: Id, layout: z.custom<Layout>(isLayout) });

/** What the step changes. One with an empty path is a whole object. */
const changes = Changes.transform(({ changes }) => changes);

/** A put or a delete, as an undo reads it. */
export const Write = OnObject.extend({
  changes,
  /** The properties that go with what it removes, and that an undo could not bring back. */
  loses: z.array(z.string()).default([]),
  /** How a route's rule sets ran before. */
  ruleSetOrder: z.array(z.string()).default([]),
});
export type Write = z.infer<typeof Write>;

/** `operation` is the link to poll, or empty when there is none. */
const OnOperation = OnObject.extend({ operation: z.string() });

export const INTENTS = {
  'await-idle': OnObject,
  put: Write.extend({
    /** From `sealOf`, or null when the object must not exist. */
    seal: z.string().nullable(),
    /** The objects that it refers to, spelled as Terraform spells them. */
    references: z.array(Id),
  }),
  delete: Write.extend({ seal: z.string() }),
  'await-put': OnOperation.extend({ changes }),
  'await-delete': OnOperation,
};

export type IntentOf<Op extends keyof typeof INTENTS> = z.infer<(typeof INTENTS)[Op]>;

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

const SINCE_FORMAT_5 = ['domain_name_label_scope', 'authentication', 'azure_origin_id', 'pre_validated_domain_id'];

/** A deletion that store format 5 holds was sealed without the fields that have been read only since. */
export function deletionSeals(layout: Layout, fields: Group, mask: Mask): string[] {
  const earlier = Object.keys(SHAPES[layout].fields).filter((name) => !SINCE_FORMAT_5.includes(name));
  return [undefined, earlier.map((name) => ({ path: [name] }))].map((touching) =>
    sealOf(layout, fields, mask, touching),
  );
}
