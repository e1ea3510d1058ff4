import { z } from 'zod';
import { badRequest } from './errors.ts';
import { NETWORKS, type Rule } from './model.ts';

export function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (!result.success) throw badRequest(z.prettifyError(result.error));
  return result.data;
}

const elements = z
  .array(z.looseObject({ name: z.string().min(1), options: z.record(z.string(), z.unknown()).default(() => ({})) }))
  .default(() => []);

/** Fills in the lists that a client may leave out and the API always returns. */
export const ruleInput: z.ZodType<Rule> = z.looseObject({
  name: z.string(),
  children: z.array(z.lazy(() => ruleInput)).default(() => []),
  behaviors: elements,
  criteria: elements,
});

export const rulesInput = z.object({ rules: ruleInput, comments: z.string().optional(), etag: z.string().optional() });

export const versionInput = z.object({ createFromVersion: z.int(), createFromVersionEtag: z.string().optional() });

/** Keys that it does not know stand for settings that Akamai adds later, and are kept. */
export const hostnameInput = z.looseObject({
  cnameFrom: z.string().min(1),
  cnameTo: z.string().optional(),
  edgeHostnameId: z.string().optional(),
  certProvisioningType: z.enum(['CPS_MANAGED', 'DEFAULT', 'CCM']).optional(),
  ccmCertificates: z
    .looseObject({ rsaCertId: z.string().min(1).optional(), ecdsaCertId: z.string().min(1).optional() })
    .optional(),
  mtls: z
    .looseObject({
      caSetId: z.string().min(1),
      checkClientOcsp: z.boolean().optional(),
      sendCaSetClient: z.boolean().optional(),
    })
    .optional(),
  tlsConfiguration: z
    .looseObject({
      cipherProfile: z.string().min(1),
      disallowedTlsVersions: z.array(z.string()).optional(),
      stapleServerOcspResponse: z.boolean().optional(),
      fipsMode: z.boolean().optional(),
    })
    .optional(),
});
export type HostnameInput = z.infer<typeof hostnameInput>;

export const networkInput = z.enum(NETWORKS);

const rollout = { network: networkInput, note: z.string().default(''), notifyEmails: z.array(z.string()).default([]) };

export const bucketInput = z.object({
  ...rollout,
  add: z.array(hostnameInput).max(1000).default([]),
  remove: z.array(z.string()).max(1000).default([]),
});

const complianceRecord = z.discriminatedUnion('noncomplianceReason', [
  z.object({
    noncomplianceReason: z.literal('NONE'),
    customerEmail: z.string().min(1),
    peerReviewedBy: z.string().min(1),
    unitTested: z.boolean(),
  }),
  z.object({ noncomplianceReason: z.literal('OTHER'), otherNoncomplianceReason: z.string().min(1) }),
  z.object({ noncomplianceReason: z.enum(['NO_PRODUCTION_TRAFFIC', 'EMERGENCY']) }),
]);

export const activationInput = z.object({
  ...rollout,
  propertyVersion: z.int().optional(),
  includeVersion: z.int().optional(),
  activationType: z.enum(['ACTIVATE', 'DEACTIVATE']).default('ACTIVATE'),
  acknowledgeWarnings: z.array(z.string()).default([]),
  acknowledgeAllWarnings: z.boolean().default(false),
  useFastFallback: z.boolean().default(false),
  complianceRecord: complianceRecord.optional(),
});
export type ActivationInput = z.infer<typeof activationInput>;
