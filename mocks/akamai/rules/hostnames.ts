import { AkamaiError, badRequest, forbidden } from '../errors.ts';
import type { HostnameInput } from '../input.ts';
import type { Asset, BucketChange, Hostname, Network } from '../model.ts';
import { hasId, type Store } from '../store.ts';
import { activeVersion, hasSucceeded, isInProgress } from './status.ts';
import { getVersion } from './versions.ts';

/** A client names the edge hostname by id or by domain, and the API supplies the other. */
export function acceptHostnames(store: Store, submitted: readonly HostnameInput[]): Hostname[] {
  const hostnames = submitted.map(
    ({ cnameFrom, cnameTo, edgeHostnameId, certProvisioningType = 'CPS_MANAGED', ...settings }): Hostname => {
      const edge = store.edgeHostnames.find(({ id, domain }) =>
        edgeHostnameId ? hasId(id, edgeHostnameId) : domain === cnameTo,
      );
      const target = edge?.domain ?? cnameTo;
      if (!target) throw badRequest(`${cnameFrom} needs a cnameTo or the id of an edge hostname.`);
      return {
        ...settings,
        cnameType: 'EDGE_HOSTNAME',
        cnameFrom: cnameFrom.toLowerCase(),
        cnameTo: target,
        ...(edge && { edgeHostnameId: edge.id }),
        certProvisioningType,
      };
    },
  );
  if (new Set(hostnames.map(({ cnameFrom }) => cnameFrom)).size < hostnames.length)
    throw badRequest('A hostname is listed twice.');
  return hostnames;
}

export function activeHostnames(asset: Asset, network: Network, now: number): Hostname[] {
  if (!asset.bucket) {
    const version = activeVersion(asset, network, now);
    return version === null ? [] : getVersion(asset, version).hostnames;
  }
  const active = new Map<string, Hostname>();
  for (const { add, remove } of asset.bucket.filter(
    (change) => change.network === network && hasSucceeded(change, now),
  )) {
    for (const name of remove) active.delete(name.toLowerCase());
    for (const hostname of add) active.set(hostname.cnameFrom, hostname);
  }
  return [...active.values()];
}

export function bucketOf(asset: Asset): BucketChange[] {
  if (!asset.bucket) throw forbidden(`${asset.name} keeps its hostnames in its versions.`);
  return asset.bucket;
}

export interface BucketRequest extends Pick<BucketChange, 'network' | 'note' | 'notifyEmails' | 'remove'> {
  readonly add: readonly HostnameInput[];
}

/** Goes live by itself, with no new version. */
export function changeBucket(store: Store, asset: Asset, request: BucketRequest, durationMs: number): BucketChange {
  const bucket = bucketOf(asset);
  const now = store.clock.now();
  if ([...asset.activations, ...bucket].some((rollout) => isInProgress(rollout, now))) {
    throw new AkamaiError(409, 'resource-busy', `An activation of ${asset.name} is under way.`);
  }
  const add = acceptHostnames(store, request.add);
  const change: BucketChange = {
    ...request,
    add,
    id: store.nextId('atv'),
    submittedAt: now,
    endsAt: now + durationMs,
    outcome: 'succeed',
  };
  bucket.push(change);
  return change;
}
