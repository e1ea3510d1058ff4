// The Property Manager API's answers, as far as Driftline relies on them. Properties and includes share one shape here.
import { z } from 'zod';
import { bareId, inWords, NETWORKS } from '../ids.ts';
import { RawRule } from '../tree/raw.ts';

const Id = z.union([z.string(), z.number()]).transform((id) => bareId(String(id)));
const Instant = ifReadable(z.string()).transform((written) => Date.parse(written ?? '') || 0);
const VersionNumber = z
  .number()
  .int()
  .nullish()
  .transform((number) => number || undefined);

/** For a field that no verdict rests on. Where it has another shape, Driftline does without it. */
function ifReadable<T>(schema: z.ZodType<T>): z.ZodCatch<z.ZodOptional<z.ZodType<T>>> {
  return schema.optional().catch(undefined);
}

/** Even a single object comes wrapped in a list. */
export function itemsOf<T>(key: string, item: z.ZodType<T>, most?: number): z.ZodType<T[]> {
  const items = most ? z.array(item).max(most) : z.array(item);
  return z.object({ [key]: z.object({ items }) }).transform((body) => body[key]?.items ?? []);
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
    assetId: ifReadable(Id),
    type: z.string().nullish(),
    latestVersion: z.number().int(),
    productionVersion: VersionNumber,
    stagingVersion: VersionNumber,
  }),
);
export type Asset = z.infer<typeof Asset>;

/** What is left to say of one that is not understood. */
export const AssetName = ofEitherKind(z.object({ id: Id, name: ifReadable(z.string()) }));

export const Version = ofEitherKind(
  z.object({
    version: z.number(),
    updatedByUser: ifReadable(z.string()),
    updatedDate: Instant,
    etag: ifReadable(z.string()),
    productId: ifReadable(Id),
    note: ifReadable(z.string()),
  }),
);
export type Version = z.infer<typeof Version>;

export const Activation = ofEitherKind(
  z.object({
    activationId: Id,
    version: z.number(),
    network: z.enum(NETWORKS),
    activationType: z
      .string()
      .nullish()
      .transform((type) => type ?? 'ACTIVATE'),
    status: z.string(),
    submitDate: Instant,
    updateDate: Instant,
    useFastFallback: ifReadable(z.boolean()),
    note: ifReadable(z.string()),
    notifyEmails: ifReadable(z.array(z.string())),
    fallbackInfo: ifReadable(
      z.object({
        canFastFallback: z.boolean(),
        fallbackVersion: z.number().nullish(),
        fastFallbackExpirationTime: z.number().nullish(),
      }),
    ),
  }),
);
export type Activation = z.infer<typeof Activation>;

/** An activation or a bucket's change that is over and not in force, so that only history rests on it. */
export const Bygone = z.object({ status: z.enum(['INACTIVE', 'DEACTIVATED', 'ABORTED', 'FAILED']) });

/** How far Akamai has come with a request to activate an include. */
export const Validation = z.object({
  hasClientError: ifReadable(z.boolean()),
  hasValidationError: ifReadable(z.boolean()),
  hasSystemError: ifReadable(z.boolean()),
  messageState: ifReadable(z.string()),
  errorMessage: ifReadable(z.string()),
});
export type Validation = z.infer<typeof Validation>;

/** The list is empty while an include's activation is being validated, and once that has been refused. */
export const OneActivation = z
  .object({
    activations: z.object({ items: z.array(Activation).max(1) }),
    validations: ifReadable(z.object({ validationSummary: Validation })),
  })
  .transform(({ activations, validations }) => ({
    activation: activations.items.at(0),
    validation: validations?.validationSummary,
  }));
export type OneActivation = z.infer<typeof OneActivation>;

export const Problem = z.object({
  type: z.string().catch(''),
  title: ifReadable(z.string()),
  detail: ifReadable(z.string()),
  messageId: ifReadable(z.string()),
  errorLocation: ifReadable(z.string()),
});
export type Problem = z.infer<typeof Problem>;

export const Refusal = Problem.extend({ warnings: ifReadable(z.array(Problem)) });

export const Rules = z.object({
  etag: ifReadable(z.string()),
  ruleFormat: z
    .string()
    .nullish()
    .transform((format) => format ?? undefined),
  comments: ifReadable(z.string()),
  rules: RawRule,
});
export type Rules = z.infer<typeof Rules>;

export const Hostname = z.looseObject({ cnameFrom: z.string() });
export type Hostname = z.infer<typeof Hostname>;

export const Hostnames = z.object({
  etag: ifReadable(z.string()),
  hostnames: z.object({ items: z.array(Hostname) }),
});
export type Hostnames = z.infer<typeof Hostnames>;

/** An active hostname has these for each network that serves it, as in `productionCertType`. */
export const PER_NETWORK = ['CertType', 'EdgeHostnameId', 'CnameTo'];

/** One that no network seems to serve would pass for one that is gone. */
const ActiveHostname = Hostname.transform(withIdsAsSpecified).refine((row) =>
  NETWORKS.some((network) => PER_NETWORK.some((key) => row[inWords(network) + key])),
);

/** Akamai's SDK has samples that spell it `productionEdgeHostnameID`. */
function withIdsAsSpecified(row: Hostname): Hostname {
  const entries = Object.entries(row).map(([key, value]) => [key.replace(/HostnameID$/, 'HostnameId'), value]);
  return { ...Object.fromEntries(entries), cnameFrom: row.cnameFrom };
}

/** Of two rows for one name, either could be the one that is served. */
const DistinctHostnames = z
  .array(ActiveHostname)
  .refine((rows) => new Set(rows.map(({ cnameFrom }) => cnameFrom)).size === rows.length);

export const ActiveHostnames = z.object({
  hostnames: z.object({ items: DistinctHostnames, nextLink: z.string().nullish() }),
});

export const BucketChange = z.object({
  hostnameActivationId: Id,
  network: z.enum(NETWORKS),
  status: z.string(),
  note: ifReadable(z.string()),
});
export type BucketChange = z.infer<typeof BucketChange>;

const Progress = z.object({ status: z.string() });

/** The specification allows both keys, and its example has the second. */
export const OneBucketChange = z.union([
  itemsOf('hostnameActivations', Progress, 1),
  itemsOf('activations', Progress, 1),
]);

export const BucketChanges = z.object({
  hostnameActivations: z.object({ items: z.array(z.unknown()), nextLink: z.string().nullish() }),
  nextLink: z.string().nullish(),
});

export const Parent = z.object({ propertyName: z.string() });

export const Group = z.object({ groupId: Id, contractIds: z.array(Id).nullish() });

export const EdgeHostname = z.looseObject({ edgeHostnameDomain: z.string() });

export const Saved = z.object({ errors: z.array(Problem).nullish() });

export const CpCode = z.object({ cpcodeName: z.string(), productIds: z.array(Id).nullish() });
