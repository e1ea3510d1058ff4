import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import type { Group, Path } from '../../../core/value/value.ts';
import { againIf, isEmptyList } from '../../kit/empty-answers.ts';
import type { Archive } from '../../provider.ts';
import { type AkamaiClient, kindOf } from '../api/client.ts';
import type { Activation, Asset, Hostname, Rules, Version } from '../api/schemas.ts';
import { contentFrom, isServerFault } from '../fields/content.ts';
import { NETWORKS } from '../ids.ts';
import { isFrozen, isUnderWay, listedVersion } from './activations.ts';
import { keptFrozen, readFrozen, replaceFrozen } from './frozen.ts';
import type { Memory } from './memory.ts';

export interface Context {
  client: AkamaiClient;
  memory: Memory;
  archive?: Archive;
  mask: Mask;
  now: number;
  /** A person or a repair is asking, so nothing that could have changed is taken from memory. */
  isUrgent: boolean;
  /** What was kept is in doubt, so even a frozen version is read again. */
  isAfresh?: boolean;
}

/** A property or include with its history, and a way to read its versions. */
export interface LiveAsset {
  asset: Asset;
  versions: Version[];
  activations: Activation[];
  /** Why some that are long over are not among them. */
  historyFault?: string;
  /** Where state or the configuration says that it has secrets. */
  secretPaths: readonly Path[];
  /** A version's rules, rule format and hostnames, in normal form and masked in full. */
  content(version: number): Promise<Group>;
  /** The same for a version that has served, if that takes no call. */
  kept(version: number): Promise<Group | undefined>;
}

/** As much of it as says what each network serves. */
export type ActivatedAsset = Pick<LiveAsset, 'asset' | 'activations'>;

/** What state says that bears on how a version is read. */
export interface Expectations {
  secretPaths?: readonly Path[];
  hasNoHostnames?: boolean;
}

export async function readAsset(
  asset: Asset,
  { secretPaths = [], hasNoHostnames = false }: Expectations,
  { client, memory, archive, mask, now, isUrgent, isAfresh }: Context,
): Promise<LiveAsset> {
  const key = `${asset.id}/history`;
  if (isUrgent) memory.forget(key);
  const [versions, { items: activations, fault: historyFault }] = await memory.keepAWhile(key, stampOf(asset), () =>
    Promise.all([
      memory.emptyAnswers.confirmed(`${asset.id}/versions`, () => client.versions(asset), isEmptyList),
      memory.emptyAnswers.confirmed(
        `${asset.id}/activations`,
        () => client.activationHistory(asset),
        ({ items }) => isEmptyList(items),
      ),
    ]),
  );
  if (activations.some(isUnderWay)) memory.forget(key);

  const reread = new Set<number>();
  const content = (version: number): Promise<Group> => {
    const isInDoubt = isAfresh && !reread.has(version);
    reread.add(version);
    if (isInDoubt) for (const suffix of ['', '/kept']) memory.forget(`${asset.id}/${version}${suffix}`);
    const read = async (): Promise<Group> => {
      const rules = againIf(() => client.rules(asset, version), hasNoRules);
      const hostnames = hasVersionedHostnames(asset) ? hostnamesOf(client, asset, version, hasNoHostnames) : undefined;
      return maskPaths(await contentFrom(rules, hostnames, mask), secretPaths, mask);
    };
    const keep = (edition: string, from: () => Promise<Group>): Promise<Group> =>
      memory.keepVersion(asset.id, `${asset.id}/${version}`, `${edition} ${JSON.stringify(secretPaths)}`, from);
    if (isFrozen(version, activations))
      return keep('frozen', () =>
        (isInDoubt ? replaceFrozen : readFrozen)(archive, { id: asset.id, version, secretPaths }, read),
      );
    // A draft is edited in place, and its etag follows.
    const { etag, updatedDate } = versions.find((candidate) => candidate.version === version) ?? {};
    return keep(etag || updatedDate ? `${etag} ${updatedDate}` : `unknown at ${now}`, read);
  };
  const kept = async (version: number): Promise<Group | undefined> => {
    const key = `${asset.id}/${version}/kept`;
    const found = await memory.keepVersion(asset.id, key, JSON.stringify(secretPaths), () =>
      keptFrozen(archive, { id: asset.id, version, secretPaths }),
    );
    if (!found) memory.forget(key);
    return found;
  };
  return { asset, versions, activations, historyFault, secretPaths, content, kept };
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
