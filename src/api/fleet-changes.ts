// A page keeps the fleet's rows, and is sent only those that have changed.

import { z } from 'zod';
import { isSameList } from '../core/collections.ts';
import { FleetSummary } from './fleet-summary.ts';
import { FleetRow, FleetView } from './views.ts';

export const FleetChangesQuery = z.object({
  since: z.string().optional().describe("An earlier answer's `revision`. If that is forgotten, every row is sent."),
  first: z.coerce.number().int().positive().optional().describe('Only this many rows. The summary still counts all.'),
});

export type FleetChangesQuery = z.infer<typeof FleetChangesQuery>;

/** Rows of the earlier answer that come next: where they start, how many, and when a scan found them the same. */
const Run = z.tuple([z.number(), z.number(), z.number().nullable()]);
export type Run = z.infer<typeof Run>;

/** `GET /api/fleet/changes` */
export const FleetChanges = FleetView.extend({
  revision: z.string(),
  summary: FleetSummary,
  services: z.array(z.union([FleetRow, Run])),
});
export type FleetChanges = z.infer<typeof FleetChanges>;

/** The row after a whole read at `at` that found nothing new. */
export function rechecked(row: FleetRow, at: number): FleetRow {
  const observations = row.observations.map((one, index, { length }) =>
    index < length - 1 ? one : { ...one, to: at },
  );
  return { ...row, checkedAt: at, lastGoodAt: at, observations };
}

export function rowsAfter(earlier: FleetRow[], changes: FleetChanges['services']): FleetRow[] {
  const rows = changes.flatMap((change) => {
    if (!Array.isArray(change)) return [change];
    const [start, length, checkedAt] = change;
    return earlier.slice(start, start + length).map((row) => (checkedAt === null ? row : rechecked(row, checkedAt)));
  });
  return isSameList(rows, earlier) ? earlier : rows;
}
