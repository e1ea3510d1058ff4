import { z } from 'zod';
import { Changes, type OutputRef } from '../../../core/repair/step.ts';

const onVersion = { service: z.string(), version: z.number() };
const onMembership = { ...onVersion, director: z.string(), backend: z.string() };

const onRevision = {
  ...onVersion,
  base: z.number(),
  platform: z.enum(['vcl', 'compute']),
  source: z.number().nullable().default(null),
  values: Changes.default({ changes: [] }),
};

/** Fastly has no compare-and-swap, so an activation carries what was true when it was planned. */
const onActivation = {
  ...onVersion,
  /** The version that must still be active, or null for none. */
  replaces: z.number().nullable(),
  /** The latest update of any locked version, and the highest number among them. */
  asOf: z.number(),
  highestLocked: z.number(),
};

export const FastlyIntent = z.discriminatedUnion('op', [
  z.object({ op: z.literal('clone'), ...onVersion }),
  z.object({ op: z.literal('await-draft'), ...onVersion }),
  z.object({ op: z.literal('comment'), ...onVersion, values: Changes }),
  z.object({ op: z.literal('add-member'), ...onMembership }),
  z.object({ op: z.literal('remove-member'), ...onMembership }),
  z.object({
    op: z.literal('edit'),
    ...onRevision,
    action: z.enum(['create', 'update', 'delete', 'make-main']),
    secretsFrom: z.enum(['state', 'source']),
  }),
  z.object({ op: z.literal('validate'), ...onVersion }),
  z.object({ op: z.literal('lock'), ...onVersion }),
  z.object({
    op: z.literal('read-back'),
    ...onRevision,
    isDraft: z.boolean().optional(),
    /** How an earlier release stored its one change: a director, and the members that it must have. */
    director: z.string().nullish(),
    members: z.array(z.string()).optional(),
  }),
  z.object({ op: z.literal('activate'), ...onActivation }),
  z.object({ op: z.literal('await-serving'), ...onActivation }),
  z.object({ op: z.literal('rename'), service: z.string(), from: z.string(), to: z.string() }),
  z.object({ op: z.literal('await-name'), service: z.string(), from: z.string(), to: z.string() }),
]);
export type FastlyIntent = z.infer<typeof FastlyIntent>;

export type IntentOf<Op extends FastlyIntent['op']> = Extract<FastlyIntent, { op: Op }>;

/** An intent as it is planned, when its version may be one that an earlier step will make. */
export type PlannedIntent = FastlyIntent extends infer Each
  ? Each extends FastlyIntent
    ? { [Key in keyof Each]: Key extends 'version' ? number | OutputRef : Each[Key] }
    : never
  : never;
