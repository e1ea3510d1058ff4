import type { FleetChanges, FleetChangesQuery, Run } from '../../api/fleet-changes.ts';
import { summaryOf } from '../../api/fleet-summary.ts';
import type { FleetRow, FleetView } from '../../api/views.ts';
import { isSameList } from '../../core/collections.ts';
import { MINUTE } from '../../core/time/clock.ts';

/** A hidden tab asks about once a minute. */
const KEPT_FOR_MS = 2 * MINUTE;
const MOST_KEPT = 200;

interface Revision {
  id: string;
  rows: readonly FleetRow[];
  sentAt: number;
}

/** The lists of rows that readers were sent lately, so that each can be told just what has changed since. */
export class Revisions {
  /** The one sent last comes last. */
  #recent: Revision[] = [];

  changes({ since, first }: FleetChangesQuery, { services: all, ...fleet }: FleetView): FleetChanges {
    const rows = all.slice(0, first);
    const earlier = this.#recent.find(({ id }) => id === since);
    const same = [earlier, this.#recent.at(-1)].find((one) => one && isSameList(one.rows, rows));
    const sent = { id: same?.id ?? crypto.randomUUID(), rows, sentAt: fleet.now };
    const others = this.#recent.filter(({ id, sentAt }) => id !== sent.id && fleet.now - sentAt < KEPT_FOR_MS);
    this.#recent = [...others, sent].slice(-MOST_KEPT);
    const services = earlier ? changesBetween(earlier.rows, rows) : rows;
    return { ...fleet, revision: sent.id, summary: summaryOf(all), services };
  }
}

function changesBetween(earlier: readonly FleetRow[], rows: readonly FleetRow[]): FleetChanges['services'] {
  // A row that is drawn again has new parts throughout, and one that was only rechecked shares them.
  const places = new Map(earlier.map(({ addresses }, index) => [addresses, index]));
  const changes: FleetChanges['services'] = [];
  for (const row of rows) {
    const place = places.get(row.addresses) ?? -1;
    const before = earlier[place];
    if (!before || before.readOnlyReason !== row.readOnlyReason) changes.push(row);
    else append(changes, [place, 1, before.checkedAt === row.checkedAt ? null : row.checkedAt]);
  }
  return changes;
}

function append(changes: FleetChanges['services'], run: Run): void {
  const last = changes.at(-1);
  if (Array.isArray(last) && last[0] + last[1] === run[0] && last[2] === run[2]) last[1]++;
  else changes.push(run);
}
