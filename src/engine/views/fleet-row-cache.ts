import type { FleetRow } from '../../api/views.ts';
import { groupBy } from '../../core/collections.ts';
import { serviceKey } from '../../core/diff/keys.ts';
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
  /** Worst first. */
  #entries = new Map<string, Entry>();

  /** Worst first. A row that has not changed is the same object as before. */
  async rows(
    store: Store,
    services: readonly StoredService[],
    limitsOf: (service: StoredService) => Limits,
    now: number,
  ): Promise<FleetRow[]> {
    const kept = new Set<Entry>();
    const outdated = new Map<string, StoredService>();
    for (const service of services) {
      const key = serviceKey(service.report);
      const entry = this.#entries.get(key);
      const row = stillTrue(entry, service, limitsOf(service), now);
      if (entry && row) kept.add(Object.assign(entry, { row }));
      else outdated.set(key, service);
    }

    if (outdated.size > 0 || kept.size < this.#entries.size) {
      const drawn = await draw(store, outdated, limitsOf, now);
      // Those that are kept are in order already, and so cost little to sort.
      const entries = [...this.#entries].filter(([, entry]) => kept.has(entry)).concat(drawn);
      this.#entries = new Map(entries.sort(([, a], [, b]) => mostUrgentFirst(a.row, b.row)));
    }
    return Array.from(this.#entries.values(), ({ row }) => row);
  }
}

async function draw(
  store: Store,
  outdated: ReadonlyMap<string, StoredService>,
  limitsOf: (service: StoredService) => Limits,
  now: number,
): Promise<[key: string, Entry][]> {
  const keys = [...outdated.keys()];
  const observations = groupBy(await store.observations.since(now - DAY, keys), ({ service }) => service);
  const episodes = groupBy(await store.episodes.since(now - DAY, keys), ({ service }) => service);
  return [...outdated].map(([key, service]) => {
    const row = rowOf(service, episodes.get(key) ?? [], observations.get(key) ?? [], limitsOf(service));
    return [key, { edition: service.edition, row }];
  });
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
