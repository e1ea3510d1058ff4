import { z } from 'zod';
import { unique } from '../../../core/collections.ts';
import { Changes } from '../../../core/repair/step.ts';
import { Path } from '../../../core/value/value.ts';
import { type Planned, typedStep } from '../../kit/write/ops.ts';
import { NETWORKS } from '../ids.ts';

const OnAsset = z.object({ id: z.string(), contractId: z.string(), groupId: z.string() });

/** A new version should be `base`, with the differences at `paths` taken back from `source` or from `state`. */
const OnDraft = OnAsset.extend({
  version: z.number(),
  base: z.number(),
  source: z.number().optional(),
  /** The source may be a draft, and must be as it was when the repair was planned. */
  sourceHash: z.string().optional(),
  /** State's rules and hostnames, masked, where no version holds them. */
  state: Changes.optional(),
  /** What is taken from versions that served earlier, each as the JSON text of [version, path]. */
  earlier: z.array(z.string()),
  /** Where the source was masked for its hash. Each as JSON text, as `paths` are. */
  secretPaths: z.array(z.string()),
  /** Each as JSON text. */
  paths: z.array(z.string()),
  hasHostnames: z.boolean(),
});

const OnNetwork = OnAsset.extend({
  version: z.number(),
  network: z.enum(NETWORKS),
  /** The version that must still be active there, or null for none. */
  replaces: z.number().nullable(),
});

const OnBucket = OnAsset.extend({ network: z.enum(NETWORKS), entries: Changes });

export const INTENTS = {
  'create-version': OnAsset.extend({ version: z.number(), latest: z.number() }),
  'try-rules': OnDraft,
  'write-rules': OnDraft,
  'write-hostnames': OnDraft,
  'read-back': OnDraft,
  activate: OnNetwork.extend({
    /** The activations of this version on this network that were there already. */
    seen: z.array(z.string()),
    contacts: z.array(z.string()),
    isFastFallback: z.boolean(),
  }),
  'await-activation': OnNetwork.extend({ activation: z.string() }),
  /** Its note is how its activation is told from others. */
  'change-bucket': OnBucket.extend({ note: z.string(), contacts: z.array(z.string()) }),
  'await-bucket': OnBucket.extend({ activation: z.string().nullable() }),
};

export type IntentOf<Op extends keyof typeof INTENTS> = z.infer<(typeof INTENTS)[Op]>;
export type DraftIntent = z.infer<typeof OnDraft>;

export const step = typedStep<Planned<typeof INTENTS, 'version' | 'activation'>>;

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
