// What Application Security's answers must hold. The rest of each object is kept, since a version's changes are shown whole.

import { z } from 'zod';

/** A network with no version has none, or 0. */
const ActiveVersion = z
  .number()
  .nullish()
  .transform((version) => version || undefined);

export const Config = z.object({
  id: z.number(),
  name: z.string().optional(),
  description: z.string().nullish(),
  targetProduct: z.string().optional(),
  latestVersion: z.number(),
  productionVersion: ActiveVersion,
  stagingVersion: ActiveVersion,
  productionHostnames: z.array(z.string()).optional(),
});
export type Config = z.infer<typeof Config>;

export const Configs = z.object({ configurations: z.array(Config) });

export const Activation = z
  .object({
    activationId: z.number(),
    version: z.number(),
    network: z.string().toUpperCase(),
    status: z.string().toUpperCase().default(''),
    activatedBy: z.string().nullish(),
    activationDate: z.string().nullish(),
    notes: z.string().nullish(),
  })
  .transform(({ activationId, activatedBy, activationDate, notes, ...rest }) => ({
    ...rest,
    id: activationId,
    by: activatedBy || undefined,
    at: Date.parse(activationDate ?? '') || undefined,
    note: notes || undefined,
  }));
export type Activation = z.infer<typeof Activation>;

export const Activations = z.union([
  z.object({ activationHistory: z.array(Activation) }),
  z.strictObject({ configId: z.number() }).transform(() => ({ activationHistory: [] })),
]);

const Lists = z.looseObject({ action: z.string().optional(), networkList: z.array(z.string()).optional() });
const Controls = z.looseObject({ blockedIPNetworkLists: Lists.optional(), allowedIPNetworkLists: Lists.optional() });

export const IpGeo = z.looseObject({
  block: z.string(),
  blockAllAction: z.string().optional(),
  asnControls: Controls.optional(),
  geoControls: Controls.optional(),
  ipControls: Controls.optional(),
  ukraineGeoControl: z.looseObject({ action: z.string().optional() }).optional(),
});
export type IpGeo = z.infer<typeof IpGeo>;

export const Policy = z.looseObject({
  id: z.string(),
  name: z.string(),
  securityControls: z.record(z.string(), z.boolean()).optional(),
  webApplicationFirewall: z
    .looseObject({
      ruleActions: z.array(z.looseObject({ id: z.number(), action: z.string() })).optional(),
      attackGroupActions: z.array(z.looseObject({ group: z.string(), action: z.string() })).optional(),
    })
    .optional(),
  ratePolicyActions: z.array(z.looseObject({ id: z.number() })).optional(),
  ipGeoFirewall: IpGeo.optional(),
});
export type Policy = z.infer<typeof Policy>;

const MatchTarget = z.looseObject({
  id: z.number().optional(),
  targetId: z.number().optional(),
  sequence: z.number().optional(),
});

export const Export = z.looseObject({
  version: z.number(),
  createdBy: z.string().optional(),
  selectedHosts: z.array(z.string()),
  securityPolicies: z.array(Policy),
  ratePolicies: z.array(z.looseObject({ id: z.number().optional() })),
  customRules: z.array(z.looseObject({ id: z.number(), name: z.string().optional() })).default([]),
  matchTargets: z.object({
    websiteTargets: z.array(MatchTarget).default([]),
    apiTargets: z.array(MatchTarget).default([]),
  }),
});
export type Export = z.infer<typeof Export>;

export const Mode = z.looseObject({ mode: z.string() });

export const PolicyHostnames = z.object({
  protectedHostnames: z.array(z.string()).default([]),
  evalHostnames: z.array(z.string()).default([]),
});

export const CustomRule = z.looseObject({ name: z.string() });

export const Coverage = z.object({
  hostnameCoverage: z.array(
    z.object({ hostname: z.string().toLowerCase(), status: z.string(), hasMatchTarget: z.boolean().optional() }),
  ),
});
export type Coverage = z.infer<typeof Coverage>['hostnameCoverage'];
