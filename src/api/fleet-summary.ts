// What is true of the whole fleet, for a reader that has only its first rows.
import { z } from 'zod';
import { Health } from '../core/diff/verdict.ts';
import type { FleetRow } from './views.ts';

export const FleetSummary = z.object({
  services: z.number(),
  byHealth: z.record(Health, z.number()),
  /** Services of which some part could not be read. Drift outranks that in their health, and it may hide an outage. */
  partlyRead: z.number(),
  standby: z.number(),
  /** Present when scans have not reached some services for too long. */
  stale: z.object({ services: z.number(), oldestCheck: z.number() }).optional(),
  /** Sums of the rows' counts. */
  held: z.number(),
  ignored: z.number(),
  notCompared: z.number(),
});
export type FleetSummary = z.infer<typeof FleetSummary>;

export function summaryOf(rows: readonly FleetRow[]): FleetSummary {
  const summary: FleetSummary = {
    services: rows.length,
    byHealth: { down: 0, drifted: 0, flagged: 0, unknown: 0, 'in-sync': 0 },
    ...{ partlyRead: 0, standby: 0, held: 0, ignored: 0, notCompared: 0 },
  };
  for (const row of rows) {
    summary.byHealth[row.verdicts.health]++;
    if (row.verdicts.serving === 'unknown' || row.unknownReason !== undefined) summary.partlyRead++;
    if (row.isStandby) summary.standby++;
    if (row.isStale) {
      const { services = 0, oldestCheck = row.checkedAt } = summary.stale ?? {};
      summary.stale = { services: services + 1, oldestCheck: Math.min(oldestCheck, row.checkedAt) };
    }
    summary.held += row.heldCount;
    summary.ignored += row.ignoredCount;
    summary.notCompared += row.notComparedCount;
  }
  return summary;
}
