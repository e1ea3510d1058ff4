// The fleet in the pieces that a screen shows. No answer depends on an earlier one, so any replica can give any.
import { z } from 'zod';
import { Unmanaged } from '../core/diff/report.ts';
import { Health } from '../core/diff/verdict.ts';
import { FACET_NAMES, FleetFilter, FleetSort } from './fleet-filter.ts';
import { Fault, FleetRow, FleetView } from './views.ts';

export const FleetSummary = z.object({
  /** The rows of the fleet. A shared resource that shows with its services is counted in their health. */
  services: z.number(),
  byHealth: z.record(Health, z.number()),
  /** How many of those rows hold what a plan reports, and are no service. */
  plans: z.partialRecord(Health, z.number()),
  /** Services of which some part could not be read. Drift outranks that in their health, and it may hide an outage. */
  partlyRead: z.number(),
  standby: z.number(),
  unmanaged: z.number(),
  /** Present when scans have not reached some services for too long. */
  stale: z.object({ services: z.number(), oldestCheck: z.number() }).optional(),
  /** Sums of the rows' counts. */
  held: z.number(),
  ignored: z.number(),
  notCompared: z.number(),
});
export type FleetSummary = z.infer<typeof FleetSummary>;

/** What keeps part of the fleet from being read: a fault, or else a reason that several services give. */
export const Obstacle = Fault.partial({ scope: true, name: true }).extend({ services: z.number() });
export type Obstacle = z.infer<typeof Obstacle>;

/** `GET /api/fleet/overview` */
export const FleetOverview = FleetView.omit({ services: true, unmanaged: true }).extend({
  summary: FleetSummary,
  obstacles: z.array(Obstacle),
  /** The states have been read, and no CDN ever has. */
  isFirstRun: z.boolean(),
});
export type FleetOverview = z.infer<typeof FleetOverview>;

export const PageQuery = z.object({
  offset: z.coerce.number().int().nonnegative().default(0),
  limit: z.coerce.number().int().nonnegative().default(50),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const FleetQuery = FleetFilter.extend({
  key: z.string().optional().describe('Only the service with this key, which is `PROVIDER:ID`.'),
  named: z.string().optional().describe('A name, id or key, in which `*` stands for any text, as in a hold.'),
  has: z
    .enum(['problem', 'repair', 'uncompared'])
    .optional()
    .describe('With `repair`, `q` also finds that word and those of the repair’s button.'),
  sort: FleetSort.default('worst').describe(
    '`recent`: by when the worst change was made. `match`: the name nearest to `q`.',
  ),
  ...PageQuery.shape,
});
export type FleetQuery = z.infer<typeof FleetQuery>;

/** `GET /api/fleet/services` */
export const FleetPage = z.object({
  now: z.number(),
  services: z.array(FleetRow),
  /** How many match, on all pages, and how many of those are shared resources that only a search lists. */
  found: z.number(),
  foundShared: z.number(),
  /** For every value in the fleet, how many of its services the search and the other facets let through. */
  counts: z.record(z.enum(FACET_NAMES), z.array(z.object({ value: z.string(), count: z.number() }))),
});
export type FleetPage = z.infer<typeof FleetPage>;

/** `GET /api/fleet/unmanaged` */
export const UnmanagedPage = z.object({ services: z.array(Unmanaged), found: z.number() });
export type UnmanagedPage = z.infer<typeof UnmanagedPage>;
