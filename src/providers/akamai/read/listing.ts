import { oncePer } from '../../../core/collections.ts';
import type { Unmanaged } from '../../../core/diff/report.ts';
import { explain, fallBackOn } from '../../../core/failure.ts';
import type { Inventory } from '../../provider.ts';
import { type AkamaiClient, type AssetKind, type AssetList, type AssetRef, kindOf, type Place } from '../api/client.ts';
import type { Asset } from '../api/schemas.ts';
import type { Memory } from './memory.ts';
import { whyAnotherAccount } from './own-account.ts';

interface Group extends Place {
  kind: AssetKind;
}

const keyOf = ({ kind, contractId, groupId }: Group): string => `${kind} ${contractId} ${groupId}`;

/** One scan's lists of the groups that hold something managed. Each is read once, and none waits for another. */
export class Listing {
  readonly #client: AkamaiClient;
  readonly #groups: Group[];
  readonly #list = oncePer(keyOf, (group) => this.#client.assets(group.kind, group));

  constructor(client: AkamaiClient, managed: readonly AssetRef[]) {
    this.#client = client;
    this.#groups = [...new Map(managed.flatMap(groupOf).map((group) => [keyOf(group), group])).values()];
  }

  get groupCount(): number {
    return this.#groups.length;
  }

  /** A property that is not in its group's list may only have moved. */
  readonly find = async (ref: AssetRef): Promise<Asset | undefined> => {
    const [group] = groupOf(ref);
    const listed = group && (await this.#list(group));
    return listed?.assets.find(({ id }) => id === ref.id) ?? this.#client.asset(ref, listed);
  };

  /** Groups that hold nothing managed only add to the unmanaged list, so they are read rarely and may fail. */
  async inventory(client: AkamaiClient, memory: Memory, contracts: readonly string[]): Promise<Inventory> {
    const outcomes = await Promise.all(this.#groups.map((group) => this.#list(group).catch(explain)));
    const faults = outcomes.filter((outcome) => typeof outcome === 'string');
    const fault = faults.length === outcomes.length ? faults[0] : undefined;

    const places = fault ? [] : await memory.keepAWhile('places', '', () => client.places().catch(fallBackOn([])));
    // No places means that they could not be listed.
    const mismatch = places.length > 0 ? whyAnotherAccount(places, contracts) : undefined;
    if (mismatch) return { inventory: [], fault: mismatch };
    const managed = new Set(this.#groups.map(keyOf));
    const others = places
      .map((place): Group => ({ ...place, kind: 'properties' }))
      .filter((group) => !managed.has(keyOf(group)))
      .map((group) => memory.keepAWhile(keyOf(group), '', () => client.assets(group.kind, group).catch(explain)));
    const lists = [...outcomes, ...(await Promise.all(others))];
    return { inventory: lists.flatMap((list) => (typeof list === 'string' ? [] : inventoryOf(list))), fault };
  }
}

function groupOf({ id, contractId, groupId }: AssetRef): Group[] {
  return contractId && groupId ? [{ kind: kindOf(id), contractId, groupId }] : [];
}

function inventoryOf({ assets, unread }: AssetList): Unmanaged[] {
  return [
    ...assets.map(inventoryItem),
    ...unread.map(({ id, name = id }): Unmanaged => ({ provider: 'akamai', id, name, serving: 'unknown' })),
  ];
}

function inventoryItem({ id, name, productionVersion, contractId, groupId }: Asset): Unmanaged {
  const serving = kindOf(id) === 'includes' ? 'not-applicable' : productionVersion === undefined ? 'no' : 'yes';
  const fullId = kindOf(id) === 'includes' ? `${contractId}:${groupId}:${id}` : undefined;
  return { provider: 'akamai', id, name, serving, fullId };
}
