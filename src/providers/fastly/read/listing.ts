// The account's services, and how to tell that one which is not listed is gone.
import { oncePer } from '../../../core/collections.ts';
import { explain, Failure } from '../../../core/failure.ts';
import type { Inventory, ManagedService } from '../../provider.ts';
import type { FastlyClient } from '../api/client.ts';
import type { Service } from '../api/schemas.ts';
import { isService } from '../kinds/index.ts';
import type { ListWeight } from './list-weight.ts';
import { isServing } from './versions.ts';

const ANOTHER_ACCOUNT =
  "This Fastly account has none of the state's services. Check that the token (FASTLY_API_KEY, or the connection's token) belongs to the right account.";

const MOST_TRIED = 3;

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
  weight: ListWeight,
): Promise<Listing> {
  const { services, fault: refusal } = await client.services(weight.pageSize);
  weight.note(services, refusal !== undefined);
  const listed = new Map(services.map((service) => [service.id, service]));
  const expected = managed.filter(({ id, resources }) => isService(id, resources)).map(({ id }) => id);
  const isInDoubt = expected.length > 0 && !expected.some((id) => listed.has(id) || wasSeen(id));
  const fault = refusal ?? (isInDoubt ? await whyAnotherAccount(client, expected) : undefined);

  // The list holds only what the token may see, so absence from it proves nothing.
  const unlisted: Find = oncePer(String, async (id: string) => {
    if (fault) throw new Failure(fault);
    return findUnlisted(client, id);
  });
  return { listed, fault, find: async (id) => listed.get(id) ?? unlisted(id) };
}

/** Fastly still answers for a service that was deleted, and only to the account that had it. */
async function whyAnotherAccount(client: FastlyClient, expected: readonly string[]): Promise<string | undefined> {
  try {
    for (const id of expected.slice(0, MOST_TRIED)) if (await findUnlisted(client, id)) return undefined;
    return ANOTHER_ACCOUNT;
  } catch (error) {
    return explain(error);
  }
}

/** What Fastly answers for a service that a token may not see is not documented, so a 404 is checked against the token. */
async function findUnlisted(client: FastlyClient, id: string): Promise<Service | undefined> {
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
