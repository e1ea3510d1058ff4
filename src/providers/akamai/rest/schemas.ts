// The Property Manager API's answers, as far as Driftline relies on them. Properties and includes share one shape here.
import { z } from 'zod';
import { bareId, NETWORKS } from '../ids.ts';
import { RawRule } from '../tree/raw.ts';

const Id = z.union([z.string(), z.number()]).transform((id) => bareId(String(id)));
const Instant = z
  .string()
  .nullish()
  .transform((written) => Date.parse(written ?? '') || 0);
const VersionNumber = z
  .number()
  .int()
  .nullish()
  .transform((number) => number || undefined);

/** Even a single object comes wrapped in a list. */
export function itemsOf<T>(key: string, item: z.ZodType<T>): z.ZodType<T[]> {
  return z.object({ [key]: z.object({ items: z.array(item) }) }).transform((body) => body[key]?.items ?? []);
}

/** Renames `propertyId` or `includeId` to `id`, and so on. */
function ofEitherKind<T>(schema: z.ZodType<T>): z.ZodType<T> {
  const shorten = (key: string): string =>
    key.replace(/^(?:property|include)(\w)/, (_, first: string) => first.toLowerCase());
  return z.preprocess(
    (raw) => Object.fromEntries(Object.entries(raw ?? {}).map(([key, value]) => [shorten(key), value])),
    schema,
  );
}

export const Asset = ofEitherKind(
  z.object({
    id: Id,
    name: z.string(),
    contractId: Id,
    groupId: Id,
    assetId: Id.optional(),
    type: z.string().nullish(),
    latestVersion: z.number().int(),
    productionVersion: VersionNumber,
    stagingVersion: VersionNumber,
  }),
);
export type Asset = z.infer<typeof Asset>;

export const Version = ofEitherKind(
  z.object({
    version: z.number(),
    updatedByUser: z.string().nullish(),
    updatedDate: Instant,
    etag: z.string().optional(),
  }),
);
export type Version = z.infer<typeof Version>;

export const Activation = ofEitherKind(
  z.object({
    activationId: Id,
    version: z.number(),
    network: z.enum(NETWORKS),
    activationType: z.string().default('ACTIVATE'),
    status: z.string(),
    submitDate: Instant,
    updateDate: Instant,
    useFastFallback: z.boolean().nullish(),
    notifyEmails: z.array(z.string()).nullish(),
    fallbackInfo: z
      .object({
        canFastFallback: z.boolean(),
        fallbackVersion: z.number().nullish(),
        fastFallbackExpirationTime: z.number().nullish(),
      })
      .nullish(),
  }),
);
export type Activation = z.infer<typeof Activation>;

export const Problem = z.object({
  type: z.string().default(''),
  title: z.string().nullish(),
  detail: z.string().nullish(),
  messageId: z.string().nullish(),
  errorLocation: z.string().nullish(),
});
export type Problem = z.infer<typeof Problem>;

export const Refusal = Problem.extend({ warnings: z.array(Problem).nullish() });

export const Rules = z.object({
  etag: z.string(),
  ruleFormat: z.string().optional(),
  comments: z.string().nullish(),
  rules: RawRule,
  errors: z.array(Problem).nullish(),
});
export type Rules = z.infer<typeof Rules>;

export const Hostname = z.looseObject({ cnameFrom: z.string() });
export type Hostname = z.infer<typeof Hostname>;

export const Hostnames = z.object({
  etag: z.string(),
  hostnames: z.object({ items: z.array(Hostname) }),
  errors: z.array(Problem).nullish(),
});
export type Hostnames = z.infer<typeof Hostnames>;

export const ActiveHostnames = z.object({
  hostnames: z.object({ items: z.array(Hostname), nextLink: z.string().nullish() }),
});

export const BucketChange = z.object({
  hostnameActivationId: Id,
  network: z.enum(NETWORKS),
  status: z.string(),
  note: z.string().nullish(),
});
export type BucketChange = z.infer<typeof BucketChange>;

export const BucketChanges = z.object({
  hostnameActivations: z.object({ items: z.array(BucketChange) }),
  nextLink: z.string().nullish(),
});

export const Parent = z.object({ propertyName: z.string() });

export const Group = z.object({ groupId: Id, contractIds: z.array(Id).nullish() });

export const EdgeHostname = z.looseObject({ edgeHostnameDomain: z.string() });

export const CpCode = z.object({ cpcodeName: z.string(), productIds: z.array(Id).nullish() });
