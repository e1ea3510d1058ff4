// What the API answers. The proxy and the page share these schemas; instants are epoch milliseconds.

import { z } from 'zod';
import { Identity } from '../core/access.ts';
import { Capabilities } from '../core/capabilities.ts';
import { OpenChange, OpenChanges } from '../core/change/open-changes.ts';
import { CodeLocation } from '../core/code/code.ts';
import { Coverage } from '../core/coverage.ts';
import { Offer, ServiceRef, ServiceReport, Unmanaged } from '../core/diff/report.ts';
import { Severity } from '../core/diff/severity.ts';
import { Headline, Verdicts } from '../core/diff/verdict.ts';
import { Episode, Observation } from '../core/episode/episode.ts';
import { ServiceEvent } from '../core/episode/event.ts';
import { Hold, Standby } from '../core/episode/hold.ts';
import { Repair, RepairStatus } from '../core/repair/repair.ts';
import { Affected, SharedView } from './belonging.ts';
import { HistoryStatus } from './history.ts';

export const ConnectionView = z.object({
  /** As in a service's `connection`. */
  name: z.string(),
  provider: z.string(),
  /** The CDN's name, such as "Fastly". */
  label: z.string(),
  capabilities: Capabilities,
  /** Why its repair buttons are disabled, if they are. */
  readOnlyReason: z.string().optional(),
});
export type ConnectionView = z.infer<typeof ConnectionView>;

/** `GET /api/session` */
export const SessionView = z.object({
  actor: z.string(),
  identity: Identity,
  isDemo: z.boolean(),
  connections: z.array(ConnectionView),
});
export type SessionView = z.infer<typeof SessionView>;

/** `remainingMs` is an estimate, and absent until enough services are done to make one. */
export const Progress = z.object({ done: z.number(), total: z.number(), remainingMs: z.number().optional() });
export type Progress = z.infer<typeof Progress>;

export const ScanView = z.object({
  /** Present while the fleet is being scanned. `total` is 0 until the states have been read. */
  progress: Progress.optional(),
  /** Absent until the first scan since the start has ended. */
  finishedAt: z.number().optional(),
  /** The real time from one scan to the next, which grows when the request budget slows scans down. */
  intervalMs: z.number(),
});
export type ScanView = z.infer<typeof ScanView>;

const Freshness = z.object({
  /** All unknown when the last scan is too old to trust. But for `serving`, they cover what belongs to the service. */
  verdicts: Verdicts,
  /** Why a verdict, or a part of the service, is unknown. */
  unknownReason: z.string().optional(),
  checkedAt: z.number(),
  /** No scan has reached it for too long. A read that failed is a recent check. */
  isStale: z.boolean().optional(),
  /** When the whole service was last read without a failure. */
  lastGoodAt: z.number().optional(),
});

export const FleetRow = ServiceRef.extend({
  ...ServiceReport.pick({
    name: true,
    kind: true,
    hostnames: true,
    versions: true,
    connection: true,
    labels: true,
    needsUnlimitedRole: true,
    isStandby: true,
    isShared: true,
  }).shape,
  ...Freshness.shape,
  /** For a shared resource: the keys of its services, and whether they show all of it, so that the page gives it no row. */
  belongsTo: z.array(z.string()).optional(),
  isShownElsewhere: z.boolean().optional(),
  /** For a service: the most pressing of its shared resources that have a problem or are unknown, and how many do. */
  shared: z.object({ worst: SharedView, count: z.number() }).optional(),
  /** Present when it was renamed on the CDN. */
  liveName: z.string().optional(),
  /** Present when it serves, but not on all of its hostnames. */
  hostnameShortfall: z.object({ served: z.number(), total: z.number() }).optional(),
  addresses: z.array(z.string()),
  stateNames: z.array(z.string()),
  /** The worst open problem. */
  headline: Headline.optional(),
  /** The headline's episode, without its values. */
  episode: Episode.pick({ openedAt: true, lastSeenAt: true, regressedFrom: true, cause: true }).optional(),
  /** With no headline: the worst problem that was open when it could last be read, and how many there were. */
  lastKnown: z.object({ severity: Severity, text: z.string(), count: z.number() }).optional(),
  ...OpenChanges.pick({ problemCount: true, summary: true }).shape,
  /** The change that brought the worst problem. */
  change: OpenChange.omit({ subjects: true }).optional(),
  /** Each severity that one of its open problems has, worst first. */
  severities: z.array(Severity),
  offer: Offer.optional(),
  notComparedCount: z.number(),
  ignoredCount: z.number(),
  /** How many values a repair set that state does not have yet. An apply may undo them. */
  aheadCount: z.number().optional(),
  /** How many of its open episodes a hold covers. The headline is one of them only if all are held. */
  heldCount: z.number(),
  isHeld: z.boolean(),
  /** Why its repair buttons are disabled, if they are. */
  readOnlyReason: z.string().optional(),
  /** The last 24 hours. */
  observations: z.array(Observation),
});
export type FleetRow = z.infer<typeof FleetRow>;

/** A state or a connection that could not be read. */
export const Fault = z.object({ scope: z.enum(['state', 'connection']), name: z.string(), message: z.string() });
export type Fault = z.infer<typeof Fault>;

/** A connection that lacks working credentials, and has never read one of its services. It is among the faults too. */
export const Unconnected = ConnectionView.pick({ name: true, provider: true, label: true }).extend({
  message: z.string(),
  /** The environment variables that the message asks for. */
  variables: z.array(z.string()),
});
export type Unconnected = z.infer<typeof Unconnected>;

export const Unsupported = z.object({
  address: z.string(),
  type: z.string(),
  stateName: z.string(),
  isOfCdn: z.boolean().optional(),
});
export type Unsupported = z.infer<typeof Unsupported>;

/** A repair that waits for a second person. */
export const ApprovalRequest = z.object({
  repair: z.string(),
  service: ServiceRef,
  title: z.string(),
  by: z.string(),
  at: z.number(),
});
export type ApprovalRequest = z.infer<typeof ApprovalRequest>;

/** A repair that stopped part way, and waits for a person. */
export const HaltedRepair = z.object({
  repair: z.string(),
  service: ServiceRef,
  status: RepairStatus,
  /** For a shared resource: the keys of the services whose rows show it. */
  belongsTo: z.array(z.string()).optional(),
});
export type HaltedRepair = z.infer<typeof HaltedRepair>;

/** `GET /api/fleet`, and the answer to `POST /api/scans` once the scan has ended. */
export const FleetView = z.object({
  now: z.number(),
  scan: ScanView,
  /** Worst first. */
  services: z.array(FleetRow),
  stateNames: z.array(z.string()),
  faults: z.array(Fault),
  unconnected: z.array(Unconnected),
  unmanaged: z.array(Unmanaged),
  /** How many resources of each type Driftline does not compare. */
  unsupported: z.array(z.object({ type: z.string(), count: z.number() })),
  coverage: Coverage,
  approvals: z.array(ApprovalRequest),
  halted: z.array(HaltedRepair),
  /** Why scans cannot be stored, and so no repair can run. */
  storeFault: z.string().optional(),
  /** Some source's code cannot be read. That makes no service unknown, so it is not among the faults. */
  hasCodeFault: z.boolean().optional(),
});
export type FleetView = z.infer<typeof FleetView>;

/** `GET /api/timeline?hours=24`: how many episodes were open during each slice of time. */
export const FleetTimeline = z.object({
  from: z.number(),
  to: z.number(),
  slices: z.array(
    z.object({
      from: z.number(),
      to: z.number(),
      critical: z.number(),
      high: z.number(),
      medium: z.number(),
      low: z.number(),
      /** How many services had a good read in it, and how many had only failed ones. With none read, it is a gap. */
      read: z.number(),
      unknown: z.number(),
      /** All that is known of it comes from the CDNs' records. */
      isReconstructed: z.boolean().optional(),
    }),
  ),
});
export type FleetTimeline = z.infer<typeof FleetTimeline>;

/** `GET /api/services/:provider/:id?hours=24` */
export const ServiceView = Freshness.extend({
  now: z.number(),
  from: z.number(),
  to: z.number(),
  report: ServiceReport,
  ...OpenChanges.shape,
  /** The shared resources that belong to it, most pressing first. */
  shared: z.array(SharedView),
  /** Present when it is a shared resource itself. */
  belongsTo: Affected.optional(),
  /** Why its repair buttons are disabled, if they are. */
  readOnlyReason: z.string().optional(),
  /** Every open episode, and those that ended since `from`. */
  episodes: z.array(Episode),
  observations: z.array(Observation),
  /** Those that began after `to`. They say how long what was so then went on. */
  laterObservations: z.array(Observation),
  /** Those confirmed since `from`, and any that is not over. Newest first. */
  repairs: z.array(Repair),
  /** Those between `from` and `to`, oldest first. */
  events: z.array(ServiceEvent),
  history: HistoryStatus,
  /** Those in force that name this service. */
  holds: z.array(Hold),
  /** Present when it was made standby on the page, and not by the configuration. */
  standby: Standby.optional(),
  /** By subject: where the code has the value of each difference and finding, or else the block around it. */
  locations: z.record(z.string(), CodeLocation).optional(),
  /** By the subject of an ignored path: the line of `ignore_changes` that names it. */
  ignoreLocations: z.record(z.string(), CodeLocation).optional(),
});
export type ServiceView = z.infer<typeof ServiceView>;

/** `GET /api/services?name=…` finds services in the states, whether or not they have been scanned. */
export const ServiceList = z.object({ services: z.array(ServiceRef.extend({ name: z.string() })) });
export type ServiceList = z.infer<typeof ServiceList>;

/** The body of every answer that is not a success. */
export const ErrorView = z.object({ error: z.string() });
export type ErrorView = z.infer<typeof ErrorView>;
