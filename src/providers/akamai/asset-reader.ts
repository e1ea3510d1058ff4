import type { Mask } from '../../core/mask.ts';
import { normalise } from '../../core/normalise.ts';
import type { Group } from '../../core/value.ts';
import { isFrozen, isUnderWay } from './activations.ts';
import { CONTENT } from './fields.ts';
import type { Memory } from './memory.ts';
import { type AkamaiClient, kindOf } from './rest/client.ts';
import type { Activation, Asset, Hostname, Rules, Version } from './rest/schemas.ts';

export interface Context {
  client: AkamaiClient;
  memory: Memory;
  mask: Mask;
  now: number;
  /** A person or a repair is asking, so nothing that could have changed is taken from memory. */
  isUrgent: boolean;
}

/** A property or include with its history, and a way to read its versions. */
export interface LiveAsset {
  asset: Asset;
  versions: Version[];
  activations: Activation[];
  /** A version's rules, rule format and hostnames, in normal form. */
  content(version: number): Promise<Group>;
}

export async function readAsset(asset: Asset, { client, memory, mask, isUrgent }: Context): Promise<LiveAsset> {
  const key = `${asset.id}/history`;
  if (isUrgent) memory.forget(key);
  const [versions, activations] = await memory.keepAWhile(
    key,
    [asset.latestVersion, asset.productionVersion, asset.stagingVersion].join(),
    () => Promise.all([client.versions(asset), client.activations(asset)]),
  );
  if (activations.some(isUnderWay)) memory.forget(key);

  const content = (version: number): Promise<Group> => {
    // A draft is edited in place, and its etag follows.
    const { etag, updatedDate } = versions.find((candidate) => candidate.version === version) ?? {};
    return memory.keep(
      `${asset.id}/${version}`,
      isFrozen(version, activations) ? 'frozen' : `${etag} ${updatedDate}`,
      async () => {
        const [rules, hostnames] = await Promise.all([
          client.rules(asset, version),
          hasVersionedHostnames(asset) ? client.hostnames(asset, version) : undefined,
        ]);
        return contentOf(rules, hostnames?.hostnames.items, mask);
      },
    );
  };
  return { asset, versions, activations, content };
}

export function hasVersionedHostnames({ id, type }: Asset): boolean {
  return kindOf(id) === 'properties' && type !== 'HOSTNAME_BUCKET';
}

export function contentOf(
  { ruleFormat, rules }: Pick<Rules, 'ruleFormat' | 'rules'>,
  hostnames: Hostname[] | undefined,
  mask: Mask,
): Group {
  return normalise(CONTENT, { ruleFormat, rules: { rules }, hostnames }, { side: 'live', mask });
}
