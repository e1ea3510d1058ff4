// What plans say of the types that Driftline does not read. All that one plan covers is one entry in the fleet.
import { z } from 'zod';
import { Difference } from '../diff/difference.ts';
import type { ServiceRef } from '../diff/report.ts';
import { HOUR } from '../time/clock.ts';
import { Path } from '../value/value.ts';

/** Stands where a CDN's name does in a service's key. The id is the name of the plan. */
export const REPORTED = 'reported';

/** A daily plan may run late, and the first one that is missed still shows. */
export const DEFAULT_STALE_AFTER_MS = 30 * HOUR;

export function isReported({ provider }: Pick<ServiceRef, 'provider'>): boolean {
  return provider === REPORTED;
}

export function isReportedKey(serviceKey: string): boolean {
  return serviceKey.startsWith(`${REPORTED}:`);
}

/** What a refresh found. */
const Refresh = z.object({
  at: z.number(),
  drift: z.array(Difference),
  /** What changed, and that the code has no say in, such as an etag. */
  computed: z.array(Difference),
  isMissing: z.boolean().optional(),
  /** A keyed digest of the whole live object, which tells later whether live went back or state followed. */
  live: z.string().optional(),
  /** The drift before this ended with state and the code taking the live values. */
  isAdopted: z.boolean().optional(),
});
export type Refresh = z.infer<typeof Refresh>;

/** What an apply would change. */
const Pending = z.object({ at: z.number(), differences: z.array(Difference), isCreation: z.boolean().optional() });
export type Pending = z.infer<typeof Pending>;

/** A plan can speak of what is live, of the code, of both or of neither. */
export const ReportedResource = z.object({
  address: z.string(),
  type: z.string(),
  /** Otherwise it is here because the configuration names its type. */
  isOfCdn: z.boolean(),
  secretPaths: z.array(Path),
  refresh: Refresh.optional(),
  pending: Pending.optional(),
});
export type ReportedResource = z.infer<typeof ReportedResource>;

/** The latest word on each resource, from all the plans of one name. */
export const PlanRecord = z.object({
  tool: z.string(),
  /** Of the last plan's bytes. */
  digest: z.string(),
  /** When the newest plan was made. */
  at: z.number(),
  resources: z.array(ReportedResource),
});
export type PlanRecord = z.infer<typeof PlanRecord>;

/** One resource as one plan has it, masked and not yet dated. */
export interface Sighting extends Omit<ReportedResource, 'refresh' | 'pending'> {
  movedFrom?: string;
  refresh?: Omit<Refresh, 'at'>;
  pending?: Omit<Pending, 'at'>;
}

export interface PlanExtent {
  madeAt?: number;
  /** `-refresh=false` leaves no trace, so without a sign of a refresh the absence of drift proves nothing. */
  showsRefresh: boolean;
  /** It names every resource of its state, whether or not it reached them. */
  listsState: boolean;
  /** It also says of each what the code asks. */
  isWhole: boolean;
}

export interface PlanSightings extends PlanExtent {
  tool: string;
  sightings: Sighting[];
}
