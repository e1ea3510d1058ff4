import { z } from 'zod';
import { oncePer } from '../../../core/collections.ts';
import { maskPaths, unionOfPaths } from '../../../core/secrets/mask.ts';
import { type Group, isGroup, keysAt, type Path, Value } from '../../../core/value/value.ts';
import type { Reader } from '../../../http/gateway.ts';
import { againIf, isEmptyList } from '../../kit/read/again.ts';
import type { ReadCache, Slot, StoredSlot } from '../../kit/read/cache.ts';
import type { ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import type { Listed } from '../api/client.ts';
import { AkamaiClient, kindOf } from '../api/client.ts';
import type { Activation, Asset, Hostname, Rules, Version } from '../api/schemas.ts';
import { contentFrom, isServerFault } from '../fields/content.ts';
import { CONTENT } from '../fields/tables.ts';
import { NETWORKS } from '../ids.ts';
import { mainOf } from '../kinds/index.ts';
import { IN_ANY_BEHAVIOR, SECRET_OPTIONS } from '../tree/secrets.ts';
import { type ActivatedAsset, isFrozen, isUnderWay, listedVersion } from './activations.ts';

/** The tables that decide how a version is read and masked. */
const VERSION_TABLES = [CONTENT, SECRET_OPTIONS, IN_ANY_BEHAVIOR];
const Content = z.custom<Group>((value) => isGroup(Value.safeParse(value).data));

/** A property or include with its history, and a way to read its versions. */
export interface LiveAsset extends ActivatedAsset {
  versions: Version[];
  /** Why some that are long over are not among them. */
  historyFault?: string;
  /** Where state or the configuration says that it has secrets. */
  secretPaths: readonly Path[];
  /** A version's rules, rule format and hostnames, in normal form and masked in full. */
  content(version: number): Promise<Group>;
  /** The same for a version that has served, if that takes no call. */
  kept(version: number): Promise<Group | undefined>;
}

/** As it was last found, so that comparing its versions takes no call for it. */
export function lastFound(cache: ReadCache, id: string): Slot<Asset> {
  return cache.slot(`asset ${id}`);
}

export async function readHistory(
  asset: Asset,
  { inTurn, forget, cache }: ReadContext,
  through?: Reader,
): Promise<Pick<LiveAsset, 'versions' | 'activations' | 'historyFault'>> {
  const key = `history of ${asset.id}`;
  const read = (http: Reader): Promise<[Version[], Listed<Activation>]> => {
    const client = new AkamaiClient(http);
    const isEmpty = ({ items }: Listed<Activation>): boolean => isEmptyList(items);
    return Promise.all([
      cache.confirmEmpty(`${asset.id}/versions`, () => client.versions(asset), isEmptyList),
      cache.confirmEmpty(`${asset.id}/activations`, () => client.activationHistory(asset), isEmpty),
    ]);
  };
  const [versions, { items, fault }] = await inTurn(key, stampOf(asset), read, through);
  if (items.some(isUnderWay)) forget(key);
  return { versions, activations: items, historyFault: fault };
}

export async function readAsset(asset: Asset, service: ManagedService, context: ReadContext): Promise<LiveAsset> {
  const { mask, cache, isAfresh } = context;
  const client = new AkamaiClient(context.http);
  const history = await readHistory(asset, context);
  const main = mainOf(service);
  const owners = main ? [main] : service.resources.filter(({ kind }) => kind === 'activation');
  const secretPaths = owners.map((owner) => owner.secretPaths).reduce(unionOfPaths, []);
  const expectsNone = main !== undefined && keysAt(main.fields, 'hostnames').length === 0;
  const form = { schema: Content, tables: VERSION_TABLES, secretPaths };
  const frozen = cache.versions(asset.id, { ...form, isStored: true });
  const drafts = cache.versions(asset.id, { ...form, isStored: false });

  const slotOf = (version: number): StoredSlot<Group> | undefined => {
    if (isFrozen(version, history.activations)) return frozen(`v${version}`);
    // A draft is edited in place, and its etag follows.
    const { etag, updatedDate } = history.versions.find((candidate) => candidate.version === version) ?? {};
    return etag || updatedDate ? drafts(`v${version} ${etag} ${updatedDate}`) : undefined;
  };
  const content = oncePer(String, async (version: number): Promise<Group> => {
    const slot = slotOf(version);
    const kept = isAfresh ? undefined : await slot?.get();
    if (kept) return kept;
    const rules = againIf(() => client.rules(asset, version), hasNoRules);
    const hostnames = hasVersionedHostnames(asset) ? hostnamesOf(client, asset, version, expectsNone) : undefined;
    const read = maskPaths(await contentFrom(rules, hostnames, mask), secretPaths, mask);
    await slot?.set(read);
    return read;
  });
  return { asset, ...history, secretPaths, content, kept: (version) => frozen(`v${version}`).get() };
}

/**
 * A version's own list may fail when it has none, and a network that serves the version can confirm that.
 * It cannot prove a loss, since that list may be empty for every property without a bucket.
 */
async function hostnamesOf(
  client: AkamaiClient,
  asset: Asset,
  version: number,
  expectsNone: boolean,
): Promise<Hostname[]> {
  try {
    return await againIf(async () => (await client.hostnames(asset, version)).hostnames.items, isEmptyList);
  } catch (error) {
    if (!expectsNone || !isServerFault(error)) throw error;
    const network = NETWORKS.find((one) => listedVersion(asset, one) === version);
    if (!network || (await client.activeHostnames(asset, network)).length > 0) throw error;
    return [];
  }
}

function hasNoRules({ rules }: Rules): boolean {
  return [rules.behaviors, rules.children].every((list) => !Array.isArray(list) || isEmptyList(list));
}

export function stampOf({ latestVersion, productionVersion, stagingVersion }: Asset): string {
  return [latestVersion, productionVersion, stagingVersion].join();
}

export function hasVersionedHostnames({ id, type }: Asset): boolean {
  return kindOf(id) === 'properties' && type !== 'HOSTNAME_BUCKET';
}
