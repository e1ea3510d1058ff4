import { z } from 'zod';
import { Changes } from '../../../core/repair/step.ts';
import { type Planned, typedStep } from '../../kit/write/ops.ts';

const OnVersion = z.object({ service: z.string(), version: z.number() });
const OnMembership = OnVersion.extend({ director: z.string(), backend: z.string() });

const OnRevision = OnVersion.extend({
  base: z.number(),
  platform: z.enum(['vcl', 'compute']),
  source: z.number().nullable(),
  values: Changes,
});

/** Fastly has no compare-and-swap, so an activation carries what was true when it was planned. */
const OnActivation = OnVersion.extend({
  /** The version that must still be active, or null for none. */
  replaces: z.number().nullable(),
  /** The latest update of any locked version, and the highest number among them. */
  asOf: z.number(),
  highestLocked: z.number(),
});

const OnName = z.object({ service: z.string(), from: z.string(), to: z.string() });

export const INTENTS = {
  clone: OnVersion,
  'await-draft': OnVersion,
  comment: OnVersion.extend({ values: Changes }),
  'add-member': OnMembership,
  'remove-member': OnMembership,
  edit: OnRevision.extend({
    action: z.enum(['create', 'update', 'delete', 'make-main']),
    secretsFrom: z.enum(['state', 'source']),
  }),
  validate: OnVersion,
  lock: OnVersion,
  'read-back': OnRevision.extend({ isDraft: z.boolean() }),
  activate: OnActivation,
  'await-serving': OnActivation,
  rename: OnName,
  'await-name': OnName,
};

export type IntentOf<Op extends keyof typeof INTENTS> = z.infer<(typeof INTENTS)[Op]>;

export const step = typedStep<Planned<typeof INTENTS, 'version'>>;
