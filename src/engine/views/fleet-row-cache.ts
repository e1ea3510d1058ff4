import type { FleetRow } from '../../api/views.ts';
import { groupBy } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/report.ts';
import { DAY } from '../../core/time/clock.ts';
import type { StoredService } from '../../store/services.ts';
import type { Store } from '../../store/store.ts';
import { mostUrgentFirst, rowOf } from './fleet-row.ts';
import type { Limits } from './service-status.ts';

interface Entry {
  edition: StoredService['edition'];
  row: FleetRow;
}

/** The fleet's rows. The store is asked every time, and only the rows that it has changed are drawn again. */
export class FleetRowCache {
  #entries = new Map<string, Entry>();

  /** Worst first. A row that has not changed is the same object as before. */
  async rows(store: Store, limitsOf: (service: StoredService) => Limits, now: number): Promise<FleetRow[]> {
    const entries = new Map<string, Entry>();
    const outdated = new Map<string, StoredService>();
    for (const service of await store.services.all()) {
      const key = serviceKey(service.report);
      const row = stillTrue(this.#entries.get(key), service, limitsOf(service), now);
      if (row) entries.set(key, { edition: service.edition, row });
      else outdated.set(key, service);
    }

    const keys = [...outdated.keys()];
    const observations = groupBy(await store.observations.since(now - DAY, keys), ({ service }) => service);
    const episodes = groupBy(await store.episodes.since(now - DAY, keys), ({ service }) => service);
    for (const [key, service] of outdated) {
      const row = rowOf(service, episodes.get(key) ?? [], observations.get(key) ?? [], limitsOf(service));
      entries.set(key, { edition: service.edition, row });
    }
    // Rows that are in order already cost far less to sort.
    const known = new Set([...this.#entries.keys(), ...entries.keys()]);
    const inOrder = [...known].flatMap((key) => entries.get(key) ?? []).sort((a, b) => mostUrgentFirst(a.row, b.row));
    this.#entries = new Map(inOrder.map((entry) => [serviceKey(entry.row), entry]));
    return inOrder.map(({ row }) => row);
  }
}

function stillTrue(
  entry: Entry | undefined,
  service: StoredService,
  limits: Limits,
  now: number,
): FleetRow | undefined {
  if (entry?.edition !== service.edition) return undefined;
  const { row } = entry;
  const [oldest, latest] = [row.observations[0], row.observations.at(-1)];
  const isAsDrawn =
    Boolean(row.isStale) === limits.isStale &&
    row.readOnlyReason === limits.readOnlyReason &&
    (oldest === undefined || oldest.to >= now - DAY);
  if (!isAsDrawn) return undefined;
  if (row.checkedAt === service.checkedAt) return row;
  return latest?.to === row.checkedAt && !latest.isReconstructed ? rechecked(row, service.checkedAt) : undefined;
}

/** The row after a whole read at `at` that found nothing new. */
function rechecked(row: FleetRow, at: number): FleetRow {
  const observations = row.observations.map((one, index, { length }) =>
    index < length - 1 ? one : { ...one, to: at },
  );
  return { ...row, checkedAt: at, lastGoodAt: at, observations };
}
