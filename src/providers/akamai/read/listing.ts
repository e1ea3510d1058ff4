// The lists of an account's groups. Each is read once in a scan, and none waits for another.
import { unique } from '../../../core/collections.ts';
import { explain, fallBackOn } from '../../../core/failure.ts';
import { textAt } from '../../../core/value/value.ts';
import type { Listing, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { AkamaiClient, type AssetKind, type AssetList, kindOf, type Place } from '../api/client.ts';
import type { Asset } from '../api/schemas.ts';
import { refTo } from '../kinds/index.ts';

interface GroupList extends Place {
  kind: AssetKind;
}

const keyOf = ({ kind, contractId, groupId }: GroupList): string => `${kind} ${contractId} ${groupId}`;

export function groupsOf(services: readonly ManagedService[]): GroupList[] {
  const groups = services
    .map(refTo)
    .flatMap(({ id, contractId, groupId }) => (contractId && groupId ? { kind: kindOf(id), contractId, groupId } : []));
  return [...new Map(groups.map((group) => [keyOf(group), group])).values()];
}

function readList(group: GroupList, { once, servingHttp }: ReadContext): Promise<AssetList> {
  return once(keyOf(group), () => new AkamaiClient(servingHttp).assets(group.kind, group));
}

/** The list of the group that state has it in, if state says. */
export async function listOf(service: ManagedService, context: ReadContext): Promise<AssetList | undefined> {
  const [group] = groupsOf([service]);
  return group && readList(group, context);
}

/** Groups that hold nothing managed only add to the unmanaged list, so they are read in turns and may fail. */
export async function listAccount(context: ReadContext): Promise<Listing> {
  const { inTurn } = context;
  const groups = groupsOf(context.services());
  const outcomes = await Promise.all(groups.map((group) => readList(group, context).catch(explain)));
  const faults = outcomes.filter((outcome) => typeof outcome === 'string');
  const fault = faults.length === outcomes.length ? faults[0] : undefined;

  const places = fault
    ? []
    : await inTurn('places', '', (http) => new AkamaiClient(http).places().catch(fallBackOn([])));
  // No places means that they could not be listed.
  const mismatch = places.length > 0 ? whyAnotherAccount(places, contractsOf(context.fleet)) : undefined;
  if (mismatch) return { items: [], unread: [], fault: mismatch };
  const managed = new Set(groups.map(keyOf));
  const others = places
    .map((place): GroupList => ({ ...place, kind: 'properties' }))
    .filter((group) => !managed.has(keyOf(group)))
    .map((group) =>
      inTurn(keyOf(group), '', (http) => new AkamaiClient(http).assets(group.kind, group).catch(explain)),
    );
  const lists = [...outcomes, ...(await Promise.all(others))].filter((list) => typeof list !== 'string');
  return {
    items: lists.flatMap(({ assets }) => assets.map(itemOf)),
    unread: lists.flatMap(({ unread }) => unread),
    fault,
  };
}

function itemOf({ id, name, productionVersion, contractId, groupId }: Asset): Listing['items'][number] {
  if (kindOf(id) === 'includes')
    return { id, name, serving: 'not-applicable', fullId: `${contractId}:${groupId}:${id}` };
  return { id, name, serving: productionVersion === undefined ? 'no' : 'yes' };
}

/** A DNS zone has its own name for the attribute. */
export function contractsOf(services: readonly ManagedService[]): string[] {
  return unique(
    services.flatMap(({ resources }) =>
      resources.flatMap(({ fields }) => textAt(fields, 'contract_id') || textAt(fields, 'contract') || []),
    ),
  );
}

/** Groups come and go, and a contract belongs to one account. */
export function whyAnotherAccount(places: readonly Place[], contracts: readonly string[]): string | undefined {
  if (contracts.length === 0 || places.some(({ contractId }) => contracts.includes(contractId))) return undefined;
  return `These Akamai credentials do not reach contract ${contracts[0]}, which the state uses. Check that they belong to the right account, and the account switch key.`;
}
