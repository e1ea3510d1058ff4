import { once, oncePer } from '../../../core/collections.ts';
import { Failure } from '../../../core/failure.ts';
import type {
  Absence,
  AccountReader,
  Comparison,
  ReadContext,
  ScanCost,
  ServingReading,
} from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { FastlyClient } from '../api/client.ts';
import type { Service } from '../api/schemas.ts';
import { assessService } from '../compare/assess.ts';
import { outageFindings } from '../findings/outage.ts';
import { historyStamp } from '../history/records.ts';
import { platformOf } from '../kinds/index.ts';
import { newerThan, noteSeen } from './last-seen.ts';
import { lastServedByTimestamps } from './last-served.ts';
import { listSize } from './list-size.ts';
import { inventoryOf, listServices } from './listing.ts';
import { unmanagedAdditions } from './unmanaged.ts';
import { isServing, listingStamp, recordedBy } from './versions.ts';

/** A quiet scan lists the services, and reads in turns what has no version. */
export function reader(context: ReadContext): AccountReader<Service> {
  const { purpose, cache } = context;
  const client = new FastlyClient(context.http);
  const listing = once(() => listServices(context));
  const additionsTo = once(() => unmanagedAdditions(context));
  /** Fastly still answers for a service that was deleted. */
  const lookUp = oncePer(String, async (id: string) => {
    const direct = purpose === 'scan' ? undefined : await client.service(id);
    return direct ?? (await listing()).find(id);
  });
  const unlessDeleted = (found: Service | undefined): Service | undefined => (found?.deleted_at ? undefined : found);

  return {
    scanCost(): ScanCost {
      const { pageSize, leastIntervalMs } = listSize(cache);
      return { quietCalls: Math.ceil(context.fleet.length / pageSize), leastIntervalMs };
    },
    list: async () => inventoryOf(await listing()),
    listed: async ({ id }) => unlessDeleted((await listing()).listed.get(id)),
    read: async ({ id }) => unlessDeleted(await lookUp(id)),
    async confirmAccount({ id }): Promise<void> {
      // Looking up a service has confirmed it already.
      const fault = !context.services().some((service) => service.id === id) && (await listing()).fault;
      if (fault) throw new Failure(fault);
    },
    async absence({ id }): Promise<Absence> {
      const found = await lookUp(id);
      const explanation = found
        ? 'it was deleted from Fastly. Nothing is served.'
        : 'this Fastly account has no service with its id. It was deleted, unless it belongs to another account.';
      return { noun: 'service', explanation, historyStamp: found && historyStamp(context, found) };
    },
    serving: async (service, found) => servingOf(service, newerThan(context, found)?.live ?? found),
    async compare(service, found): Promise<Comparison> {
      const seen = await noteSeen(context, found, service);
      const comparison = await assessService(service, seen, context, additionsTo());
      return { ...comparison, historyStamp: historyStamp(context, seen.live) };
    },
  };
}

function servingOf({ resources }: ManagedService, live: Service): ServingReading {
  const stamp = listingStamp(live);
  if (isServing(live)) return { serving: 'yes', stamp };
  const main = resources.find(platformOf);
  const recorded = recordedBy(main);
  const findings = outageFindings(live, recorded, lastServedByTimestamps(live, recorded));
  const raised = findings.map((finding) => ({ ...finding, resource: (main ?? resources[0])?.key ?? '' }));
  // Only its events may show that it has served, and those are not read here.
  return { serving: 'no', stamp, raised, isInDoubt: true };
}
