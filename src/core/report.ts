import { z } from 'zod';
import { Difference, NotCompared } from './difference.ts';
import { Finding } from './finding.ts';
import type { Resource } from './resource.ts';
import type { Path } from './value.ts';

export const ResourceReport = z.object({
  key: z.string(),
  kind: z.string(),
  address: z.string(),
  type: z.string(),
  id: z.string(),
  stateName: z.string(),
  /** Where the code declares it, such as `index.ts:30`. */
  sourcePosition: z.string().optional(),
  /** Speaks of differences alone: a resource can be in sync and have a critical finding. */
  status: z.enum(['in-sync', 'drifted', 'missing', 'unknown', 'not-compared']),
  /** For `unknown` and `not-compared`. */
  reason: z.string().optional(),
  differences: z.array(Difference),
  findings: z.array(Finding),
  notCompared: z.array(NotCompared),
  /** Paths that something else owns, each with what differs there. Never drift, and never repaired. */
  ignored: z.array(NotCompared.extend({ differences: z.array(Difference) })),
  /** Differences that a repair made on purpose, each with the code change that would record it. */
  aheadOfState: z.array(Difference.extend({ codeChange: z.string() })),
  /** Earlier differences that vanished only because a refresh copied the live value into state. */
  absorbed: z.array(Difference),
  /** Findings that still hold, and that a person accepted. */
  accepted: z.array(Finding),
});
export type ResourceReport = z.infer<typeof ResourceReport>;

/** A repair that is available now. */
export const Offer = z.object({
  id: z.string(),
  /** The button's words. */
  label: z.string(),
  /** What it mends, in a few words. */
  problem: z.string(),
  /** The subjects of the differences and findings that it ends. */
  resolves: z.array(z.string()),
});
export type Offer = z.infer<typeof Offer>;

export const ServiceRef = z.object({ provider: z.string(), id: z.string() });
export type ServiceRef = z.infer<typeof ServiceRef>;

/** `not-applicable` is for something that services share and that serves nothing itself, such as a config store. */
export const Serving = z.enum(['yes', 'no', 'unknown', 'not-applicable']);
export type Serving = z.infer<typeof Serving>;

/** What one scan learned about one service. It holds no time, so that equal results are stored once. */
export const ServiceReport = ServiceRef.extend({
  name: z.string(),
  /** In the CDN's words, such as "Compute service". */
  kind: z.string(),
  hostnames: z.array(z.string()),
  consoleUrl: z.url({ protocol: /^https$/ }).optional(),
  /** From the configuration: the connection that reads it, its environment labels, and whether it may be off. */
  connection: z.string().optional(),
  labels: z.array(z.string()).optional(),
  isStandby: z.boolean().optional(),
  serving: Serving,
  /** Labels such as "v12": what is served, what state describes, and what state was compared with. */
  versions: z.object({ served: z.string().optional(), state: z.string().optional(), compared: z.string().optional() }),
  /** Worth knowing but not drift: drafts, a moved version number, cosmetic changes. */
  notes: z.array(z.string()),
  resources: z.array(ResourceReport),
  offers: z.array(Offer),
});
export type ServiceReport = z.infer<typeof ServiceReport>;

/** Something in an account that no state manages. */
export const Unmanaged = ServiceRef.extend({ name: z.string(), serving: Serving });
export type Unmanaged = z.infer<typeof Unmanaged>;

export function serviceKey({ provider, id }: ServiceRef): string {
  return `${provider}:${id}`;
}

/** Names a difference or finding across scans, whatever its values are. */
export function subjectOf(resourceKey: string, { rule, path }: { rule?: string; path: Path }): string {
  return JSON.stringify([resourceKey, rule ?? 'difference', ...path]);
}

type Identity = Pick<Resource, 'key' | 'kind' | 'address' | 'type' | 'id' | 'stateName' | 'sourcePosition'>;

/** A resource's report. Unless a status is given, it follows from the differences. */
export function reportOn(
  { key, kind, address, type, id, stateName, sourcePosition }: Identity,
  result: Partial<ResourceReport>,
): ResourceReport {
  const status = result.differences?.length ? 'drifted' : 'in-sync';
  const nothing = {
    differences: [],
    findings: [],
    notCompared: [],
    ignored: [],
    aheadOfState: [],
    absorbed: [],
    accepted: [],
  };
  return { key, kind, address, type, id, stateName, sourcePosition, status, ...nothing, ...result };
}

/** The report of a service that could not be read at all. */
export function unknownService(
  service: ServiceRef & Pick<ServiceReport, 'name' | 'kind' | 'hostnames'>,
  resources: readonly Identity[],
  reason: string,
): ServiceReport {
  const { provider, id, name, kind, hostnames } = service;
  const reports = resources.map((resource) => reportOn(resource, { status: 'unknown', reason }));
  return {
    provider,
    id,
    name,
    kind,
    hostnames,
    serving: 'unknown',
    versions: {},
    notes: [],
    resources: reports,
    offers: [],
  };
}
