import { explain, Failure } from '../../../core/failure.ts';
import type { Listing, ReadContext } from '../../kit/read/reader.ts';
import { FastlyClient } from '../api/client.ts';
import type { Service } from '../api/schemas.ts';
import { lastSeen } from './last-seen.ts';
import { listSize, noteListSize } from './list-size.ts';
import { isServing } from './versions.ts';

const ANOTHER_ACCOUNT =
  "This Fastly account has none of the state's services. Check that the token (FASTLY_API_KEY, or the connection's token) belongs to the right account.";

const MOST_TRIED = 3;

interface ServiceList {
  listed: ReadonlyMap<string, Service>;
  unread: Listing['unread'];
  fault?: string;
  /** Undefined means that Fastly says it does not exist. */
  find(id: string): Promise<Service | undefined>;
}

export async function listServices({ servingHttp, cache, services: managed }: ReadContext): Promise<ServiceList> {
  const client = new FastlyClient(servingHttp);
  const { services, unread, fault: refusal } = await client.services(listSize(cache).pageSize);
  noteListSize(cache, services, refusal !== undefined);
  const listed = new Map(services.map((service) => [service.id, service]));
  const expected = managed().map(({ id }) => id);
  const isInDoubt = expected.length > 0 && !expected.some((id) => listed.has(id) || lastSeen(cache, id).get());
  const fault = refusal ?? (isInDoubt ? await whyAnotherAccount(client, expected) : undefined);

  // The list holds only what the token may see, so absence from it proves nothing.
  const unlisted = (id: string): Promise<Service | undefined> =>
    fault ? Promise.reject(new Failure(fault)) : findUnlisted(client, id);
  return { listed, unread, fault, find: async (id) => listed.get(id) ?? unlisted(id) };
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

export function inventoryOf({ listed, unread, fault }: ServiceList): Listing {
  return {
    fault,
    unread,
    items: [...listed.values()]
      .filter(({ deleted_at }) => !deleted_at)
      .map((service) => ({
        id: service.id,
        name: service.name,
        serving: isServing(service) ? 'yes' : 'no',
        kind: service.type === 'wasm' ? 'compute' : undefined,
      })),
  };
}
