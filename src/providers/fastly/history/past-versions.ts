import { compare } from '../../../core/diff/compare.ts';
import type { Difference } from '../../../core/diff/difference.ts';
import type { ResourceChange } from '../../../core/episode/event.ts';
import { Failure } from '../../../core/failure.ts';
import { type Mask, maskPaths } from '../../../core/secrets/mask.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Group } from '../../../core/value/value.ts';
import type { Priority } from '../../../http/budget.ts';
import type { ManagedService, Versions } from '../../provider.ts';
import { compareVersion, everyExtra, withoutImplied } from '../compare/service.ts';
import { type Platform, VERSION_TABLES } from '../fields/service.ts';
import { platformOf } from '../kinds/index.ts';
import type { VersionReader } from '../read/version-reader.ts';

type Open = (service: ManagedService, platform: Platform, priority: Priority) => VersionReader;

export function pastVersions(open: Open, mask: Mask): Versions {
  return {
    between: (service, before, after, priority) =>
      changesIn(service, async (resource, platform) => {
        const versions = open(service, platform, priority);
        const read = async (version: string): Promise<Group> =>
          maskPaths(await versions.read(numberOf(version), everyExtra(resource, platform)), resource.secretPaths, mask);
        return withoutImplied(compare(VERSION_TABLES[platform], await read(before), await read(after)).differences);
      }),
    against: (service, version, priority) =>
      changesIn(service, (resource, platform) =>
        compareVersion(resource, numberOf(version), { mask, platform, versions: open(service, platform, priority) }),
      ),
  };
}

/** Only the service's own resource has versions. */
async function changesIn(
  { resources }: ManagedService,
  differencesOf: (resource: Resource, platform: Platform) => Promise<Difference[]>,
): Promise<ResourceChange[]> {
  const main = resources.find(platformOf);
  const platform = main && platformOf(main);
  if (!main || !platform) return [];
  // What is secret is not known either.
  if (main.fault) throw new Failure(main.fault);
  const differences = await differencesOf(main, platform);
  return differences.length > 0 ? [{ resource: main.key, address: main.address, differences }] : [];
}

function numberOf(version: string): number {
  if (!/^v[1-9]\d{0,8}$/.test(version))
    throw new Failure('A Fastly version is written as v and its number, such as v12.');
  return Number(version.slice(1));
}
