import { z } from 'zod';
import { unique } from '../../../core/collections.ts';
import { Changes, type OutputRef } from '../../../core/repair/step.ts';
import { Path } from '../../../core/value/value.ts';
import { NETWORKS } from '../ids.ts';

const onProperty = { id: z.string(), contractId: z.string(), groupId: z.string() };

/** A new version should be `base`, with the differences at `paths` taken back from `source` or from `state`. */
const onDraft = {
  ...onProperty,
  version: z.number(),
  base: z.number(),
  source: z.number().optional(),
  /** The source may be a draft, and must be as it was when the repair was planned. */
  sourceHash: z.string().optional(),
  /** State's rules and hostnames, masked, where no version holds them. */
  state: Changes.optional(),
  /** What is taken from versions that served earlier, each as the JSON text of [version, path]. */
  earlier: z.array(z.string()).default([]),
  /** Where the source was masked for its hash. Each as JSON text, as `paths` are. */
  secretPaths: z.array(z.string()).default([]),
  /** Each as JSON text. */
  paths: z.array(z.string()),
  hasHostnames: z.boolean(),
};

const onNetwork = { ...onProperty, version: z.number(), network: z.enum(NETWORKS) };

const onBucket = { ...onProperty, network: z.enum(NETWORKS), entries: Changes };

export const AkamaiIntent = z.discriminatedUnion('op', [
  z.object({ op: z.literal('create-version'), ...onProperty, version: z.number(), latest: z.number() }),
  z.object({ op: z.literal('try-rules'), ...onDraft }),
  z.object({ op: z.literal('write-rules'), ...onDraft }),
  z.object({ op: z.literal('write-hostnames'), ...onDraft }),
  z.object({ op: z.literal('read-back'), ...onDraft }),
  z.object({
    op: z.literal('activate'),
    ...onNetwork,
    /** The version that must still be active there, or null for none. */
    replaces: z.number().nullable(),
    /** The activations of this version on this network that were there already. */
    seen: z.array(z.string()),
    contacts: z.array(z.string()),
    isFastFallback: z.boolean(),
  }),
  z.object({
    op: z.literal('await-activation'),
    ...onNetwork,
    activation: z.string(),
    /** What it was planned to replace. A repair that an earlier release stored lacks it. */
    replaces: z.number().nullable().optional(),
  }),
  /** Its note is how its activation is told from others. */
  z.object({ op: z.literal('change-bucket'), ...onBucket, note: z.string(), contacts: z.array(z.string()) }),
  z.object({ op: z.literal('await-bucket'), ...onBucket, activation: z.string().nullable() }),
]);
export type AkamaiIntent = z.infer<typeof AkamaiIntent>;

export type IntentOf<Op extends AkamaiIntent['op']> = Extract<AkamaiIntent, { op: Op }>;
export type DraftIntent = IntentOf<'try-rules' | 'write-rules' | 'write-hostnames' | 'read-back'>;

/** An intent as it is planned, when some of its values are still to come from earlier steps. */
export type PlannedIntent = AkamaiIntent extends infer Each
  ? { [Key in keyof Each]: Key extends 'version' | 'activation' ? Each[Key] | OutputRef : Each[Key] }
  : never;

export function parsePath(text: string): Path {
  return Path.parse(JSON.parse(text));
}

export function pathsByVersion(earlier: readonly string[]): [number, Path[]][] {
  const pairs = earlier.map((text) => z.tuple([z.number(), Path]).parse(JSON.parse(text)));
  return unique(pairs.map(([version]) => version)).map((version) => [
    version,
    pairs.filter(([other]) => other === version).map(([, path]) => path),
  ]);
}
