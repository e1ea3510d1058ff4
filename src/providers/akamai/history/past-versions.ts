// Compares a property's or include's versions with each other, and with state.

import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceChange } from '../../../core/episode/event.ts';
import { Failure } from '../../../core/failure.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Group } from '../../../core/value/value.ts';
import type { History, ReadContext } from '../../kit/read/reader.ts';
import type { ManagedService } from '../../provider.ts';
import { measureOf } from '../compare/asset.ts';
import { changesBetween, compareContent } from '../compare/content.ts';
import { ownerOf, versionRolesOf } from '../compare/version-roles.ts';
import { type LiveAsset, lastFound } from '../read/asset-reader.ts';
import { readLive } from './records.ts';

function read(context: ReadContext, service: ManagedService): Promise<LiveAsset> {
  return readLive(context, service, lastFound(context.cache, service.id).get());
}

export const PAST_VERSIONS: History['versions'] = {
  async between(context, service, before, after): Promise<ResourceChange[]> {
    const live = await read(context, service);
    const owner = ownerOf(service, versionRolesOf(service, live));
    const contentOf = (label: string): Promise<Group> => live.content(numberIn(label, live));
    const [earlier, later] = await Promise.all([contentOf(before), contentOf(after)]);
    return owner ? changeOf(owner, changesBetween(owner, earlier, later, context.mask)) : [];
  },

  async against(context, service, version): Promise<ResourceChange[]> {
    const live = await read(context, service);
    const roles = versionRolesOf(service, live);
    const owner = ownerOf(service, roles);
    if (!owner) return [];
    if (owner.fault) throw new Failure(owner.fault);
    const content = await live.content(numberIn(version, live));
    const { expected } = await measureOf(owner, live, roles);
    return changeOf(owner, compareContent(owner, expected, content, context.mask).differences);
  },

  /** Akamai keeps only a version's last editor. */
  async authorOf(context, service, version): Promise<string | undefined> {
    const { versions } = await read(context, service);
    return versions.find((candidate) => `v${candidate.version}` === version)?.updatedByUser || undefined;
  },
};

function numberIn(label: string, { asset }: LiveAsset): number {
  const number = Number(/^v([1-9]\d*)$/.exec(label)?.[1]);
  if (number <= asset.latestVersion) return number;
  throw new Failure(`Akamai has no such version of ${asset.name}. Choose one from v1 to v${asset.latestVersion}.`);
}

function changeOf({ key, address }: Resource, differences: Difference[]): ResourceChange[] {
  return differences.length > 0 ? [{ resource: key, address, differences }] : [];
}
