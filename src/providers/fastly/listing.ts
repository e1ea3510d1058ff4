// The account's services, and how to tell that one which is not listed is gone.
import { oncePer } from '../../core/collections.ts';
import { Failure } from '../../core/failure.ts';
import type { Inventory, ManagedService } from '../provider.ts';
import { isService } from './recognise.ts';
import type { FastlyClient } from './rest/client.ts';
import type { Service } from './rest/schemas.ts';
import { isServing } from './versions.ts';

const ANOTHER_ACCOUNT =
  "This Fastly account has none of the state's services. Unless they were deleted, check that FASTLY_API_KEY belongs to the right account.";

/** Undefined means that Fastly says it does not exist. */
export type Find = (id: string) => Promise<Service | undefined>;

export interface Listing {
  listed: ReadonlyMap<string, Service>;
  fault?: string;
  find: Find;
}

export async function listServices(
  client: FastlyClient,
  managed: readonly ManagedService[],
  wasSeen: (id: string) => boolean,
): Promise<Listing> {
  const { services, fault } = await client.services();
  const listed = new Map(services.map((service) => [service.id, service]));
  const expected = managed.filter(({ id, resources }) => isService(id, resources));
  // An empty account and one service in state is what a plain deletion looks like.
  const isAnotherAccount =
    expected.length + services.length > 1 && !expected.some(({ id }) => listed.has(id) || wasSeen(id));

  // The list holds only what the token may see, so absence from it proves nothing.
  const unlisted: Find = oncePer(String, async (id: string) => {
    if (fault) throw new Failure(fault);
    if (!isAnotherAccount) return findUnlisted(client, id);
    const found = await client.serviceFromDetails(id);
    if (!found) throw new Failure(ANOTHER_ACCOUNT);
    return found;
  });
  return { listed, fault, find: async (id) => listed.get(id) ?? unlisted(id) };
}

/** What Fastly answers for a service that a token may not see is not documented, so a 404 is checked against the token. */
export async function findUnlisted(client: FastlyClient, id: string): Promise<Service | undefined> {
  const found = await client.serviceFromDetails(id);
  if (found) return found;
  const { services } = await client.token();
  if (services?.length && !services.includes(id))
    throw new Failure('The API token is limited to other services. Use a token that includes this one.');
  return undefined;
}

export function inventoryOf({ listed, fault }: Listing): Inventory {
  return {
    fault,
    inventory: [...listed.values()]
      .filter(({ deleted_at }) => !deleted_at)
      .map((service) => ({
        provider: 'fastly',
        id: service.id,
        name: service.name,
        serving: isServing(service) ? 'yes' : 'no',
        kind: service.type === 'wasm' ? 'compute' : undefined,
      })),
  };
}
